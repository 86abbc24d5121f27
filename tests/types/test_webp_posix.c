/* WebP files from libwebp's own tools. */
#include "types/image_files.h"
#include "types/live_store.h"

static Image put_source(void) {
    if (run("command -v cwebp").status != 0) skip();
    const Image image = painted_image(61, 45, true);
    write_image(live.folder, "source.png", image, LT_FORMAT_PNG);
    return image;
}

static void shell(const char *command) {
    must(run("cd '%s' && %s", live.folder, command));
}

TEST(each_kind_has_the_pixels_that_dwebp_gives) {
    const char *const options[] = {"-q 70", "-q 70 -noalpha", "-lossless -exact", "-near_lossless 40",
                                   "-q 20 -alpha_q 30 -f 0"};
    UnloadImage(put_source());
    for (size_t i = 0; i < LT_COUNT(options); i++) {
        shell(format("cwebp %s source.png -o %zu.webp && dwebp %zu.webp -o %zu.png", options[i], i, i, i));
        const Image expected = lt_load_image(live.scope, format("%zu.png", i));
        assert_int_equal(image_difference(lt_load_image(live.scope, format("%zu.webp", i)), expected), 0);
        assert_int_equal(texture_difference(lt_load_texture(live.scope, format("%zu.webp", i)), expected), 0);
    }
    shell("echo '<x/>' > notes && webpmux -set xmp notes 0.webp -o tagged.webp && cat 0.webp notes > longer.webp");
    assert_int_equal(image_difference(lt_load_image(live.scope, "tagged.webp"), lt_load_image(live.scope, "0.png")), 0);
    assert_int_equal(image_difference(lt_load_image(live.scope, "longer.webp"), lt_load_image(live.scope, "0.png")), 0);
    assert_string_equal(live.reports.all, "");
}

TEST(an_animation_gives_its_first_frame_on_its_canvas_and_a_pack_keeps_the_file) {
    UnloadImage(put_source());
    shell("cwebp -q 80 source.png -o frame.webp && dwebp frame.webp -o frame.png && "
          "webpmux -frame frame.webp +100+10+4 -frame frame.webp +100+0+0 -o moving.webp");
    const Image first = lt_load_image(live.scope, "moving.webp");
    assert_true(first.width == 71 && first.height == 49);
    assert_color(GetImageColor(first, 9, 25), BLANK);
    const Image part = ImageFromImage(first, (Rectangle){10, 4, 61, 45});
    assert_int_equal(image_difference(part, lt_load_image(live.scope, "frame.png")), 0);
    UnloadImage(part);
    shell(format(TOOL " pack . --out '%s/a.pack' && unzip -p '%s/a.pack' moving.webp | cmp - moving.webp", live.folder,
                 live.folder));
}

TEST(one_that_is_cut_damaged_or_too_large_gets_the_placeholder_and_its_cause) {
    const Image image = put_source();
    shell("cwebp -q 80 source.png -o lossy.webp");
    const LtBytes files[] = {read_file(format("%s/lossy.webp", live.folder)), encode_image(image, LT_FORMAT_WEBP)};
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        put(format("cut%zu.webp", i), (LtBytes){files[i].data, files[i].size / 2});
        expect_refusal(&lt_texture_type, format("cut%zu.webp", i), LT_BAD_DATA, "the WebP image is cut short");
    }
    ((unsigned char *)files[1].data)[20] ^= 0xFF;
    put("bad.webp", files[1]);
    expect_refusal(&lt_texture_type, "bad.webp", LT_BAD_DATA, "the WebP image is damaged");
    assert_int_equal(lt_load_texture(live.scope, "bad.webp").width, 64);

    open_live(live.folder, (LtStoreDesc){.limits.image_side = 60});
    expect_refusal(&lt_image_type, "lossy.webp", LT_TOO_LARGE, "61 x 45");
    UnloadImage(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_has_the_pixels_that_dwebp_gives),
        cmocka_unit_test(an_animation_gives_its_first_frame_on_its_canvas_and_a_pack_keeps_the_file),
        cmocka_unit_test(one_that_is_cut_damaged_or_too_large_gets_the_placeholder_and_its_cause),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
