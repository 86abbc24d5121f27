/* Image files from bytes to pixels, with no store and no GL. */
#include "types/image_files.h"

#include "formats/deflate.h"
#include "types/pixels/by_raylib.h"

static const LtFormat every_format[] = {
    LT_FORMAT_PNG, LT_FORMAT_JPEG, LT_FORMAT_BMP, LT_FORMAT_GIF, LT_FORMAT_TGA, LT_FORMAT_QOI,          LT_FORMAT_PSD,
    LT_FORMAT_HDR, LT_FORMAT_PNM,  LT_FORMAT_DDS, LT_FORMAT_KTX, LT_FORMAT_PVR, LT_FORMAT_COOKED_PIXELS};

static LtError error;

static LtStatus verdict_on(LtBytes file, const LtLimits *limits) {
    LtPixels pixels;
    const LtStatus status = lt_pixels_decode(file, LT_PIXELS_NATIVE, NULL, limits, &pixels, &error);
    assert_true((status == LT_OK) == (pixels.image.data != NULL));
    lt_pixels_free(&pixels);
    return status;
}

static LtPixels decode(LtBytes file) {
    LtPixels pixels;
    if (lt_pixels_decode(file, LT_PIXELS_RGBA8, NULL, NULL, &pixels, &error) != LT_OK) fail_msg("%s", error.cause);
    return pixels;
}

static bool raylib_decodes(LtBytes file, LtFormat format) {
    const Image image = LoadImageFromMemory(lt_sniff_extension(format), file.data, (int)file.size);
    UnloadImage(image);
    return image.data != NULL;
}

#define BYTES(text) ((LtBytes){(const unsigned char *)(text), sizeof(text) - 1})

TEST(files_are_told_by_their_content) {
    const struct {
        LtBytes file;
        LtFormat format;
    } cases[] = {
        {BYTES(""), LT_FORMAT_EMPTY},
        {BYTES("\0\0\0\0\0\0"), LT_FORMAT_ZEROS},
        {BYTES("\xEF\xBB\xBF\n <!DOCTYPE HTML><p>"), LT_FORMAT_HTML},
        {BYTES("<?xml version='1.0'?>\n<!-- made -->\n<svg/>"), LT_FORMAT_SVG},
        {BYTES("<?xml version='1.0'?><font/>"), LT_FORMAT_TEXT},
        {BYTES("BMW cars, and other words"), LT_FORMAT_TEXT},
        {BYTES("\xFF\xFEv\0 \0001\0"), LT_FORMAT_TEXT},
        {BYTES("v\0 \0001\0\n\0"), LT_FORMAT_TEXT},
        {BYTES("RIFF\1\0\0\0WAVEfmt "), LT_FORMAT_WAV},
        {BYTES("OggS\0\2....................\1\x13OpusHead"), LT_FORMAT_OPUS},
        {BYTES("OggS\0\2....................\1\x1E\1vorbis"), LT_FORMAT_VORBIS},
        {BYTES("\xFF\xFB\x90\1"), LT_FORMAT_MP3},
        {BYTES("ID3\3\0\0\0\0\0\1.\xFF\xF1\x50\x80"), LT_FORMAT_AAC},
        {BYTES("ID3\3\0\0\0\0\0\1.fLaC"), LT_FORMAT_FLAC},
        {BYTES("\0\1\0\0\0\x12\1\0"), LT_FORMAT_TTF},
        {BYTES("wOF2\0\1"), LT_FORMAT_WOFF2},
        {BYTES("glTF\2\0\0\0"), LT_FORMAT_GLB},
        {BYTES("PK\3\4"), LT_FORMAT_ZIP},
        {BYTES("\1\2\3\4"), LT_FORMAT_UNKNOWN},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        assert_string_equal(lt_sniff_name(lt_sniff(cases[i].file)), lt_sniff_name(cases[i].format));
    }
    for (LtFormat kind = 0; kind < LT_FORMAT_COUNT; kind++) {
        assert_int_not_equal(lt_sniff_refuse(kind, LT_MEDIUM_FONT, &error), LT_OK);
        assert_lacks(error.cause, "(null)");
    }
}

