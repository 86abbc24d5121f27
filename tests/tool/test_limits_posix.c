/* Input just past each default limit must be refused in words, within 512 MB of address space and 2 s of CPU. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for truncate */

#include "support/audio_files.h"
#include "support/random.h"
#include "support/zip_files.h"
#include "types/font_files.h"
#include "types/image_files.h"
#include "types/model_files.h"
#include "types/sheet_files.h"

#include "formats/deflate.h"

#include <unistd.h>

enum { MOST_FILE_BYTES = 1 << 30, MOST_ENTRIES = 1000000, MOST_GLYPHS = 65536, MOST_FRAMES = 65536 };

/* A sanitizer reserves terabytes of addresses and runs many times slower, so under one the cap only ends a hang. glibc
 * would reserve 64 MB for each core's thread. */
static void expect_refusal_of(const char *root, const char *cause) {
    const char *caps = IS_SANITIZED ? "ulimit -t 60 &&" : "ulimit -t 2 && ulimit -v 500000 && MALLOC_ARENA_MAX=1";
    const Run check = run("ulimit -c 0 && %s '%s' check '%s'", caps, TOOL, root);
    assert_contains(check.err, cause);
    assert_lacks(check.err, "out of memory");
    assert_int_equal(check.status, 1);
}

static const char *folder_with(const char *path, LtBytes bytes) {
    const char *folder = scratch_folder();
    write_file(folder, path, bytes.data, bytes.size);
    return folder;
}

static void expect_text_refused(const char *path, const char *text, const char *cause) {
    expect_refusal_of(folder_with(path, bytes_of(text)), cause);
}

static const char *repeated(const char *text, size_t count) {
    const size_t length = strlen(text);
    char *all = (char *)format("%*s", (int)(count * length), "");
    for (size_t i = 0; i < count * length; i++) all[i] = text[i % length];
    return all;
}

static const char *nested(size_t depth) {
    return format("%s%s", repeated("[", depth), repeated("]", depth));
}

/* ---- Pictures and sound ------------------------------------------------------------------------------------------ */

/* Black, at one bit to a pixel. It is sound if it has as many rows as it claims. */
static LtBytes black_png(size_t width, size_t height, size_t rows) {
    LtBuffer png = {0}, header = {0}, deflated = {0};
    lt_buffer_append_be(&header, width, 4);
    lt_buffer_append_be(&header, height, 4);
    lt_buffer_append_le(&header, 1, 5);
    const size_t size = (1 + (width + 7) / 8) * rows;
    unsigned char *zeros = lt_allocate_zeroed(NULL, size, 1);
    LtError error;
    require(zeros && lt_deflate((LtBytes){zeros, size}, LT_DEFLATE_ZLIB, 1, &deflated, &error) == LT_OK);
    lt_free(NULL, zeros);

    lt_buffer_append_string(&png, "\x89PNG\r\n\x1A\n");
    append_png_chunk(&png, "IHDR", keep_bytes(&header));
    append_png_chunk(&png, "IDAT", keep_bytes(&deflated));
    append_png_chunk(&png, "IEND", bytes_of(""));
    return keep_bytes(&png);
}

TEST(a_strip_that_few_gpus_take_is_checked_with_a_warning) {
    const Run result = must(run("'" TOOL "' check '%s'", folder_with("a.png", black_png(1, 32768, 32768))));
    assert_contains(result.err, "most GPUs refuse a texture of 1 x 32768");
}

TEST(an_image_with_too_many_pixels_or_too_long_a_side) {
    expect_refusal_of(folder_with("a.png", black_png(8193, 8192, 8192)), "raise limits.image_pixels");
    expect_refusal_of(folder_with("a.png", black_png(32769, 1, 1)), "raise limits.image_side");
    expect_refusal_of(folder_with("a.png", black_png(1, 32769, 32769)), "raise limits.image_side");
    expect_refusal_of(folder_with("a.png", black_png(8, 8, 4000000)), "the PNG image is damaged");
}

/* What this program does when it is given a mod. */
static int load_mod(const char *mod) {
    LtStore *store = lt_store_open(scratch_folder(), &(LtStoreDesc){.workers = 2});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    lt_mount(store, mod, NULL);
    for (int i = 0; i < 40; i++) lt_acquire(scope, lt_image_id(store, format("%d.png", i)));
    lt_scope_wait(scope);
    printf("%zu loaded\n", lt_store_stats(store).resident_assets);
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    return 0;
}

