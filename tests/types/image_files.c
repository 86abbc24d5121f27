#include "types/image_files.h"

#include "base/hash.h"
#include "formats/deflate.h"
#include "support/random.h"
#include "types/pixels/parse/cooked_pixels.h"
#include "types/pixels/parse/png.h"
#include "types/pixels/pixels.h"
#include "types/pixels/tool/cooked_writer.h"
#include "types/pixels/tool/webp_encode.h"

#include <math.h>

static const char *workshop(void) {
    static const char *folder;
    if (!folder) folder = scratch_folder();
    return folder;
}

static void append_zeros(LtBuffer *file, size_t count) {
    for (size_t i = 0; i < count; i++) lt_buffer_append_le(file, 0, 1);
}

static void append_words(LtBuffer *file, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) lt_buffer_append_le(file, words[i], 4);
}

#define APPEND_WORDS(file, ...) \
    append_words(file, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4)

Image busy_image(int width, int height, bool translucent) {
    Image image = GenImageColor(width, height, BLANK);
    Color *pixel = image.data;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            *pixel++ = (Color){x * 255 / width, y * 255 / height, x + 2 * y, translucent ? x * 7 + y * 13 : 255};
        }
    }
    return image;
}

/* Each pixel is a code of its own, and the dictionary is cleared before the codes outgrow a byte. */
static void write_gif(Image image, LtBuffer *file) {
    enum { CLEAR = 128, END = 129 };
    const uint32_t size = (uint32_t)(image.width | image.height << 16);
    lt_buffer_append_string(file, "GIF89a");
    APPEND_WORDS(file, size);
    lt_buffer_append_le(file, 0x86, 3);
    for (unsigned grey = 0; grey < 128; grey++) lt_buffer_append_le(file, grey * 0x010101, 3);
    lt_buffer_append_string(file, ",");
    APPEND_WORDS(file, 0, size);
    lt_buffer_append_be(file, 7, 2);
    for (int i = 0; i < image.width * image.height; i++) {
        lt_buffer_append(file, (const unsigned char[]){2, CLEAR, ((const Color *)image.data)[i].r / 2}, 3);
    }
    lt_buffer_append(file, (const unsigned char[]){1, END, 0, ';'}, 4);
}

static void write_psd(Image image, LtBuffer *file) {
    lt_buffer_append(file, "8BPS\0\1\0\0\0\0\0\0\0\3", 14);
    lt_buffer_append_be(file, (uint64_t)image.height << 32 | (uint64_t)image.width, 8);
    lt_buffer_append_be(file, 0x00080003, 4);
    append_zeros(file, 14);
    for (int i = 0, count = image.width * image.height; i < 3 * count; i++) {
        lt_buffer_append(file, (const char *)image.data + 4 * (i % count) + i / count, 1);
    }
}

