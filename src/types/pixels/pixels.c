#include "types/pixels/pixels.h"

#include "base/memory.h"

#include <string.h>

#define RGBA8 PIXELFORMAT_UNCOMPRESSED_R8G8B8A8
#define BEFORE_BLOCKS ((int)PIXELFORMAT_COMPRESSED_DXT1_RGB - (int)LT_BLOCKS_DXT1)

_Static_assert(BEFORE_BLOCKS + LT_BLOCKS_ASTC_8X8 == PIXELFORMAT_COMPRESSED_ASTC_8x8_RGBA, "raylib's order changed");
_Static_assert(BEFORE_BLOCKS + LT_BLOCKS_BC7 == LT_PIXELFORMAT_BC7, "BC7 follows raylib's formats");

LtBlocks lt_blocks_of(int format) {
    const bool compressed = format > BEFORE_BLOCKS && format <= LT_PIXELFORMAT_BC7;
    return compressed ? (LtBlocks)(format - BEFORE_BLOCKS) : LT_BLOCKS_NONE;
}

int lt_format_of_blocks(LtBlocks blocks) {
    return BEFORE_BLOCKS + (int)blocks;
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
    const int channels = image.format == PIXELFORMAT_UNCOMPRESSED_R32G32B32A32 ? 4 : 3;
    const float *value = image.data;
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++) {
        for (int c = 0; c < channels; c++, value++) {
            *out++ = (unsigned char)(*value > 0 ? LT_MIN(*value, 1) * 255 + 0.5F : 0);
        }
        if (channels == 3) *out++ = 255;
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

LtStatus lt_pixels_make_opaque(LtPixels *pixels, LtError *error) {
    Image *image = &pixels->image;
    if (image->format == PIXELFORMAT_COMPRESSED_DXT1_RGBA) image->format = PIXELFORMAT_COMPRESSED_DXT1_RGB;
    const size_t count = (size_t)image->width * (size_t)image->height;
    switch (image->format) {
    case PIXELFORMAT_UNCOMPRESSED_R32G32B32:
    case PIXELFORMAT_COMPRESSED_DXT1_RGB:
    case PIXELFORMAT_COMPRESSED_ETC1_RGB:
    case PIXELFORMAT_COMPRESSED_ETC2_RGB:
    case PIXELFORMAT_COMPRESSED_PVRT_RGB: return LT_OK;
    case PIXELFORMAT_UNCOMPRESSED_R32G32B32A32:
        for (size_t i = 0; i < count; i++) ((Vector4 *)image->data)[i].w = 1;
        return LT_OK;
    default:
        LT_TRY(lt_pixels_to_rgba8(pixels, error));
        for (size_t i = 0; i < count; i++) ((Color *)image->data)[i].a = 255;
        return LT_OK;
    }
}

LtStatus lt_pixels_to_floats(LtPixels *pixels, const unsigned char *low, LtError *error) {
    const size_t width = (size_t)pixels->image.width, height = (size_t)pixels->image.height, count = 4 * width * height;
    const unsigned char *high = pixels->image.data;
    if (count > SIZE_MAX / sizeof(float)) return lt_fail_memory(error);
    float *out = (float *)lt_pixels_allocate(pixels, width, height, PIXELFORMAT_UNCOMPRESSED_R32G32B32A32,
                                             count * sizeof(float));
    if (!out) return lt_fail_memory(error);
    for (size_t i = 0; i < count; i++) out[i] = (float)(high[i] << 8 | (low ? low : high)[i]) / UINT16_MAX;
    lt_free(pixels->allocator, high);
    return LT_OK;
}
