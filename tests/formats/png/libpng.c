#include "support/testing.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "formats/deflate.h"
#include "types/pixels/parse/png.h"

#include <png.h>

static LtStatus decode(LtBytes file, LtPng *png, unsigned char **pixels, LtError *error) {
    LT_TRY(lt_png_open(file, NULL, png, error));
    *pixels = malloc(lt_png_room(png));
    require(*pixels);
    return lt_png_decode(png, *pixels, NULL, error);
}

/* Returns the file's flaw, or NULL. */
static const char *expect_libpngs_pixels(const char *path) {
    LtPng ours = {0};
    LtError error;
    unsigned char *pixels = NULL;
    if (decode(read_file(path), &ours, &pixels, &error) != LT_OK) fail_msg("%s: %s", path, error.cause);

    FILE *stream = fopen(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    require(pixels && stream && info);
    png_init_io(png, stream);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_STRIP_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    assert_int_equal(ours.width, png_get_image_width(png, info));
    assert_int_equal(ours.height, png_get_image_height(png, info));
    const size_t channels = png_get_channels(png, info);
    for (size_t i = 0; i < ours.width * ours.height; i++) {
        unsigned char expected[4] = {0, 0, 0, 255};
        memcpy(expected, png_get_rows(png, info)[i / ours.width] + i % ours.width * channels, channels);
        if (memcmp(pixels + 4 * i, expected, 4) != 0) fail_msg("%s: pixel %zu differs", path, i);
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(stream);
    free(pixels);
    return ours.flaw;
}

typedef struct Tally {
    int valid, flawed, refused;
} Tally;

/* The suite's invalid files are those whose names start with an x. Two of them have only a wrong checksum. */
static LtStatus try_suite_file(const char *name, void *context) {
    Tally *tally = context;
    if (!lt_text_ends_with(name, ".png")) return LT_OK;
    const char *path = format("%s/%s", test_data("pngsuite"), name);
    if (name[0] != 'x') {
        assert_null(expect_libpngs_pixels(path));
        tally->valid++;
        return LT_OK;
    }
    LtPng png;
    LtError error;
    unsigned char *pixels = NULL;
    const bool is_whole = lt_word_index("xcsn0g01.png xhdn0g08.png", name) >= 0;
    if (decode(read_file(path), &png, &pixels, &error) != (is_whole ? LT_OK : LT_BAD_DATA)) fail_msg("%s", name);
    if (is_whole) {
        unsigned char *expected = NULL;
        assert_contains(png.flaw, "checksum");
        const LtBytes clean = read_file(format("%s/basn%s", test_data("pngsuite"), name + 4));
        assert_int_equal(decode(clean, &png, &expected, &error), LT_OK);
        assert_memory_equal(pixels, expected, 4 * png.width * png.height);
        free(expected);
    }
    free(pixels);
    tally->flawed += is_whole;
    tally->refused += !is_whole;
    return LT_OK;
}

TEST(pngsuite_gives_libpngs_pixels_and_its_invalid_files_are_named) {
    if (!test_data("pngsuite")) skip();
    Tally tally = {0};
    LtError error;
    assert_int_equal(lt_folder_list(test_data("pngsuite"), try_suite_file, &tally, &error), LT_OK);
    assert_int_equal(tally.valid, 161);
    assert_int_equal(tally.flawed, 2);
    assert_int_equal(tally.refused, 12);
}

static void write_with_libpng(const char *path, size_t width, size_t height, int color, int depth, int interlacing) {
    FILE *stream = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    require(stream && info);
    png_init_io(png, stream);
    png_set_compression_buffer_size(png, 100);
    png_set_filter(png, 0, PNG_ALL_FILTERS);
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, depth, color, interlacing, 0, 0);
    png_write_info(png, info);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (size_t y = 0; y < height; y++) {
            unsigned char row[8 * 80];
            for (size_t i = 0; i < sizeof row; i++) row[i] = (unsigned char)(i * y / 9 + (lt_hash_mix(y, i) & 7));
            png_write_row(png, row);
        }
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(stream);
}

TEST(narrow_wide_and_tall_images_give_libpngs_pixels) {
    static const size_t sizes[][2] = {{1, 1}, {1, 300}, {2, 90}, {80, 1}, {9, 5}, {67, 41}};
    static const int colors[] = {LT_PNG_GREY, LT_PNG_GREY_ALPHA, LT_PNG_RGB, LT_PNG_RGBA};
    const char *path = format("%s/made.png", scratch_folder());
    for (size_t size = 0; size < LT_COUNT(sizes); size++) {
        for (int kind = 0; kind < 16; kind++) {
            write_with_libpng(path, sizes[size][0], sizes[size][1], colors[kind % 4], kind & 4 ? 16 : 8, kind / 8);
            expect_libpngs_pixels(path);
        }
    }
}

/* A copy of the file whose header names another height. */
static const char *with_height(const char *path, unsigned char height) {
    enum { HEADER = 12, HEIGHT = 23, CRC = 29 };
    const LtBytes file = read_file(path);
    unsigned char *copy = malloc(file.size);
    require(copy);
    memcpy(copy, file.data, file.size);
    copy[HEIGHT] = height;
    png_save_uint_32(copy + CRC, lt_crc32(0, copy + HEADER, CRC - HEADER));
    const char *changed = write_file(scratch_folder(), "changed.png", copy, file.size);
    free(copy);
    return changed;
}

TEST(spare_rows_are_passed_over_and_missing_rows_are_refused) {
    const char *path = format("%s/made.png", scratch_folder());
    for (int depth = 8; depth <= 16; depth += 8) {
        write_with_libpng(path, 67, 41, LT_PNG_RGBA, depth, 0);
        assert_contains(expect_libpngs_pixels(with_height(path, 40)), "more rows");

        LtPng png;
        LtError error;
        unsigned char *pixels = NULL;
        assert_int_equal(decode(read_file(with_height(path, 42)), &png, &pixels, &error), LT_BAD_DATA);
        assert_non_null(strstr(error.cause, "rows are missing"));
        free(pixels);
    }
}

TEST(libpng_reads_what_is_written_here) {
    enum { WIDTH = 16384, HEIGHT = 2 }; /* a row is longer than one stored block */
    static unsigned char pixels[4 * WIDTH * HEIGHT];
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (unsigned char)lt_hash_mix(1, i / 7);
    for (int compress = 0; compress < 2; compress++) {
        LtBuffer file = {0};
        LtError error;
        assert_int_equal(lt_png_write(pixels, WIDTH, HEIGHT, compress, &file, &error), LT_OK);
        expect_libpngs_pixels(write_file(scratch_folder(), "written.png", file.data, file.size));
        LtPng png;
        unsigned char *back = NULL;
        assert_int_equal(decode(lt_buffer_bytes(&file), &png, &back, &error), LT_OK);
        assert_memory_equal(back, pixels, sizeof pixels);
        free(back);
        lt_buffer_free(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pngsuite_gives_libpngs_pixels_and_its_invalid_files_are_named),
        cmocka_unit_test(narrow_wide_and_tall_images_give_libpngs_pixels),
        cmocka_unit_test(spare_rows_are_passed_over_and_missing_rows_are_refused),
        cmocka_unit_test(libpng_reads_what_is_written_here),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