static void write_hdr(Image image, LtBuffer *file) {
    lt_buffer_printf(file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", image.height, image.width);
    for (int y = 0; y < image.height; y++) {
        lt_buffer_append_be(file, 0x02020000U | (unsigned)image.width, 4);
        for (int i = 0; i < 4 * image.width; i++) {
            const int x = i % image.width, channel = i / image.width;
            const unsigned char *pixel = (const unsigned char *)image.data + 4 * (y * image.width + x);
            lt_buffer_append(file, (const unsigned char[]){1, channel == 3 ? 128 : pixel[channel]}, 2);
        }
    }
}

static void write_dds_header(LtBuffer *file, int width, int height, int levels, const char *code) {
    lt_buffer_append_string(file, "DDS ");
    APPEND_WORDS(file, 124, 0x21007, height, width, 0, 0, levels);
    append_zeros(file, 44);
    APPEND_WORDS(file, 32, code ? 0x5 : 0x41);
    lt_buffer_append(file, code ? code : "\0\0\0", 4);
    APPEND_WORDS(file, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000, 0x1000, 0, 0, 0, 0);
}

static void write_plainly(Image image, LtFormat format, LtBuffer *file) {
    const int count = image.width * image.height;
    if (format == LT_FORMAT_PNM) lt_buffer_printf(file, "P6\n# note\n%d %d\n255\n", image.width, image.height);
    if (format == LT_FORMAT_DDS) write_dds_header(file, image.width, image.height, 1, NULL);
    if (format == LT_FORMAT_PVR) {
        APPEND_WORDS(file, 0x03525650, 0, 0x61626772, 0x08080808, 0, 0, image.height, image.width, 1, 1, 1, 1, 0);
    }
    if (format == LT_FORMAT_KTX) {
        lt_buffer_append_string(file, "\xABKTX 11\xBB\r\n\x1A\n");
        APPEND_WORDS(file, 0x04030201, 0x1401, 1, 0x1908, 0x8058, 0x1908, image.width, image.height, 0, 0, 1, 1, 0);
        APPEND_WORDS(file, 4 * count);
    }
    for (int i = 0; i < count; i++) lt_buffer_append(file, (Color *)image.data + i, format == LT_FORMAT_PNM ? 3 : 4);
}

static LtBytes export_with_raylib(Image image, LtFormat kind) {
    const char *path = format("%s/exported%s", workshop(), lt_sniff_extension(kind));
    return ExportImage(image, path) ? read_file(path) : (LtBytes){0};
}

Image painted_image(int width, int height, bool translucent) {
    const Image image = GenImageColor(width, height, BLANK);
    uint64_t seed = (uint64_t)width;
    for (int i = 0; i < width * height; i++) {
        const int x = i % width, y = i / width, grain = random_below(&seed, 5);
        const float rim = hypotf((float)x / (float)width - 0.5F, (float)y / (float)height - 0.5F);
        const float alpha = translucent ? fminf(fmaxf((0.46F - rim) * 2000, 0), 255) : 255;
        ((Color *)image.data)[i] =
            (Color){(unsigned char)(150 + 60 * sinf((float)x / 23) + (float)grain),
                    (unsigned char)(110 + 50 * sinf((float)(x + y) / 31) + (float)grain),
                    (unsigned char)(70 + 40 * cosf((float)y / 19) + (float)grain), (unsigned char)alpha};
    }
    return image;
}

LtBytes tiny_jpeg(void) {
    static const char file[] = "\377\330\377\333\0C\0@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
                               "@\377\300\0\13\10\0\1\0\1\1\1\21\0\377\304\0\24\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                               "\377\304\0\24\20\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\377\332\0\10\1\1\0\0?\0?\377\331";
    return (LtBytes){(const unsigned char *)file, sizeof file - 1};
}

LtBytes encode_image(Image image, LtFormat format) {
    const size_t width = (size_t)image.width, height = (size_t)image.height;
    LtBuffer file = {0};
    LtError error;
    switch (format) {
    case LT_FORMAT_JPEG:
    case LT_FORMAT_BMP:
    case LT_FORMAT_TGA:
    case LT_FORMAT_QOI: return export_with_raylib(image, format);
    case LT_FORMAT_PNG: require(lt_png_write(image.data, width, height, true, &file, &error) == LT_OK); break;
    case LT_FORMAT_COOKED_PIXELS:
        require(lt_cooked_pixels_write((LtPicture){image.data, width, height}, (LtPixelCoding){0}, &file, &error) ==
                LT_OK);
        break;
    case LT_FORMAT_WEBP:
        require(lt_webp_encode((LtPicture){image.data, width, height}, 0, &file, &error) == LT_OK);
        break;
    case LT_FORMAT_GIF: write_gif(image, &file); break;
    case LT_FORMAT_PSD: write_psd(image, &file); break;
    case LT_FORMAT_HDR: write_hdr(image, &file); break;
    default: write_plainly(image, format, &file);
    }
    return keep_bytes(&file);
}

static void append_blocks(LtBuffer *file, int width, int height, int block_size) {
    for (int i = (width + 3) / 4 * ((height + 3) / 4) * block_size / 8; i > 0; i--) {
        lt_buffer_append_le(file, lt_hash_mix(file->size, 1), 8);
    }
}

LtBytes dds_of_blocks(const char *code, int width, int height, int levels) {
    LtBuffer file = {0};
    write_dds_header(&file, width, height, levels, code);
    for (int i = 0; i < levels; i++) {
        append_blocks(&file, LT_MAX(width >> i, 1), LT_MAX(height >> i, 1), code[3] == '1' ? 8 : 16);
    }
    return keep_bytes(&file);
}

LtBytes pkm_of_blocks(int width, int height) {
    LtBuffer file = {0};
    lt_buffer_append(&file, "PKM 20\0\1", 8);
    for (int i = 0; i < 2; i++) lt_buffer_append_be(&file, (uint32_t)(width << 16 | height), 4);
    append_blocks(&file, width, height, 8);
    return keep_bytes(&file);
}

LtBytes astc_of_blocks(int width, int height) {
    LtBuffer file = {0};
    lt_buffer_append_string(&file, "\x13\xAB\xA1\x5C\4\4\1");
    lt_buffer_append_le(&file, (uint64_t)width | (uint64_t)height << 24, 6);
    lt_buffer_append_le(&file, 1, 3);
    append_blocks(&file, width, height, 16);
    return keep_bytes(&file);
}

LtBytes with_exif_orientation(LtBytes jpeg, int orientation, bool little_endian) {
    /* Each number with its size: the TIFF header, and a directory with the image's width and then its orientation. */
    const unsigned fields[][2] = {{42, 2}, {8, 4},     {2, 2}, {0x100, 2}, {4, 2},           {1, 4},
                                  {3, 4},  {0x112, 2}, {3, 2}, {1, 4},     {orientation, 2}, {0, 6}};
    LtBuffer file = {0};
    lt_buffer_append(&file, "\xFF\xD8\xFF\xE1\0\56Exif\0", 12);
    lt_buffer_append_string(&file, little_endian ? "II" : "MM");
    for (size_t i = 0; i < LT_COUNT(fields); i++) {
        (little_endian ? lt_buffer_append_le : lt_buffer_append_be)(&file, fields[i][0], fields[i][1]);
    }
    lt_buffer_append(&file, jpeg.data + 2, jpeg.size - 2);
    return keep_bytes(&file);
}

size_t count_cuts_that_load(LtBytes file) {
    enum { LONGEST_SIGNATURE = 18 };
    LtPixels whole, cut;
    LtError error;
    require(lt_pixels_decode(file, LT_PIXELS_RGBA8, NULL, NULL, &whole, &error) == LT_OK);
    size_t count = 0;
    for (size_t size = 0; size < file.size; size++) {
        const LtStatus status = lt_pixels_decode((LtBytes){file.data, size}, LT_PIXELS_RGBA8, NULL, NULL, &cut, &error);
        if (status == LT_OK) {
            if (image_difference(cut.image, whole.image) != 0) fail_msg("%zu bytes give a wrong picture", size);
            count++;
        } else {
            assert_int_equal(status, LT_BAD_DATA);
            if (size >= LONGEST_SIGNATURE) assert_contains(error.cause, "cut short, so pixels are missing");
        }
        lt_pixels_free(&cut);
    }
    lt_pixels_free(&whole);
    return count;
}

void fuzz_raster(LtRasterDecoder *decode, LtBytes input) {
    const LtLimits limits = {.image_pixels = 1 << 16};
    LtRaster raster = {.limits = &limits};
    LtError error;
    if (decode(input, &raster, &error) == LT_OK) {
        require(raster.pixels && raster.width * raster.height >= 1 &&
                raster.width * raster.height <= limits.image_pixels);
    } else {
        require(strchr(error.cause, ';'));
    }
    lt_free(NULL, raster.pixels);
}

const char *write_image(const char *folder, const char *path, Image image, LtFormat format) {
    const LtBytes file = encode_image(image, format);
    return write_file(folder, path, file.data, file.size);
}

int image_difference(Image a, Image b) {
    require(a.data && b.data);
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    assert_int_equal(a.format, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    assert_int_equal(b.format, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    const size_t size = 4 * (size_t)a.width * (size_t)a.height;
    if (memcmp(a.data, b.data, size) == 0) return 0;
    int largest = 0;
    for (size_t i = 0; i < size; i++) {
        const int difference = abs(((const unsigned char *)a.data)[i] - ((const unsigned char *)b.data)[i]);
        largest = LT_MAX(largest, difference);
    }
    return largest;
}

int texture_difference(Texture2D texture, Image expected) {
    const Image held = LoadImageFromTexture(texture);
    const int difference = image_difference(held, expected);
    UnloadImage(held);
    return difference;
}

Image read_level(unsigned target, Texture texture, int level) {
    const Image image = GenImageColor(LT_MAX(texture.width >> level, 1), LT_MAX(texture.height >> level, 1), BLANK);
    GL("glGetTexImage", void, (unsigned, int, unsigned, unsigned, void *))(target, level, 0x1908, 0x1401, image.data);
    return image;
}

void append_png_chunk(LtBuffer *file, const char *name, LtBytes data) {
    lt_buffer_append_be(file, data.size, 4);
    lt_buffer_append_string(file, name);
    lt_buffer_append(file, data.data, data.size);
    lt_buffer_append_be(file, lt_crc32(0, file->data + file->size - data.size - 4, data.size + 4), 4);
}
