/* Images, floats, containers for the GPU and flawed files, through a store: from a folder, and from its pack. */
#include "support/zip_files.h"
#include "types/image_files.h"
#include "types/live_store.h"

#include "formats/deflate.h"
#include "types/pixels/pixels.h"

#define BYTES(text) ((LtBytes){(const unsigned char *)(text), sizeof(text) - 1})

static const Color pure_red = {255, 0, 0, 255}, pure_blue = {0, 0, 255, 255};

/* Packs the live folder, and opens the pack in its place. Returns what the tool said on the way. */
static const char *switch_to_pack(void) {
    const char *pack = format("%s/assets.pack", scratch_folder());
    const char *said = must(run("'" TOOL "' pack '%s' --out '%s'", live.folder, pack)).err;
    open_live(pack, (LtStoreDesc){0});
    return said;
}

static void expect_one_warning(const char *part) {
    assert_int_equal(live.reports.count, 1);
    assert_int_equal(live.reports.of_kind[LT_REPORT_WARNING], 1);
    assert_contains(live.reports.last, part);
    live.reports = (Reports){0};
}

/* Over white. */
static Color drawn_color(Texture2D texture, int y) {
    BeginDrawing();
    ClearBackground(WHITE);
    DrawTexture(texture, 0, 0, WHITE);
    const Color color = screen_pixel(0, y);
    EndDrawing();
    return color;
}

TEST(the_getters_of_images_and_cubemaps_give_the_asset_or_its_placeholder) {
    const Image image = busy_image(48, 8, true);
    write_image(live.folder, "sky.png", image, LT_FORMAT_PNG);
    const LtImageId image_id = lt_image_id(live.store, "sky.png"), lost_image = lt_image_id(live.store, "lost.png");
    const LtCubemapId cube_id = lt_cubemap_id(live.store, "sky.png"), lost_cube = lt_cubemap_id(live.store, "lost.png");
    lt_acquire(live.scope, image_id);
    lt_acquire(live.scope, cube_id);
    settle(live.store);
    assert_int_equal(image_difference(lt_image(live.scope, image_id), image), 0);
    assert_ptr_equal(lt_image(live.scope, image_id).data, lt_load_image(live.scope, "sky.png").data);
    assert_int_equal(lt_cubemap(live.scope, cube_id).width, 8);
    assert_int_equal(lt_cubemap(live.scope, cube_id).id, lt_load_cubemap(live.scope, "sky.png").id);
    assert_int_equal(live.reports.count, 0);

    lt_acquire(live.scope, lost_image);
    lt_acquire(live.scope, lost_cube);
    settle(live.store);
    assert_color(GetImageColor(lt_image(live.scope, lost_image), 0, 0), MAGENTA);
    assert_int_equal(lt_cubemap(live.scope, lost_cube).width, 64);
    assert_int_equal(live.reports.count, 2);
    UnloadImage(image);
}

static float first_red_on_gpu(unsigned target, unsigned face, Texture texture) {
    enum { RGB = 0x1907, FLOAT = 0x1406 };
    float values[3 * 6];
    lt_gl(live.store)->bind_texture(target, texture.id);
    GL("glGetTexImage", void, (unsigned, int, unsigned, unsigned, void *))(face, 0, RGB, FLOAT, values);
    return values[0];
}