TEST(a_file_that_is_no_image_is_named_with_the_way_out) {
    assert_int_equal(verdict_on(BYTES("version https://git-lfs.github.com/spec/v1\n"), NULL), LT_BAD_DATA);
    assert_string_equal(error.cause, "this is a Git LFS pointer, not an image; run 'git lfs pull'");
    assert_int_equal(verdict_on(BYTES("II*\0\10\0\0\0"), NULL), LT_UNSUPPORTED);
    assert_string_equal(error.cause, "this is a TIFF image, which is not supported; save it as PNG");
    assert_int_equal(verdict_on(BYTES(""), NULL), LT_BAD_DATA);
    assert_contains(error.cause, "empty");
    assert_int_equal(verdict_on(BYTES("<html>"), NULL), LT_BAD_DATA);
    assert_contains(error.cause, "HTML");
    assert_int_equal(verdict_on(BYTES("\x89PNG\n\x1A\n\0\0\0"), NULL), LT_BAD_DATA);
    assert_contains(error.cause, "line ends");
}

TEST(each_format_gives_its_pixels_or_says_that_raylib_lacks_it) {
    Image image = busy_image(37, 21, false), greys = ImageCopy(image);
    for (Color *pixel = greys.data; pixel < (Color *)greys.data + 37 * 21; pixel++) pixel->g = pixel->b = pixel->r /= 2;
    for (size_t i = 0; i < LT_COUNT(every_format); i++) {
        const LtFormat kind = every_format[i];
        const LtBytes file = encode_image(image, kind);
        if (!file.data) continue;
        assert_int_equal(lt_sniff(file), kind);
        if (lt_pixels_sample(kind).data && !raylib_decodes(file, kind)) {
            assert_int_equal(verdict_on(file, NULL), LT_UNSUPPORTED);
            assert_contains(error.cause, "this raylib was built without that format");
            assert_contains(error.cause, "-DSUPPORT_FILEFORMAT_");
            continue;
        }
        LtPixels pixels = decode(file);
        const int tolerance = kind == LT_FORMAT_JPEG ? 20 : kind == LT_FORMAT_HDR;
        assert_in_range(image_difference(pixels.image, kind == LT_FORMAT_GIF ? greys : image), 0, tolerance);
        lt_pixels_free(&pixels);
        if (lt_pixels_sample(kind).data) assert_int_equal(verdict_on(lt_pixels_sample(kind), NULL), LT_OK);
    }
    UnloadImage(image);
    UnloadImage(greys);
}

/* The file must give these pixels. Returns its warning, or "". */
static const char *flaw_of(LtBytes file, Image expected) {
    LtPixels pixels = decode(file);
    assert_int_equal(image_difference(pixels.image, expected), 0);
    const char *flaw = pixels.flaw ? pixels.flaw : "";
    lt_pixels_free(&pixels);
    return flaw;
}

