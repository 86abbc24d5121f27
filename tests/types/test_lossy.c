/* Lossy packs and web packs, beside their folders. It runs again on a GL that has no BC7. */
#include "types/gltf_builder.h"
#include "types/image_files.h"
#include "types/live_store.h"
#include "types/map_files.h"
#include "types/model_files.h"

#include "formats/deflate.h"
#include "support/random.h"
#include "types/gl/gl.h"
#include "types/pixels/tool/cooked_writer.h"

#include <lantern/sprite.h>

#define LOSSY "[[asset]]\nmatch = '**'\nlossy = true\n"

static const char *const platforms[] = {"desktop", "web"};
static const char *assets, *pack;
static LtStore *packed_store;
static LtScope *packed;

/* `live` has the folder, and `packed` the pack. */
static void close_pack(void) {
    lt_scope_destroy(packed);
    lt_store_destroy(packed_store);
    packed = NULL;
    packed_store = NULL;
}

static void start(const char *config) {
    assets = live.folder;
    pack = format("%s/game.pack", scratch_folder());
    put_text("lantern.toml", config);
    open_live(assets, (LtStoreDesc){0});
}

static const char *make_pack(const char *platform) {
    close_pack();
    const Run made = must(run("'" TOOL "' pack '%s' --out '%s' --for %s", assets, pack, platform));
    assert_string_equal(made.err, "");
    packed_store = lt_store_open(pack, &(LtStoreDesc){.report = record_report, .report_user = &live.reports});
    packed = lt_scope_create(packed_store, NULL, "packed");
    return made.out;
}

static void end(void) {
    close_pack();
    assert_string_equal(live.reports.all, "");
}

static LtBytes put_image(const char *path, Image image) {
    const LtBytes png = encode_image(image, LT_FORMAT_PNG);
    put(path, png);
    UnloadImage(image);
    return png;
}

static Image noise(int width, int height) {
    const Image image = GenImageColor(width, height, BLANK);
    uint64_t seed = (uint64_t)width;
    for (int i = 0; i < 4 * width * height; i++)
        ((unsigned char *)image.data)[i] = (unsigned char)random_below(&seed, 256);
    return image;
}

static Image level_of(Texture2D texture, int level) {
    lt_gl(live.store)->bind_texture(LT_GL_TEXTURE_2D, texture.id);
    return read_level(LT_GL_TEXTURE_2D, texture, level);
}

static int internal_format(Texture2D texture) {
    enum { INTERNAL_FORMAT = 0x1003 };
    void (*get)(unsigned, int, unsigned, int *) = NULL;
    int value = 0;
    require(lt_gl_find_call("glGetTexLevelParameteriv", &get));
    lt_gl(live.store)->bind_texture(LT_GL_TEXTURE_2D, texture.id);
    get(LT_GL_TEXTURE_2D, 0, INTERNAL_FORMAT, &value);
    return value;
}