TEST(an_hdr_file_keeps_its_brightness_as_an_image_a_texture_and_a_cubemap) {
    /* Six pixels, each twice as bright as the one before: 0.5 to 16. */
    put("sky.hdr", BYTES("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 6\n"
                         "\x80@@\x80\x80@@\x81\x80@@\x82\x80@@\x83\x80@@\x84\x80@@\x85"));
    if (lt_load_image(live.scope, "sky.hdr").width != 6) {
        assert_contains(live.reports.last, "-DSUPPORT_FILEFORMAT_HDR=1");
        return;
    }
    for (int packed = 0; packed < 2; packed++) {
        if (packed) assert_string_equal(switch_to_pack(), "");
        const Image image = lt_load_image(live.scope, "sky.hdr");
        assert_int_equal(image.format, PIXELFORMAT_UNCOMPRESSED_R32G32B32);
        assert_float_equal(((const Vector3 *)image.data)[5].x, 16, 0);
        assert_float_equal(((const Vector3 *)image.data)[5].y, 8, 0);
        const Texture2D texture = lt_load_texture(live.scope, "sky.hdr");
        assert_float_equal(first_red_on_gpu(LT_GL_TEXTURE_2D, LT_GL_TEXTURE_2D, texture), 0.5, 0);
        const TextureCubemap cube = lt_load_cubemap(live.scope, "sky.hdr");
        assert_float_equal(first_red_on_gpu(LT_GL_CUBE_MAP, LT_GL_FIRST_CUBE_FACE + 4, cube), 8, 0);
        assert_int_equal(live.reports.count, 0);
    }
    lt_load_texture(live.scope, "sky.hdr?mipmaps=1");
    expect_one_warning("floating-point pixels are used as they are");
}

/* Two grey pixels. */
static LtBytes png_of_16_bits(LtBytes row) {
    LtBuffer file = {0}, deflated = {0};
    LtError error;
    require(lt_deflate(row, LT_DEFLATE_ZLIB, 1, &deflated, &error) == LT_OK);
    lt_buffer_append_string(&file, "\x89PNG\r\n\x1A\n");
    append_png_chunk(&file, "IHDR", BYTES("\0\0\0\2\0\0\0\1\20\0\0\0\0"));
    append_png_chunk(&file, "IDAT", keep_bytes(&deflated));
    append_png_chunk(&file, "IEND", (LtBytes){0});
    return keep_bytes(&file);
}