TEST(a_cut_file_loads_with_a_warning_if_its_pixels_are_all_there_and_is_refused_if_not) {
    /* What follows the pixels: in a PNG two checksums and IEND; in a GIF an end code in its block, a zero and a `;`. */
    static const size_t ends[LT_FORMAT_COUNT] = {
        [LT_FORMAT_PNG] = 20, [LT_FORMAT_JPEG] = 2, [LT_FORMAT_GIF] = 4, [LT_FORMAT_QOI] = 8};
    const Image image = busy_image(12, 5, false);
    for (size_t i = 0; i < LT_COUNT(every_format); i++) {
        const LtBytes file = encode_image(image, every_format[i]);
        if (!file.data || verdict_on(file, NULL) == LT_UNSUPPORTED) continue;
        const size_t end = ends[every_format[i]];
        /* The last byte of a JPEG's data may be nothing but padding. */
        assert_in_range(count_cuts_that_load(file), end, end + (every_format[i] == LT_FORMAT_JPEG));
        LtPixels whole = decode(file);
        assert_null(whole.flaw);
        for (size_t lost = 1; lost <= end; lost++) {
            assert_contains(flaw_of((LtBytes){file.data, file.size - lost}, whole.image), "save it again");
        }
        lt_pixels_free(&whole);
    }
    assert_int_equal(count_cuts_that_load(dds_of_blocks("DXT5", 16, 8, 5)), 32 + 3 * 16);
    assert_int_equal(verdict_on((LtBytes){pkm_of_blocks(8, 8).data, 47}, NULL), LT_BAD_DATA);
    assert_int_equal(verdict_on((LtBytes){astc_of_blocks(8, 8).data, 79}, NULL), LT_BAD_DATA);
    UnloadImage(image);
}

TEST(a_jpeg_whose_second_half_is_zeros_is_refused) {
    const Image image = busy_image(64, 64, false);
    const LtBytes jpeg = encode_image(image, LT_FORMAT_JPEG);
    UnloadImage(image);
    if (!jpeg.data) skip();
    require(jpeg.data);
    memset((unsigned char *)jpeg.data + jpeg.size - 100, 0, 100);
    assert_int_equal(verdict_on(jpeg, NULL), LT_BAD_DATA);
}

static void *never_allocate(size_t size, void *user) {
    (void)user;
    fail_msg("%d bytes were asked for", (int)size);
    return NULL;
}

TEST(an_image_past_a_limit_is_refused_before_memory_is_taken) {
    const Image image = busy_image(40, 10, false);
    const LtAllocator allocator = {.allocate = never_allocate};
    for (size_t i = 0; i < LT_COUNT(every_format); i++) {
        const LtBytes file = encode_image(image, every_format[i]);
        if (!file.data) continue;
        LtPixels pixels;
        assert_int_equal(
            lt_pixels_decode(file, LT_PIXELS_RGBA8, &allocator, &(LtLimits){.image_side = 39}, &pixels, &error),
            LT_TOO_LARGE);
        assert_contains(error.cause, "40 x 10");
        assert_contains(error.cause, "limits.image_side");
        assert_int_equal(verdict_on(file, &(LtLimits){.image_pixels = 399}), LT_TOO_LARGE);
        assert_int_not_equal(verdict_on(file, &(LtLimits){.image_side = 40, .image_pixels = 400}), LT_TOO_LARGE);
    }
    UnloadImage(image);
}

TEST(a_changed_byte_never_changes_a_png_or_a_cooked_image_in_silence) {
    const Image image = busy_image(9, 9, true);
    const LtBytes png = encode_image(image, LT_FORMAT_PNG), cooked = encode_image(image, LT_FORMAT_COOKED_PIXELS);
    for (unsigned char *byte = (unsigned char *)cooked.data; byte < cooked.data + cooked.size; byte++) {
        *byte ^= 0x20;
        assert_int_equal(verdict_on(cooked, NULL), LT_BAD_DATA);
        *byte ^= 0x20;
    }
    for (unsigned char *byte = (unsigned char *)png.data; byte < png.data + png.size; byte++) {
        *byte ^= 0x20;
        const bool is_last_checksum = byte >= png.data + png.size - 4;
        if (verdict_on(png, NULL) == LT_OK) assert_true(*flaw_of(png, image) || is_last_checksum);
        *byte ^= 0x20;
    }
    UnloadImage(image);
}