static void expect_blocks(Texture2D texture, const char *platform) {
    const bool has_blocks = internal_format(texture) == LT_GL_BC7 || internal_format(texture) == LT_GL_BC7_SRGB;
    assert_int_equal(has_blocks, platform == platforms[0] && !getenv("MESA_EXTENSION_OVERRIDE"));
    assert_int_equal(texture.format, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
}

/* These two free both. */
static double rough_quality_of(Image copy, Image original) {
    assert_true(copy.width == original.width && copy.height == original.height);
    const LtPicture picture = {original.data, (size_t)copy.width, (size_t)copy.height};
    const double quality_db =
        lt_picture_quality_db(picture, copy.data, (LtRegion){0, 0, picture.width, picture.height});
    UnloadImage(copy);
    UnloadImage(original);
    return quality_db;
}

static double quality_of(Image copy, Image original) {
    assert_int_equal(copy.width * copy.height, original.width * original.height);
    for (int i = 0; i < copy.width * copy.height; i++) {
        const unsigned char alpha = ((Color *)original.data)[i].a;
        if (alpha == 0 || alpha == 255) assert_int_equal(((Color *)copy.data)[i].a, alpha);
    }
    return rough_quality_of(copy, original);
}

static void expect_close(Texture2D copy, Texture2D original) {
    assert_int_equal(copy.mipmaps, original.mipmaps);
    const double quality_db = quality_of(level_of(copy, 0), level_of(original, 0));
    if (quality_db < 36 || quality_db > 99) fail_msg("%.1f dB", quality_db);
    /* A small level has sharper slopes for each block to follow. */
    for (int level = 1; level < copy.mipmaps; level++)
        assert_true(rough_quality_of(level_of(copy, level), level_of(original, level)) > 22);
}

TEST(a_lossy_texture_is_close_to_its_file_with_each_option_and_at_any_size) {
    start(LOSSY "[[asset]]\nmatch = 'm*'\nmipmaps = true\n[[asset]]\nmatch = '*s*'\nsrgb = true\n"
                "[[asset]]\nmatch = '*p*.png'\npremultiply = true\n");
    const char *const names[] = {"a.png", "m.png", "s.png", "p.png", "msp.png", "wide.png"};
    for (size_t i = 0; i < 5; i++) put_image(names[i], painted_image(128 + (int)i, 100 + (int)i, true));
    put_image("wide.png", painted_image(1501, 803, false));
    for (size_t i = 0; i < LT_COUNT(platforms); i++) {
        assert_contains(make_pack(platforms[i]), "6 images are lossy, and 0 stayed lossless");
        for (size_t k = 0; k < LT_COUNT(names); k++) {
            expect_close(lt_load_texture(packed, names[k]), lt_load_texture(live.scope, names[k]));
            expect_blocks(lt_load_texture(packed, names[k]), platforms[i]);
        }
        size_t bytes = 0, loose_bytes = 0;
        lt_scope_asset_count(packed, &bytes);
        lt_scope_asset_count(live.scope, &loose_bytes);
        if (lt_gl(live.store)->bc7 && i == 0) assert_in_range(bytes, loose_bytes / 4, loose_bytes * 26 / 100);
        assert_int_equal(internal_format(lt_load_texture(packed, "s.png")) % 2, 1); /* as both sRGB formats are */
    }
    end();
}

TEST(it_still_loads_with_other_options_as_an_image_as_data_and_as_a_copy) {
    start(LOSSY "[[asset]]\nmatch = 'p.png'\npremultiply = true\n");
    put_image("a.png", painted_image(130, 101, true));
    put_image("p.png", painted_image(130, 101, true));
    for (size_t i = 0; i < LT_COUNT(platforms); i++) {
        make_pack(platforms[i]);
        const char *const names[] = {"a.png?mipmaps=1", "a.png?premultiply=1", "p.png?premultiply=0"};
        for (size_t k = 0; k < LT_COUNT(names); k++)
            expect_close(lt_load_texture(packed, names[k]), lt_load_texture(live.scope, names[k]));
        const Image image = lt_load_image(packed, "a.png");
        const Texture2D texture = lt_load_texture(packed, "a.png");
        assert_int_equal(texture_difference(texture, image), 0);
        assert_int_equal(texture_difference(lt_texture_copy(packed, texture), image), 0);
        const LtData data = lt_load_data(packed, "a.png");
        const Image read = LoadImageFromMemory(".png", data.bytes, (int)data.size);
        assert_int_equal(image_difference(read, image), 0);
        UnloadImage(read);
    }
    end();
}

TEST(what_would_fall_short_or_is_not_lossy_stays_exact_even_where_it_is_clear) {
    start(LOSSY "[[asset]]\nmatch = 'fussy.png'\nmin_quality_db = 70.5\n[[asset]]\nmatch = 'exact.png'\nlossy = false\n"
                "[[asset]]\nmatch = 'mask.png'\ntype = 'image'\n[[asset]]\nmatch = 'solid.png'\nopaque = true\n");
    const char *const names[] = {"fussy.png", "exact.png", "mask.png", "solid.png", "noise.png"};
    for (size_t i = 0; i < 4; i++) put_image(names[i], painted_image(96, 64, true));
    put_image("noise.png", noise(33, 17));
    put_image("good.png", painted_image(128, 128, false));
    for (size_t i = 0; i < LT_COUNT(platforms); i++) {
        assert_contains(make_pack(platforms[i]), "1 image is lossy, and 3 stayed lossless");
        assert_contains(make_pack(platforms[i]), "1 image is lossy, and 3 stayed lossless");
        for (size_t k = 0; k < LT_COUNT(names); k++)
            assert_int_equal(image_difference(lt_load_image(packed, names[k]), lt_load_image(live.scope, names[k])), 0);
    }
    end();
}

TEST(an_exact_web_pack_takes_the_smallest_coding_and_says_where_its_bytes_went) {
    start("");
    const Image art = painted_image(200, 150, false);
    const LtBytes jpeg = encode_image(art, LT_FORMAT_JPEG), png = put_image("art.png", art);
    put("photo.jpg", jpeg);
    put_text("story.txt", format("%9000s", "the end"));
    const char *said = make_pack("web");
    assert_int_equal(lt_load_data(packed, "photo.jpg").size, jpeg.size);
    assert_int_equal(image_difference(lt_load_image(packed, "art.png"), lt_load_image(live.scope, "art.png")), 0);
    assert_true(read_file(pack).size < png.size + jpeg.size);
    assert_lacks(said, "lossy");
    assert_contains(said, "kB  texture, 2 files\n");
    assert_contains(said, " B  data, 1 file\n");
    assert_true(strstr(said, "  art.png\n") < strstr(said, "  photo.jpg\n") &&
                strstr(said, "  photo.jpg\n") < strstr(said, "  story.txt\n"));
    assert_int_equal(run("'" TOOL "' pack '%s' --out '%s' --for phone", assets, pack).status, 2);
    end();
}

static Image pixels_of(LtSprite sprite) {
    Image page = LoadImageFromTexture(sprite.texture);
    ImageCrop(&page, sprite.frame.source);
    return page;
}

TEST(lossy_sprites_share_a_page_and_those_that_fall_short_have_an_exact_one) {
    start(LOSSY "type = 'sprite'\npage_size = 1202\npremultiply = true\n");
    for (int i = 0; i < 12; i++) put_image(format("%d.png", i), painted_image(201 + 7 * i, 190 + 3 * i, true));
    put_image("twin.png", painted_image(201, 190, true));
    put_image("noise.png", noise(21, 30));
    put_image("large.png", painted_image(1203, 20, false));
    for (size_t i = 0; i < LT_COUNT(platforms); i++) {
        assert_contains(make_pack(platforms[i]), "14 images are lossy, and 1 stayed lossless");
        const LtSprite first = lt_load_sprite(packed, "0.png"), exact = lt_load_sprite(packed, "noise.png");
        expect_blocks(first.texture, platforms[i]);
        expect_blocks(lt_load_sprite(packed, "large.png").texture, platforms[i]);
        assert_true(lt_load_sprite(packed, "twin.png").frame.source.x == first.frame.source.x);
        for (int k = 0; k < 12; k++) {
            const LtSprite sprite = lt_load_sprite(packed, format("%d.png", k));
            assert_int_equal(sprite.texture.id, first.texture.id);
            assert_true(quality_of(pixels_of(sprite), pixels_of(lt_load_sprite(live.scope, format("%d.png", k)))) > 36);
        }
        assert_true(quality_of(pixels_of(exact), pixels_of(lt_load_sprite(live.scope, "noise.png"))) > 99);
        assert_true(quality_of(lt_load_image_copy(packed, "3.png"), lt_load_image_copy(live.scope, "3.png")) > 36);
    }
    end();
}

static Texture2D texture_called(const char *name) {
    for (size_t i = 0; i < lt_store_asset_count(packed_store); i++) {
        const LtAssetInfo info = lt_store_asset_info(packed_store, i);
        if (info.value && strstr(info.id->name, name)) return *(const Texture2D *)info.value;
    }
    fail_msg("%s has not loaded", name);
    return (Texture2D){0};
}

TEST(a_tileset_is_lossy_with_its_borders_keeps_its_clear_colour_and_follows_a_mod) {
    start(LOSSY);
    Image tiles = painted_image(256, 256, false);
    put_image("plain.png", ImageCopy(tiles));
    ImageDrawCircle(&tiles, 30, 30, 21, (Color){255, 0, 255, 255});
    put_image("keyed.png", tiles);
    const char *const images[] = {"source='plain.png'", "source='keyed.png' trans='ff00ff'"};
    for (int k = 0; k < 2; k++) {
        put_text(format("%d.tmx", k),
                 tmx(2, 1, "tilewidth='64' tileheight='64'",
                     format("<tileset firstgid='1' tilewidth='64' tileheight='64'><image %s/></tileset>%s", images[k],
                            csv_layer("", "1,16"))));
    }
    for (size_t i = 0; i < LT_COUNT(platforms); i++) {
        make_pack(platforms[i]);
        for (int k = 0; k < 2; k++) {
            const char *name = format("%d.tmx", k);
            assert_true(quality_of(whole_picture(lt_load_tilemap(packed, name), NULL),
                                   whole_picture(lt_load_tilemap(live.scope, name), NULL)) > 36);
        }
        expect_blocks(texture_called("plain.png?"), platforms[i]);
        expect_blocks(texture_called("keyed.png?"), platforms[i]);

        const char *mod = scratch_folder();
        write_png(mod, "plain.png", 256, 256, GREEN);
        lt_mount(packed_store, mod, NULL);
        settle(packed_store);
        assert_color(texture_pixel(texture_called("plain.png?"), 9, 9), GREEN);
    }
    end();
}

static Texture2D diffuse_of(LtScope *scope, const char *name) {
    return lt_load_model(scope, name).materials[1].maps[MATERIAL_MAP_DIFFUSE].texture;
}

static void put_model_with_mipmaps(const char *path, const char *image) {
    Gltf gltf = {0};
    GLTF_FLOATS(&gltf, 3, 1, 0, 0, 0, 1, 0, 0, 0, 0);
    GLTF_FLOATS(&gltf, 2, 0, 0, 1, 0, 0, 1);
    gltf_put(
        &gltf, path,
        format(
            "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}]"
            ","
            "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],'samplers':[{'minFilter':9987}],"
            "'textures':[{'sampler':0,'extensions':{'EXT_texture_webp':{'source':0}}}],'images':[{'uri':'%s'}]",
            image));
}

TEST(a_models_textures_are_lossy_beside_its_file_and_inside_it) {
    start(LOSSY);
    const Image skin = painted_image(256, 200, false);
    put("skin.webp", encode_image(skin, LT_FORMAT_WEBP));
    put("inside.glb", make_glb(encode_image(skin, LT_FORMAT_PNG)));
    put_model_with_mipmaps("beside.gltf", "skin.webp");
    UnloadImage(skin);
    for (size_t i = 0; i < 2 * LT_COUNT(platforms); i++) {
        make_pack(platforms[i / 2]);
        assert_int_equal(diffuse_of(packed, "beside.gltf").mipmaps, 9);
        const char *const names[] = {"beside.gltf", "inside.glb"};
        for (size_t k = 0; k < LT_COUNT(names); k++) {
            expect_close(diffuse_of(packed, names[k]), diffuse_of(live.scope, names[k]));
            expect_blocks(diffuse_of(packed, names[k]), platforms[i / 2]);
        }
    }
    assert_true(read_file(pack).size < lt_load_data(live.scope, "inside.glb").size / 3);
    end();
}

static void expect_as_a_clean_pack(const char *platform, const char *unchanged) {
    assert_contains(make_pack(platform), unchanged);
    const char *clean = format("%s/clean.pack", scratch_folder());
    must(run("'" TOOL "' pack '%s' --out '%s' --for %s", assets, clean, platform));
    const LtBytes again = read_file(pack), first = read_file(clean);
    assert_true(again.size == first.size && memcmp(again.data, first.data, first.size) == 0);
}

TEST(only_what_has_changed_is_cooked_again_and_the_pack_is_the_same_as_a_clean_one) {
    start(LOSSY);
    put_image("a.png", painted_image(128, 128, false));
    put_image("tiles.png", painted_image(32, 32, false));
    expect_as_a_clean_pack("desktop", "0 unchanged");
    expect_as_a_clean_pack("desktop", "2 unchanged");
    put_model_with_mipmaps("m.gltf", "a.png");
    put_text("m.tmx", tmx(1, 1, "", format(TILESET "%s", csv_layer("", "1"))));
    expect_as_a_clean_pack("desktop", "0 unchanged");
    expect_as_a_clean_pack("desktop", "5 unchanged");
    must(run("rm '%s'/m.*", assets));
    expect_as_a_clean_pack("desktop", "0 unchanged");
    put_text("lantern.toml", LOSSY "[[asset]]\nmatch = 'a.png'\nmin_quality_db = 80\n");
    expect_as_a_clean_pack("desktop", "1 unchanged");
    expect_as_a_clean_pack("web", "0 unchanged");

    /* A patch is cooked as its pack was. */
    put_image("a.png", painted_image(64, 64, false));
    assert_contains(must(run("'" TOOL "' pack '%s' --since '%s' --out '%s.patch'", assets, pack, pack)).out,
                    "1 changed, 0 added");
    end();
}

/* Damages the first strip, and gives it the right checksum for that if asked. */
static void put_damaged(const char *path, LtPixelCoding coding, size_t offset, bool mends_checksum) {
    const Image image = noise(4, 4);
    LtBuffer file = {0};
    LtError error;
    assert_int_equal(lt_cooked_pixels_write((LtPicture){image.data, 4, 4}, coding, &file, &error), LT_OK);
    file.data[LT_COOKED_HEADER_SIZE + offset] = 1;
    lt_buffer_truncate(&file, file.size - 4);
    const uint32_t crc = lt_crc32(0, file.data + LT_COOKED_HEADER_SIZE, file.size - LT_COOKED_HEADER_SIZE);
    lt_buffer_append_le(&file, mends_checksum ? crc : ~crc, 4);
    put(path, keep_bytes(&file));
    UnloadImage(image);
}

TEST(a_damaged_block_or_strip_gets_the_placeholder_and_its_cause) {
    put_damaged("flipped.png", (LtPixelCoding){LT_STRIPS_BC7}, 9, false);
    put_damaged("block.png", (LtPixelCoding){LT_STRIPS_BC7}, 2, true);
    put_damaged("webp.png", (LtPixelCoding){LT_STRIPS_WEBP, 90}, 8, true);
    expect_refusal(&lt_texture_type, "flipped.png", LT_BAD_DATA,
                   "a checksum is wrong; download or make the pack again");
    expect_refusal(&lt_texture_type, "block.png", LT_BAD_DATA, "a BC7 block has an unknown mode");
    expect_refusal(&lt_texture_type, "webp.png", LT_BAD_DATA, "a strip of WebP does not decode");
    assert_color(texture_pixel(lt_load_texture(live.scope, "block.png"), 0, 0), MAGENTA);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lossy_texture_is_close_to_its_file_with_each_option_and_at_any_size),
        cmocka_unit_test(it_still_loads_with_other_options_as_an_image_as_data_and_as_a_copy),
        cmocka_unit_test(what_would_fall_short_or_is_not_lossy_stays_exact_even_where_it_is_clear),
        cmocka_unit_test(an_exact_web_pack_takes_the_smallest_coding_and_says_where_its_bytes_went),
        cmocka_unit_test(lossy_sprites_share_a_page_and_those_that_fall_short_have_an_exact_one),
        cmocka_unit_test(a_tileset_is_lossy_with_its_borders_keeps_its_clear_colour_and_follows_a_mod),
        cmocka_unit_test(a_models_textures_are_lossy_beside_its_file_and_inside_it),
        cmocka_unit_test(only_what_has_changed_is_cooked_again_and_the_pack_is_the_same_as_a_clean_one),
        cmocka_unit_test(a_damaged_block_or_strip_gets_the_placeholder_and_its_cause),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