/* The limit is 1 GiB, and so is what this may take beyond the other tests' cap. */
TEST(a_small_mod_whose_images_together_take_too_much) {
    const char *mod = scratch_folder();
    const LtBytes png = black_png(8192, 8192, 8192);
    for (int i = 0; i < 40; i++) write_file(mod, format("%d.png", i), png.data, png.size);
    const char *caps = IS_SANITIZED ? "ulimit -t 60 &&" : "ulimit -t 10 && ulimit -v 1550000 && MALLOC_ARENA_MAX=1";
    const Run game = run("ulimit -c 0 && %s '" BUILD_DIR "/tests/test_tool_limits_posix' '%s'", caps, mod);
    assert_string_equal(game.out, "4 loaded\n");
    assert_contains(game.err, "raise limits.mod_bytes");
    assert_lacks(game.err, "out of memory");
}

TEST(a_sound_that_decodes_to_too_much) {
    expect_refusal_of(folder_with("a.wav", tone_wav(700, 1000)), "raise limits.sound_bytes");
}

/* ---- Files, zips and folders ------------------------------------------------------------------------------------- */

TEST(a_file_that_is_too_large) {
    const char *const names[] = {"a.bin", "a.png", "a.json", "a.wav", "a.ttf", "a.glb", "a.fs"};
    for (size_t i = 0; i < LT_COUNT(names); i++) {
        const char *folder = scratch_folder();
        assert_int_equal(truncate(write_text(folder, names[i], ""), MOST_FILE_BYTES + 1), 0);
        expect_refusal_of(folder, "raise limits.file_bytes");
    }
    const char *folder = scratch_folder();
    assert_int_equal(truncate(write_text(folder, "lantern.toml", ""), (64 << 20) + 1), 0);
    expect_refusal_of(folder, "larger than 64 MiB");
}

static void expect_zip_refused(LtBuffer zip, const char *cause) {
    const char *path = write_file(scratch_folder(), "a.zip", zip.data, zip.size);
    lt_buffer_free(&zip);
    expect_refusal_of(path, cause);
}

TEST(a_zip_bomb_whether_it_tells_its_size_or_lies) {
    /* Enough deflated bytes to hold a gibibyte. */
    char *noise = (char *)repeated(" ", 1500000);
    uint64_t state = 1;
    for (char *c = noise; *c; c++) *c = (char)(1 + random_below(&state, 127));
    expect_zip_refused(make_zip(&(ZipMember){"a.bin", noise, .deflated = true, .size = MOST_FILE_BYTES + 1}, 1),
                       "raise limits.file_bytes");
    expect_zip_refused(make_zip(&(ZipMember){"a.bin", "tiny", .deflated = true, .size = MOST_FILE_BYTES}, 1),
                       "damaged");
    expect_zip_refused(make_zip(&(ZipMember){"a.bin", repeated("a", 4000000), .deflated = true, .size = 5000}, 1),
                       "damaged");
}

static void set_le(unsigned char *place, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) place[i] = (unsigned char)(value >> 8 * i);
}

TEST(a_zip_with_too_many_entries) {
    enum { LOCAL = 31, RECORD = 75, ENDS = 98, COUNT = MOST_ENTRIES + 1 };
    LtBuffer one = make_zip(&(ZipMember){"a", "", .zip64 = true}, 1), zip = {0};
    require(one.size == LOCAL + RECORD + ENDS);
    lt_buffer_append(&zip, one.data, LOCAL);
    for (size_t i = 0; i < COUNT; i++) lt_buffer_append(&zip, one.data + LOCAL, RECORD);

    unsigned char *ends = one.data + LOCAL + RECORD;
    set_le(ends + 24, COUNT, 8);
    set_le(ends + 32, COUNT, 8);
    set_le(ends + 40, zip.size - LOCAL, 8);
    set_le(ends + 64, zip.size, 8);
    lt_buffer_append(&zip, ends, ENDS);
    lt_buffer_free(&one);
    expect_zip_refused(zip, "raise limits.mount_entries");
}

TEST(folders_toml_and_json_that_nest_too_deep) {
    expect_text_refused(format("%sa.txt", repeated("d/", 65)), "a", "more than 64 folders deep");
    must(run(TOOL " check '%s'", folder_with(format("%sa.txt", repeated("d/", 64)), bytes_of("a"))));
    expect_text_refused("lantern.toml", format("a = %s", nested(129)), "128 levels of nesting");
    expect_text_refused("a.toml", format("%sa = %s", frame_table, nested(128)), "128 levels of nesting");
    const char *deep = format("{\"extras\": %s,", nested(64));
    expect_text_refused("a.json", replaced(aseprite_json, "{", deep), "deeper than 64 levels");
    expect_text_refused("a.gltf", replaced(gltf_text, "{", deep), "deeper than 64 levels");
}