TEST(a_png_loads_with_one_of_its_two_checksums_wrong_but_not_with_both) {
    enum { DATA_CHUNK_NAME = 37, AFTER_DATA = 16 };
    assert_int_equal(lt_crc32(lt_crc32(0, "1234", 4), "56789", 5), 0xCBF43926);
    const Image image = busy_image(9, 9, true);
    const LtBytes file = encode_image(image, LT_FORMAT_PNG);
    unsigned char *crc_bytes = (unsigned char *)file.data + file.size - AFTER_DATA;
    crc_bytes[0] ^= 1;
    assert_contains(flaw_of(file, image), "wrong checksum");
    crc_bytes[-1] ^= 1;
    assert_int_equal(verdict_on(file, NULL), LT_BAD_DATA);
    assert_contains(error.cause, "the compressed data is damaged");
    const uint32_t crc = lt_crc32(0, file.data + DATA_CHUNK_NAME, file.size - AFTER_DATA - DATA_CHUNK_NAME);
    for (int i = 0; i < 4; i++) crc_bytes[i] = (unsigned char)(crc >> (24 - 8 * i));
    assert_contains(flaw_of(file, image), "wrong checksum");
    UnloadImage(image);
}

TEST(a_pngs_data_may_have_other_chunks_among_it_and_zeros_after_it) {
    enum { FIRST_CHUNKS = 33, DATA = 41, AFTER_DATA = 16 };
    const Image image = busy_image(9, 9, true);
    const LtBytes clean = encode_image(image, LT_FORMAT_PNG);
    LtBuffer file = {0};
    lt_buffer_append(&file, clean.data, FIRST_CHUNKS);
    append_png_chunk(&file, "IDAT", (LtBytes){clean.data + DATA, 10});
    append_png_chunk(&file, "tEXt", BYTES("Title\0A"));
    append_png_chunk(&file, "IDAT", (LtBytes){clean.data + DATA + 10, clean.size - DATA - 10 - AFTER_DATA});
    for (int i = 0; i < 5; i++) lt_buffer_append_le(&file, 0, 8);
    assert_contains(flaw_of(keep_bytes(&file), image), "its end is missing");
    UnloadImage(image);
}

#define IMAGE(width, height, ...) ((Image){(Color[]){__VA_ARGS__}, width, height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8})

TEST(a_gif_is_transparent_around_its_frame_and_grows_to_hold_it) {
    const Color one = {1, 2, 3, 255};
#define GIF(width) BYTES("GIF89a" width "\0\1\0\x80\1\0\1\2\3\0\xFF\0,\1\0\0\0\1\0\1\0\0\2\2D\1\0;")
    assert_string_equal(flaw_of(GIF("\3"), IMAGE(3, 1, BLANK, one, BLANK)), "");
    assert_contains(flaw_of(GIF("\1"), IMAGE(2, 1, BLANK, one)), "larger than its canvas");
}

/* A BMP of 3 x 2, with `words` after the usual 40 bytes of its header. */
static LtBytes bmp_of(unsigned header_size, unsigned bits, unsigned coding, LtBytes words, LtBytes pixels) {
    const uint32_t fields[] = {0, 0, 54 + (uint32_t)words.size, header_size, 3, 2, 1 | bits << 16, coding, 0, 0, 0,
                               0, 0};
    LtBuffer file = {0};
    lt_buffer_append_string(&file, "BM");
    for (size_t i = 0; i < LT_COUNT(fields); i++) lt_buffer_append_le(&file, fields[i], 4);
    lt_buffer_append(&file, words.data, words.size);
    lt_buffer_append(&file, pixels.data, pixels.size);
    return keep_bytes(&file);
}

