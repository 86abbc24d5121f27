/* The BC7 encoder and decoder, beside the GL's own decoder. */
#include "types/image_files.h"

#include "support/random.h"
#include "types/gl/gl.h"
#include "types/pixels/parse/bc7.h"
#include "types/pixels/parse/blocks.h"
#include "types/pixels/tool/bc7_encode.h"

static Image round_trip(Image image, bool is_premultiplied) {
    const LtPicture picture = {image.data, (size_t)image.width, (size_t)image.height};
    unsigned char *blocks = malloc(lt_blocks_size(LT_BLOCKS_BC7, picture.width, picture.height));
    const Image decoded = GenImageColor(image.width, image.height, PINK);
    LtError error;
    lt_bc7_encode(picture, is_premultiplied, blocks);
    assert_int_equal(lt_bc7_decode(blocks, picture.width, picture.height, decoded.data, &error), LT_OK);
    free(blocks);
    return decoded;
}

TEST(random_blocks_of_each_mode_decode_as_in_gl) {
    enum { SIDE = 256 };
    static unsigned char blocks[SIDE * SIDE];
    static const int modes[] = {1, 3, 4, 5, 6, 7};
    LtStore *store = lt_store_open(NULL, NULL);
    const LtGl gl = *lt_gl(store);
    lt_store_destroy(store);
    if (!gl.bc7) skip();
    uint64_t seed = 7;
    for (size_t i = 0; i < sizeof blocks; i++) {
        blocks[i] = (unsigned char)random_below(&seed, 256);
        if (i % LT_BC7_BLOCK_SIZE == 0)
            blocks[i] = (unsigned char)((blocks[i] << 1 | 1) << modes[random_below(&seed, 6)]);
    }
    Texture2D texture = {0, SIDE, SIDE, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    gl.gen_textures(1, &texture.id);
    gl.bind_texture(LT_GL_TEXTURE_2D, texture.id);
    gl.compressed_tex_image(LT_GL_TEXTURE_2D, 0, LT_GL_BC7, SIDE, SIDE, 0, sizeof blocks, blocks);

    const Image decoded = GenImageColor(SIDE, SIDE, PINK);
    LtError error;
    assert_int_equal(lt_bc7_check(blocks, sizeof blocks, &error), LT_OK);
    assert_int_equal(lt_bc7_decode(blocks, SIDE, SIDE, decoded.data, &error), LT_OK);
    assert_int_equal(texture_difference(texture, decoded), 0);
    UnloadImage(decoded);
    UnloadTexture(texture);
}

TEST(the_check_and_the_decoder_refuse_the_same_blocks) {
    int refused = 0;
    for (int first = 0; first < 256; first++) {
        unsigned char block[LT_BC7_BLOCK_SIZE] = {(unsigned char)first}, pixels[64];
        LtError error;
        const LtStatus status = lt_bc7_decode(block, 4, 4, pixels, &error);
        assert_int_equal(lt_bc7_check(block, sizeof block, &error), status);
        refused += status == LT_BAD_DATA;
    }
    assert_int_equal(refused, 128 + 32 + 1); /* modes 0 and 2, and no mode */
}

TEST(clear_and_solid_pixels_stay_so_among_any_others_at_any_size) {
    uint64_t seed = 1;
    for (int round = 0; round < 600; round++) {
        const Image image = GenImageColor(1 + random_below(&seed, 18), 1 + random_below(&seed, 18), BLANK);
        Color *colors = image.data;
        const int spread = 1 + random_below(&seed, 256), base = random_below(&seed, 257 - spread),
                  kinds = 2 + round % 12;
        for (int i = 0; i < image.width * image.height; i++) {
            unsigned char *channels = &colors[i].r;
            for (int c = 0; c < 4; c++) channels[c] = (unsigned char)(base + random_below(&seed, spread));
            const int kind = random_below(&seed, kinds);
            if (kind == 0 && round % 5 != 0) colors[i].a = 0;
            if (kind == 1 && round % 7 != 0) colors[i].a = 255;
        }
        const Image decoded = round_trip(image, round % 2);
        for (int i = 0; i < image.width * image.height; i++) {
            if (colors[i].a == 0 || colors[i].a == 255) assert_int_equal(((Color *)decoded.data)[i].a, colors[i].a);
        }
        UnloadImage(decoded);
        UnloadImage(image);
    }
}

TEST(a_plain_colour_is_exact) {
    for (int i = 0; i < 256; i++) {
        const Image image = GenImageColor(4, 4, (Color){i, 255 - i, i * 7 % 256, i * 3 % 256});
        const Image decoded = round_trip(image, false);
        assert_int_equal(image_difference(decoded, image), 0);
        UnloadImage(decoded);
        UnloadImage(image);
    }
}

TEST(painted_art_and_hard_edges_between_three_colours_come_out_well) {
    Image images[] = {painted_image(90, 70, false), painted_image(90, 70, true),
                      GenImageChecked(64, 64, 1, 1, RED, BLUE)};
    for (int y = 0; y < 64; y += 4) ImageDrawRectangle(&images[2], 0, y, 64, 2, GREEN);
    for (size_t i = 0; i < LT_COUNT(images); i++) {
        const Image decoded = round_trip(images[i], false);
        const LtPicture picture = {images[i].data, (size_t)images[i].width, (size_t)images[i].height};
        const double quality_db =
            lt_picture_quality_db(picture, decoded.data, (LtRegion){0, 0, picture.width, picture.height});
        if (quality_db < 42) fail_msg("picture %zu has %.1f dB", i, quality_db);
        UnloadImage(decoded);
        UnloadImage(images[i]);
    }
}

TEST(quality_counts_what_is_seen) {
    const Color picture[] = {{100, 100, 100, 255}, {9, 9, 9, 0}}, copy[] = {{102, 100, 100, 255}, {200, 0, 0, 0}};
    const double quality_db = lt_picture_quality_db((LtPicture){&picture->r, 2, 1}, &copy->r, (LtRegion){0, 0, 2, 1});
    assert_float_equal(quality_db, 48.1308, 0.001); /* a mean squared error of 1 */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_blocks_of_each_mode_decode_as_in_gl),
        cmocka_unit_test(the_check_and_the_decoder_refuse_the_same_blocks),
        cmocka_unit_test(clear_and_solid_pixels_stay_so_among_any_others_at_any_size),
        cmocka_unit_test(a_plain_colour_is_exact),
        cmocka_unit_test(painted_art_and_hard_edges_between_three_colours_come_out_well),
        cmocka_unit_test(quality_counts_what_is_seen),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
