#include "types/pixels/pixels.h"

#include "types/pixels/by_raylib.h"
#include "types/pixels/parse/gpu_image.h"
#include "types/pixels/parse/png.h"

#include <string.h>

#define RGBA8 PIXELFORMAT_UNCOMPRESSED_R8G8B8A8
#define BEFORE_BLOCKS ((int)PIXELFORMAT_COMPRESSED_DXT1_RGB - (int)LT_BLOCKS_DXT1)

_Static_assert(BEFORE_BLOCKS + LT_BLOCKS_ASTC_8X8 == PIXELFORMAT_COMPRESSED_ASTC_8x8_RGBA, "raylib's order changed");

LtBlocks lt_blocks_of(int format) {
    const bool compressed = format > BEFORE_BLOCKS && format <= PIXELFORMAT_COMPRESSED_ASTC_8x8_RGBA;
    return compressed ? (LtBlocks)(format - BEFORE_BLOCKS) : LT_BLOCKS_NONE;
}

size_t lt_level_bytes(int format, int width, int height, int level) {
    const size_t across = lt_level_side((size_t)width, (size_t)level);
    const size_t down = lt_level_side((size_t)height, (size_t)level);
    const LtBlocks blocks = lt_blocks_of(format);
    return blocks ? lt_blocks_size(blocks, across, down) : across * down * (size_t)GetPixelDataSize(1, 1, format);
}

size_t lt_image_bytes(Image image) {
    size_t size = 0;
    for (int level = 0; level < LT_MIN(image.mipmaps, LT_MOST_LEVELS); level++) {
        size += lt_level_bytes(image.format, image.width, image.height, level);
    }
    return size;
}

unsigned char *lt_pixels_allocate(LtPixels *pixels, size_t width, size_t height, int format, size_t size) {
    unsigned char *data = lt_allocate(pixels->allocator, size);
    if (data) pixels->image = (Image){data, (int)width, (int)height, 1, format};
    return data;
}

void lt_pixels_free(LtPixels *pixels) {
    lt_free(pixels->allocator, pixels->image.data);
    *pixels = (LtPixels){0};
}

bool lt_pixels_checker(const LtAllocator *allocator, LtPixels *pixels) {
    enum { SIDE = 64, SQUARE = 8 };
    *pixels = (LtPixels){.allocator = allocator};
    Color *colors = (Color *)lt_pixels_allocate(pixels, SIDE, SIDE, RGBA8, sizeof(Color) * SIDE * SIDE);
    if (!colors) return false;
    for (int i = 0; i < SIDE * SIDE; i++) colors[i] = (i % SIDE / SQUARE + i / SIDE / SQUARE) % 2 ? BLACK : MAGENTA;
    return true;
}

static void clamp_floats(Image image, unsigned char *out) {
    const float *value = image.data;
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++) {
        for (int c = 0; c < 3; c++, value++) *out++ = (unsigned char)(*value > 0 ? LT_MIN(*value, 1) * 255 + 0.5F : 0);
        *out++ = 255;
    }
}

LtStatus lt_pixels_to_rgba8(LtPixels *pixels, LtError *error) {
    const Image image = pixels->image;
    const size_t width = (size_t)image.width, height = (size_t)image.height;
    const LtBlocks blocks = lt_blocks_of(image.format);
    if (image.format == RGBA8) return LT_OK;
    if (blocks && !lt_blocks_can_expand(blocks)) {
        return lt_fail(error, LT_UNSUPPORTED, "the image holds %s blocks, which only a GPU can read; save it as PNG",
                       lt_blocks_name(blocks));
    }
    unsigned char *out = lt_pixels_allocate(pixels, width, height, RGBA8, 4 * width * height);
    if (!out) return lt_fail_memory(error);
    if (blocks) {
        lt_blocks_expand(blocks, image.data, width, height, out);
    } else {
        clamp_floats(image, out);
    }
    lt_free(pixels->allocator, image.data);
    return LT_OK;
}

static LtStatus decode_png(LtBytes file, const LtLimits *limits, LtPixels *pixels, LtError *error) {
    LtPng png;
    LT_TRY(lt_png_open(file, limits, &png, error));
    unsigned char *out = lt_pixels_allocate(pixels, png.width, png.height, RGBA8, lt_png_room(&png));
    return out ? lt_png_decode(&png, out, pixels->allocator, error) : lt_fail_memory(error);
}

static LtStatus decode_cooked(LtBytes file, const LtLimits *limits, LtPixels *pixels, LtError *error) {
    LtCookedPixels cooked;
    LT_TRY(lt_cooked_pixels_open(file, file.size, limits, &cooked, error));
    const size_t width = cooked.width, height = cooked.height;
    unsigned char *out = lt_pixels_allocate(pixels, width, height, RGBA8, 4 * width * height);
    return out ? lt_cooked_pixels_read(&cooked, file, out, error) : lt_fail_memory(error);
}

static LtStatus decode_gpu_image(LtBytes file, LtFormat format, const LtLimits *limits, LtPixels *pixels,
                                 LtError *error) {
    LtGpuImage image;
    LT_TRY(lt_gpu_image_open(file, format, limits, &image, error));
    pixels->file_had_mipmaps = image.level_count > 1;
    if (image.blocks == LT_BLOCKS_NONE) {
        if (!lt_pixels_allocate(pixels, image.width, image.height, RGBA8, 4 * image.width * image.height)) {
            return lt_fail_memory(error);
        }
        lt_gpu_image_unpack(&image, pixels->image.data);
        return LT_OK;
    }
    size_t size = 0;
    for (size_t i = 0; i < image.level_count; i++) size += image.levels[i].size;
    unsigned char *out = lt_pixels_allocate(pixels, image.width, image.height, BEFORE_BLOCKS + (int)image.blocks, size);
    if (!out) return lt_fail_memory(error);
    pixels->image.mipmaps = (int)image.level_count;
    for (size_t i = 0; i < image.level_count; i++) {
        memcpy(out, image.levels[i].data, image.levels[i].size);
        out += image.levels[i].size;
    }
    return LT_OK;
}

static LtStatus decode_natively(LtBytes file, const LtLimits *limits, LtPixels *pixels, LtError *error) {
    const LtFormat format = lt_sniff(file);
    if (format == LT_FORMAT_PNG) return decode_png(file, limits, pixels, error);
    if (format == LT_FORMAT_COOKED_PIXELS) return decode_cooked(file, limits, pixels, error);
    if (lt_gpu_image_is(format)) return decode_gpu_image(file, format, limits, pixels, error);
    return lt_pixels_decode_with_raylib(file, format, limits, pixels, error);
}

LtStatus lt_pixels_decode(LtBytes file, LtPixelsForm form, const LtAllocator *allocator, const LtLimits *limits,
                          LtPixels *pixels, LtError *error) {
    *pixels = (LtPixels){.allocator = allocator};
    LtStatus status = decode_natively(file, limits, pixels, error);
    if (status == LT_OK && form == LT_PIXELS_RGBA8) status = lt_pixels_to_rgba8(pixels, error);
    if (status != LT_OK) lt_pixels_free(pixels);
    return status;
}