TEST(a_bmp_may_have_any_header_and_run_length_coding) {
    const Color r = {255, 0, 0, 255}, b = {0, 0, 255, 255}, clear = {255, 0, 0, 0};
    const Image image = IMAGE(3, 2, r, b, r, b, b, r);
    const LtBytes palette = BYTES("\0\0\xFF\0\xFF\0\0\0"), masks = BYTES("\0\xF\0\0\xF0\0\0\0\xF\0\0\0\0\xF0\0\0");
    const LtBytes words = BYTES("\xF\xF0\xF\xF0\0\xFF\0\0\0\xF\xF\xF0\0\xFF");
    assert_string_equal(flaw_of(bmp_of(56, 16, 3, masks, words), IMAGE(3, 2, clear, b, r, b, b, r)), "");
    assert_string_equal(flaw_of(bmp_of(52, 16, 3, (LtBytes){masks.data, 12}, words), image), "");
    assert_string_equal(flaw_of(bmp_of(40, 16, 3, (LtBytes){masks.data, 12}, words), image), "");
    assert_string_equal(flaw_of(bmp_of(40, 2, 0, palette, BYTES("\x50\0\0\0\x10")), image), "");
    assert_string_equal(flaw_of(bmp_of(40, 4, 2, palette, BYTES("\0\3\x11\0\0\0\3\1\0\1")), image), "");
    assert_string_equal(flaw_of(bmp_of(40, 8, 1, palette, BYTES("\2\1\0\0\0\2\1\0\1\1\0\1")), image), "");
    const LtBytes endless = bmp_of(40, 4, 2, palette, BYTES("\2\x11\0\0\3\1"));
    assert_contains(flaw_of(endless, image), "its end is missing");
    assert_int_equal(count_cuts_that_load(endless), 0);
    const LtBytes no_alpha = BYTES("\xFF\0\0\0\xFF\0\0\0\0\0\xFF\0\0\0\xFF\0\xFF\0\0\0\0\0\xFF\0");
    assert_string_equal(flaw_of(bmp_of(40, 32, 0, BYTES(""), no_alpha), image), "");
    assert_int_equal(verdict_on(bmp_of(40, 0, 5, BYTES(""), no_alpha), NULL), LT_UNSUPPORTED);
}

TEST(a_jpeg_is_turned_as_its_exif_says) {
    const Image image = busy_image(24, 16, false);
    const LtBytes jpeg = encode_image(image, LT_FORMAT_JPEG);
    UnloadImage(image);
    if (!jpeg.data) skip();
    LtPixels stored = decode(jpeg);
    for (int orientation = 1; orientation <= 8; orientation++) {
        static const int clockwise_turns[] = {0, 0, 0, 2, 2, 3, 1, 1, 3};
        Image expected = ImageCopy(stored.image);
        if (orientation == 2 || orientation == 4 || orientation == 5 || orientation == 7)
            ImageFlipHorizontal(&expected);
        for (int i = 0; i < clockwise_turns[orientation]; i++) ImageRotateCW(&expected);
        LtPixels turned = decode(with_exif_orientation(jpeg, orientation, orientation % 2));
        assert_int_equal(image_difference(turned.image, expected), 0);
        lt_pixels_free(&turned);
        UnloadImage(expected);
    }
    lt_pixels_free(&stored);
}

TEST(a_variant_that_raylib_cannot_decode_is_named) {
    assert_int_equal(verdict_on(BYTES("\xFF\xD8\xFF\xC9\0\x08\x08\0\1\0\1\1\xFF\xD9"), NULL), LT_UNSUPPORTED);
    assert_contains(error.cause, "arithmetic");
    assert_int_equal(verdict_on(dds_of_blocks("ATI2", 4, 4, 1), NULL), LT_UNSUPPORTED);
    assert_contains(error.cause, "the DDS image uses a pixel format other than");
    assert_int_equal(verdict_on(BYTES("\x89PNG\r\n\x1A\n\0\0\0\4CgBI........"), NULL), LT_UNSUPPORTED);
    assert_contains(error.cause, "CgBI form, which is not supported; save it as an ordinary PNG");
    LtPixels pixels;
    assert_int_equal(lt_pixels_decode(pkm_of_blocks(4, 4), LT_PIXELS_RGBA8, NULL, NULL, &pixels, &error),
                     LT_UNSUPPORTED);
    assert_contains(error.cause, "ETC2 blocks");
}

