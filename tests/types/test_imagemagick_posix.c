/* Images that ImageMagick writes must give the pixels that it reads back. */
#include "types/image_files.h"

#include "types/pixels/pixels.h"

enum { WIDTH = 43, HEIGHT = 19 };

/* `how` is ImageMagick's options and then its name for the format. */
static const char *convert(int width, int height, const char *how) {
    const char *folder = scratch_folder();
    const Image image = busy_image(width, height, true);
    const char *source = write_image(folder, "source.png", image, LT_FORMAT_PNG);
    UnloadImage(image);
    must(run("convert '%s' %s:'%s/made'", source, how, folder));
    return format("%s/made", folder);
}

/* Programs differ about the colour of a pixel that cannot be seen. */
static void blank_the_invisible(Image image) {
    Color *colors = image.data;
    for (int i = 0; i < image.width * image.height; i++) {
        if (colors[i].a == 0) colors[i] = BLANK;
    }
}

static void expect_same_pixels(int width, int height, const char *how, int tolerance) {
    const char *path = convert(width, height, how);
    must(run("convert '%s%s' -depth 8 'rgba:%s.raw'", strstr(how, "tga") ? "tga:" : "", path, path));
    const LtBytes raw = read_file(format("%s.raw", path));
    const Image expected = {(void *)raw.data, width, height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    LtPixels pixels;
    LtError error;
    if (lt_pixels_decode(read_file(path), LT_PIXELS_RGBA8, NULL, NULL, &pixels, &error) != LT_OK) {
        if (strstr(error.cause, "raylib was built without")) return;
        fail_msg("%s: %s", how, error.cause);
    }
    assert_null(pixels.flaw);
    blank_the_invisible(expected);
    blank_the_invisible(pixels.image);
    const int difference = image_difference(pixels.image, expected);
    if (difference > tolerance) fail_msg("%s differs by %d", how, difference);
    lt_pixels_free(&pixels);
}

TEST(each_kind_of_file_gives_imagemagicks_pixels) {
    static const struct {
        const char *how;
        int tolerance;
    } kinds[] = {
        {"bmp"},
        {"-alpha off bmp2"},
        {"-alpha off bmp3"},
        {"-alpha off -colors 200 bmp2"},
        {"-alpha off -colors 200 -compress none bmp3"},
        {"-alpha off -colors 200 -compress rle bmp3"},
        {"-alpha off -colors 16 bmp3"},
        {"-alpha off -monochrome bmp3"},
        {"-alpha off -define bmp:subtype=RGB565 bmp", 1},
        {"gif"},
        {"-interlace line gif"},
        {"-alpha off -monochrome gif87"},
        {"-alpha off pbm"},
        {"-alpha off -compress none pbm"},
        {"-alpha off -depth 4 pgm"},
        {"-alpha off -compress none pgm"},
        {"-alpha off ppm"},
        {"-alpha off -blur 2 -depth 16 ppm", 1},
        {"-alpha off -compress none -depth 10 ppm", 1},
        {"-orient top-left -compress rle tga"},
        {"-alpha off -compress rle psd"},
        {"-alpha off -interlace plane -sampling-factor 1x1 jpeg", 3},
        {"-define dds:compression=none dds"},
        {"-define dds:compression=dxt5 dds", 1},
    };
    for (size_t i = 0; i < LT_COUNT(kinds); i++) expect_same_pixels(WIDTH, HEIGHT, kinds[i].how, kinds[i].tolerance);
    expect_same_pixels(160, 120, "-alpha off -seed 1 +noise random gif", 0); /* fills the dictionary */
    for (int height = 1; height <= 5; height++) expect_same_pixels(3, height, "-interlace line gif", 0);
}

TEST(a_cut_file_never_gives_a_wrong_picture) {
    assert_in_range(count_cuts_that_load(read_file(convert(20, 9, "-interlace line gif"))), 2, 4);
    assert_in_range(count_cuts_that_load(read_file(convert(20, 9, "-alpha off -colors 99 -compress rle bmp3"))), 2, 4);
    const Image image = busy_image(1, 1, false);
    const bool has_jpeg = encode_image(image, LT_FORMAT_JPEG).data != NULL;
    UnloadImage(image);
    if (!has_jpeg) skip();
    assert_in_range(count_cuts_that_load(read_file(convert(40, 20, "-interlace plane jpeg"))), 2, 3);
    const char *path = convert(40, 40, "-alpha off ppm");
    must(run("cjpeg -restart 1 -outfile '%s.jpg' '%s'", path, path));
    assert_in_range(count_cuts_that_load(read_file(format("%s.jpg", path))), 2, 3);
}

int main(void) {
    SetTraceLogLevel(LOG_ERROR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_file_gives_imagemagicks_pixels),
        cmocka_unit_test(a_cut_file_never_gives_a_wrong_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