TEST(toml_and_json_with_too_many_values) {
    expect_text_refused("lantern.toml", format("a = [%s]", repeated("0,", 1000000)), "1000000 values");
    expect_text_refused("a.gltf", replaced(gltf_text, "{", format("{\"extras\": [%s0],", repeated("0,", 2000000))),
                        "over 2000000 values");
}

/* ---- Fonts, sheets and models ------------------------------------------------------------------------------------ */

static void expect_font_refused(const char *settings, const char *cause) {
    const char *folder = folder_with("a.ttf", make_ttf(' ', '~'));
    write_text(folder, "lantern.toml", format("[[asset]]\nmatch = 'a.ttf'\n%s\n", settings));
    expect_refusal_of(folder, cause);
}

TEST(a_font_with_too_many_or_too_large_glyphs) {
    expect_font_refused("chars = '65536-131072'", "raise limits.glyphs");
    expect_font_refused("sizes = [4096]", "raise limits.image_pixels");
    expect_font_refused("sizes = [4097]", "4096");

    LtBuffer font = {0};
    lt_buffer_append_string(&font, "info size=8\ncommon lineHeight=8 pages=1\npage id=0 file=\"a.png\"\n");
    for (int i = 0; i <= MOST_GLYPHS; i++) {
        lt_buffer_printf(&font, "char id=%d x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n", 0x10000 + i);
    }
    expect_refusal_of(folder_with("a.fnt", keep_bytes(&font)), "raise limits.glyphs");
}

TEST(a_sheet_with_too_many_frames) {
    expect_text_refused("a.toml", replaced(frame_table, "count = 3", "count = 65537"), "raise limits.frames");
    const char *frame = "{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}";
    const char *frames = repeated(format("%s,", frame), MOST_FRAMES);
    expect_text_refused("a.json", format("{\"frames\":[%s%s],\"meta\":{\"image\":\"a.png\"}}", frames, frame),
                        "raise limits.frames");
}

/* Its one mesh has no buffer, so its vertices are zeros that cost the file nothing. */
static const char *hollow_gltf(size_t vertices, size_t copies) {
    return format("{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [%s{}],"
                  " \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
                  " \"accessors\": [{\"componentType\": 5126, \"type\": \"VEC3\", \"count\": %zu}]}",
                  repeated("{\"mesh\": 0},", copies), vertices);
}

TEST(a_model_that_unfolds_to_too_much) {
    const char *cause = "pass the memory limit";
    expect_text_refused("a.gltf", hollow_gltf(22369623, 1), cause);
    expect_text_refused("a.gltf", hollow_gltf(22000002, 1), cause);
    expect_text_refused("a.gltf", hollow_gltf(3000000, 8), cause);
    expect_text_refused("a.gltf", hollow_gltf(30000, 800), cause);

    /* The animation's last key is at 100 million seconds. */
    const LtBytes buffer = gltf_buffer();
    memcpy((unsigned char *)buffer.data + 216, &(float){1e8F}, sizeof(float));
    const char *folder = folder_with("tri.bin", buffer);
    write_text(folder, "a.gltf", gltf_text);
    expect_refusal_of(folder, cause);
}

int main(int argc, char **argv) {
    if (argc > 1) return load_mod(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_with_too_many_pixels_or_too_long_a_side),
        cmocka_unit_test(a_sound_that_decodes_to_too_much),
        cmocka_unit_test(a_file_that_is_too_large),
        cmocka_unit_test(a_zip_bomb_whether_it_tells_its_size_or_lies),
        cmocka_unit_test(a_zip_with_too_many_entries),
        cmocka_unit_test(folders_toml_and_json_that_nest_too_deep),
        cmocka_unit_test(toml_and_json_with_too_many_values),
        cmocka_unit_test(a_font_with_too_many_or_too_large_glyphs),
        cmocka_unit_test(a_sheet_with_too_many_frames),
        cmocka_unit_test(a_model_that_unfolds_to_too_much),
        cmocka_unit_test(a_small_mod_whose_images_together_take_too_much),
        cmocka_unit_test(a_strip_that_few_gpus_take_is_checked_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