TEST(an_image_keeps_16_bits_as_floats_or_warns_that_it_does_not) {
    put("heights.png", png_of_16_bits(BYTES("\0\x80\x01\x80\x02")));
    put("plain.png", png_of_16_bits(BYTES("\0\x80\x80\x33\x33")));
    for (int packed = 0; packed < 2; packed++) {
        if (packed) switch_to_pack();
        const Image image = lt_load_image(live.scope, "heights.png?floats=1");
        assert_int_equal(image.format, PIXELFORMAT_UNCOMPRESSED_R32G32B32A32);
        const Vector4 second = ((const Vector4 *)image.data)[1];
        assert_float_equal(second.z * 65535, 0x8002, 0.01);
        assert_float_equal(second.w, 1, 0);
        assert_float_equal(((const Vector4 *)lt_load_image(live.scope, "plain.png?floats=1").data)[1].x, 0.2, 1e-6);
        assert_int_equal(GetImageColor(lt_load_image(live.scope, "heights.png?floats=0"), 1, 0).r, 0x80);
        lt_load_image(live.scope, "plain.png");
        lt_load_texture(live.scope, "heights.png");
        assert_int_equal(live.reports.count, 0);
        assert_int_equal(lt_load_image(live.scope, "heights.png").format, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
        expect_one_warning("floats=1");
    }
}

TEST(a_flawed_file_loads_with_one_warning_which_pack_gives_too) {
    const Image image = busy_image(2, 1, false);
    const LtBytes png = encode_image(image, LT_FORMAT_PNG);
    put("a.png", (LtBytes){png.data, png.size - 12});
    assert_int_equal(texture_difference(lt_load_texture(live.scope, "a.png"), image), 0);
    expect_one_warning("has all its pixels, but its end is missing");
    assert_contains(switch_to_pack(), "a.png: warning: the PNG image has all its pixels");
    assert_int_equal(texture_difference(lt_load_texture(live.scope, "a.png"), image), 0);
    assert_int_equal(live.reports.count, 0);
    UnloadImage(image);
}

TEST(the_tool_passes_on_a_zips_warning) {
    LtBuffer zip = make_zip((ZipMember[]){{"/fine.txt", "1"}, {"../out.txt", "2"}}, 2);
    const char *path = write_file(live.folder, "mod.zip", zip.data, zip.size);
    lt_buffer_free(&zip);
    const Run checked = must(run("'" TOOL "' check '%s' --json", path));
    assert_contains(checked.err, "mod.zip: warning: the entry '../out.txt' is left out");
    assert_contains(checked.out, "is left out");
    assert_contains(must(run("'" TOOL "' show '%s' fine.txt", path)).err, "is left out");
}

TEST(a_pnm_file_is_a_texture_under_a_rule) {
    const Image image = busy_image(5, 3, false);
    write_image(live.folder, "a.ppm", image, LT_FORMAT_PNM);
    assert_contains(on_one_line(must(run("'" TOOL "' check '%s' --json", live.folder)).out),
                    "\"data\": {\"assets\": 1");
    put_text("lantern.toml", "[[asset]]\nmatch = '*.ppm'\ntype = 'texture'\n");
    assert_contains(must(run("'" TOOL "' check '%s' --json", live.folder)).out, "\"texture\"");
    switch_to_pack();
    assert_int_equal(texture_difference(lt_load_texture(live.scope, "a.ppm"), image), 0);
    UnloadImage(image);
}

/* ---- Containers for the GPU -------------------------------------------------------------------------------------- */

TEST(dxt1_is_transparent_whatever_its_flags_say_unless_it_is_to_be_opaque) {
    enum { FLAGS = 80, BLOCK = 128 };
    const LtBytes file = dds_of_blocks("DXT1", 4, 4, 1);
    ((unsigned char *)file.data)[FLAGS] = 4;
    memcpy((unsigned char *)file.data + BLOCK, (const unsigned char[]){0, 0, 0, 0xF8, 0xFF, 0x55, 0x55, 0x55}, 8);
    put("cutout.dds", file);
    write_png(live.folder, "glass.png", 4, 4, (Color){255, 0, 0, 9});
    for (int packed = 0; packed < 2; packed++) {
        if (packed) switch_to_pack();
        assert_color(drawn_color(lt_load_texture(live.scope, "cutout.dds"), 0), WHITE);
        assert_color(drawn_color(lt_load_texture(live.scope, "cutout.dds"), 1), pure_red);
        assert_color(drawn_color(lt_load_texture(live.scope, "cutout.dds?opaque=1"), 0), BLACK);
        assert_color(drawn_color(lt_load_texture(live.scope, "glass.png?opaque=1"), 0), pure_red);
        assert_color(GetImageColor(lt_load_image(live.scope, "cutout.dds"), 0, 0), BLANK);
        assert_color(GetImageColor(lt_load_image(live.scope, "cutout.dds?opaque=1"), 0, 0), BLACK);
        assert_int_equal(live.reports.count, 0);
    }
}

typedef struct Ktx {
    uint32_t type, layout, internal_format, width, height, faces;
    bool from_bottom, big_endian;
} Ktx;

static void put_ktx(const char *path, Ktx ktx, LtBytes pixels) {
    const uint32_t fields[] = {
        0x04030201, ktx.type, 1, ktx.layout, ktx.internal_format, 0, ktx.width, ktx.height, 0, 0, ktx.faces, 1, 28, 23};
    void (*append)(LtBuffer *, uint64_t, size_t) = lt_buffer_append_le;
    if (ktx.big_endian) append = lt_buffer_append_be;
    LtBuffer file = {0};
    lt_buffer_append_string(&file, "\xABKTX 11\xBB\r\n\x1A\n");
    for (size_t i = 0; i < LT_COUNT(fields); i++) append(&file, fields[i], 4);
    lt_buffer_append(&file, ktx.from_bottom ? "KTXorientation\0S=r,T=u\0" : "KTXorientation\0S=r,T=d\0", 24);
    append(&file, pixels.size, 4);
    lt_buffer_append(&file, pixels.data, pixels.size);
    put(path, keep_bytes(&file));
}

TEST(a_ktx_is_upright_in_any_byte_order_and_with_srgb_blocks) {
    const struct {
        Ktx ktx;
        LtBytes pixels; /* blue first, and red last */
    } cases[] = {
        {{0x1401, 0x1908, 0x8058, 1, 2}, BYTES("\0\0\xFF\xFF\xFF\0\0\xFF")},
        {{0x1401, 0x1907, 0x8C41, 1, 2, .big_endian = true}, BYTES("\0\0\xFF.\xFF\0\0.")},
        {{0x8363, 0x1907, 0x8D62, 1, 2}, BYTES("\x1F\0..\0\xF8..")},
        {{0, 0, 0x8C4C, 4, 4}, BYTES("\0\xF8\x1F\0\x55\0\0\0")},
        {{0, 0, 0x8C4F, 4, 4}, BYTES("\xFF\xFF\0\0\0\0\0\0\0\xF8\x1F\0\x55\0\0\0")},
    };
    for (size_t i = 0; i < 2 * LT_COUNT(cases); i++) {
        Ktx ktx = cases[i / 2].ktx;
        ktx.from_bottom = i % 2;
        put_ktx(format("%zu.ktx", i), ktx, cases[i / 2].pixels);
        const Texture2D texture = lt_load_texture(live.scope, format("%zu.ktx", i));
        assert_color(drawn_color(texture, 0), ktx.from_bottom ? pure_red : pure_blue);
        assert_color(drawn_color(texture, texture.height - 1), ktx.from_bottom ? pure_blue : pure_red);
    }
    assert_int_equal(live.reports.count, 0);
}

TEST(etc_loads_on_a_gpu_that_has_etc2) {
    enum { MAJOR_VERSION = 0x821B, MINOR_VERSION = 0x821C };
    static const uint32_t formats[] = {0x8D64, 0x9274, 0x9275};
    const LtBytes red_block = BYTES("\xFF\0\0\0\0\0\0\0");
    if (lt_gl_integer(lt_gl(live.store), MAJOR_VERSION) * 10 + lt_gl_integer(lt_gl(live.store), MINOR_VERSION) < 43)
        skip();
    for (size_t i = 0; i < LT_COUNT(formats); i++) {
        put_ktx(format("%zu.ktx", i), (Ktx){0, 0, formats[i], 4, 4}, red_block);
        assert_color_near(drawn_color(lt_load_texture(live.scope, format("%zu.ktx", i)), 0), pure_red, 2);
    }
    assert_int_equal(live.reports.count, 0);
    put_ktx("up.ktx", (Ktx){0, 0, 0x9274, 4, 4, .from_bottom = true}, red_block);
    assert_int_equal(lt_load_texture(live.scope, "up.ktx").width, 4);
    expect_one_warning("upside down");
}

TEST(of_a_container_the_part_that_can_be_used_loads) {
    put_ktx("faces.ktx", (Ktx){0x1401, 0x1909, 0x1909, 1, 1, .faces = 6}, BYTES("A...B...C...D...E...F..."));
    assert_int_equal(GetImageColor(lt_load_image(live.scope, "faces.ktx"), 0, 0).g, 'A');
    expect_one_warning("only the first is used");
    const LtBytes dds = dds_of_blocks("DXT5", 16, 16, 5);
    put("cut.dds", (LtBytes){dds.data, dds.size - 1});
    assert_int_equal(lt_load_texture(live.scope, "cut.dds").mipmaps, 4);
    expect_one_warning("cut short in its mipmaps");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_getters_of_images_and_cubemaps_give_the_asset_or_its_placeholder),
        cmocka_unit_test(an_hdr_file_keeps_its_brightness_as_an_image_a_texture_and_a_cubemap),
        cmocka_unit_test(an_image_keeps_16_bits_as_floats_or_warns_that_it_does_not),
        cmocka_unit_test(a_flawed_file_loads_with_one_warning_which_pack_gives_too),
        cmocka_unit_test(the_tool_passes_on_a_zips_warning),
        cmocka_unit_test(a_pnm_file_is_a_texture_under_a_rule),
        cmocka_unit_test(dxt1_is_transparent_whatever_its_flags_say_unless_it_is_to_be_opaque),
        cmocka_unit_test(a_ktx_is_upright_in_any_byte_order_and_with_srgb_blocks),
        cmocka_unit_test(etc_loads_on_a_gpu_that_has_etc2),
        cmocka_unit_test(of_a_container_the_part_that_can_be_used_loads),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