static Color last_mipmap(Color *pixels, size_t width, size_t height, LtColorSpace space) {
    Color mipmaps[64];
    LtMipmapper mipmapper = {&pixels->r, &mipmaps->r, width, height, space};
    while (!lt_mipmapper_step(&mipmapper)) continue;
    return mipmaps[lt_mipmaps_size(width, height) / 4 - 1];
}

TEST(mipmaps_mix_light_and_leave_no_dark_fringe) {
    const LtColorSpace plain = {0};
    const Color red = {255, 0, 0, 255};
    assert_color(last_mipmap((Color[]){red, BLANK, BLANK, red}, 2, 2, plain), ((Color){255, 0, 0, 128}));
    assert_color(last_mipmap((Color[]){red, {9, 9, 9, 0}, BLANK, red}, 2, 2, (LtColorSpace){.premultiplied = true}),
                 ((Color){128, 0, 0, 128}));
    assert_color(last_mipmap((Color[]){WHITE, BLACK, BLACK, WHITE}, 2, 2, plain), ((Color){128, 128, 128, 255}));
    assert_color(last_mipmap((Color[]){WHITE, BLACK}, 1, 2, (LtColorSpace){.srgb = true}),
                 ((Color){188, 188, 188, 255}));
    /* An odd side loses no pixel. */
    assert_color(last_mipmap((Color[]){BLACK, BLACK, WHITE}, 3, 1, plain), ((Color){85, 85, 85, 255}));
    for (int value = 0; value < 256; value++) {
        Color flat[7 * 5];
        for (size_t i = 0; i < LT_COUNT(flat); i++) flat[i] = (Color){value, 255 - value, 1, value};
        assert_color(last_mipmap(flat, 7, 5, (LtColorSpace){.srgb = true}), flat[0]);
    }
}

TEST(a_cooked_image_becomes_a_png_with_the_same_pixels) {
    const Image image = busy_image(300, 500, true);
    LtBuffer png = {0};
    assert_int_equal(lt_cooked_pixels_to_png(encode_image(image, LT_FORMAT_COOKED_PIXELS), NULL, &png, &error), LT_OK);
    const Image back = LoadImageFromMemory(".png", png.data, (int)png.size);
    assert_int_equal(image_difference(back, image), 0);
    UnloadImage(back);
    UnloadImage(image);
    lt_buffer_free(&png);
}

int main(void) {
    SetTraceLogLevel(LOG_ERROR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_told_by_their_content),
        cmocka_unit_test(a_file_that_is_no_image_is_named_with_the_way_out),
        cmocka_unit_test(each_format_gives_its_pixels_or_says_that_raylib_lacks_it),
        cmocka_unit_test(a_cut_file_loads_with_a_warning_if_its_pixels_are_all_there_and_is_refused_if_not),
        cmocka_unit_test(a_jpeg_whose_second_half_is_zeros_is_refused),
        cmocka_unit_test(an_image_past_a_limit_is_refused_before_memory_is_taken),
        cmocka_unit_test(a_changed_byte_never_changes_a_png_or_a_cooked_image_in_silence),
        cmocka_unit_test(a_png_loads_with_one_of_its_two_checksums_wrong_but_not_with_both),
        cmocka_unit_test(a_pngs_data_may_have_other_chunks_among_it_and_zeros_after_it),
        cmocka_unit_test(a_gif_is_transparent_around_its_frame_and_grows_to_hold_it),
        cmocka_unit_test(a_bmp_may_have_any_header_and_run_length_coding),
        cmocka_unit_test(a_jpeg_is_turned_as_its_exif_says),
        cmocka_unit_test(a_variant_that_raylib_cannot_decode_is_named),
        cmocka_unit_test(mipmaps_mix_light_and_leave_no_dark_fringe),
        cmocka_unit_test(a_cooked_image_becomes_a_png_with_the_same_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
