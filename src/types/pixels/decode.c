/* Chooses the decoder for a file. */
#include "types/pixels/by_raylib.h"
#include "types/pixels/jpeg.h"
#include "types/pixels/parse/aseprite_draw.h"
#include "types/pixels/parse/bmp.h"
#include "types/pixels/parse/gif.h"
#include "types/pixels/parse/gpu_image.h"
#include "types/pixels/parse/png.h"
#include "types/pixels/parse/pnm.h"
#include "types/pixels/parse/webp.h"

#include <string.h>

#define RGBA8 PIXELFORMAT_UNCOMPRESSED_R8G8B8A8

/* ---- PNG --------------------------------------------------------------------------------------------------------- */

static LtStatus add_low_bytes(LtPng *png, LtPixels *pixels, LtError *error) {
    unsigned char *low = lt_allocate(pixels->allocator, lt_png_room(png));
    if (!low) return lt_fail_memory(error);
    png->wants_low_bytes = true;
    LtStatus status = lt_png_decode(png, low, pixels->allocator, error);
    if (status == LT_OK) status = lt_pixels_to_floats(pixels, low, error);
    lt_free(pixels->allocator, low);
    return status;
}

static LtStatus decode_png(LtBytes file, LtPixelsForm form, const LtLimits *limits, LtPixels *pixels, LtError *error) {
    LtPng png;
    LT_TRY(lt_png_open(file, limits, &png, error));
    unsigned char *out = lt_pixels_allocate(pixels, png.width, png.height, RGBA8, lt_png_room(&png));
    if (!out) return lt_fail_memory(error);
    LT_TRY(lt_png_decode(&png, out, pixels->allocator, error));
    pixels->flaw = png.flaw;
    if (png.lost_precision && form == LT_PIXELS_FLOATS) return add_low_bytes(&png, pixels, error);
    pixels->lost_precision = png.lost_precision;
    return LT_OK;
}

/* ---- Containers for the GPU -------------------------------------------------------------------------------------- */

static LtStatus take_levels(const LtGpuImage *image, LtPixels *pixels, LtError *error) {
    size_t size = 0;
    for (size_t i = 0; i < image->level_count; i++) size += image->levels[i].size;
    unsigned char *out =
        lt_pixels_allocate(pixels, image->width, image->height, lt_format_of_blocks(image->blocks), size);
    if (!out) return lt_fail_memory(error);
    pixels->image.mipmaps = (int)image->level_count;
    for (size_t i = 0; i < image->level_count; i++) {
        memcpy(out, image->levels[i].data, image->levels[i].size);
        out += image->levels[i].size;
    }
    return LT_OK;
}

static void mirror(Image image, bool across, bool down) {
    Color *colors = image.data;
    const size_t width = (size_t)image.width, height = (size_t)image.height;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            Color *here = &colors[y * width + x];
            Color *there = &colors[(down ? height - 1 - y : y) * width + (across ? width - 1 - x : x)];
            if (there <= here) continue;
            const Color kept = *here;
            *here = *there;
            *there = kept;
        }
    }
}

static LtStatus decode_gpu_image(LtBytes file, LtFormat format, const LtLimits *limits, LtPixels *pixels,
                                 LtError *error) {
    LtGpuImage image;
    LT_TRY(lt_gpu_image_open(file, format, limits, &image, error));
    pixels->file_had_mipmaps = image.level_count > 1;
    pixels->flaw = image.flaw;
    if (image.blocks) {
        LT_TRY(take_levels(&image, pixels, error));
    } else if (lt_pixels_allocate(pixels, image.width, image.height, RGBA8, 4 * image.width * image.height)) {
        lt_gpu_image_unpack(&image, pixels->image.data);
    } else {
        return lt_fail_memory(error);
    }
    if (!image.from_right && !image.from_bottom) return LT_OK;
    if (image.blocks && !lt_blocks_can_expand(image.blocks)) {
        pixels->flaw = "the image is stored upside down or mirrored, and its blocks cannot be turned; export it with "
                       "its origin at the top left";
        return LT_OK;
    }
    LT_TRY(lt_pixels_to_rgba8(pixels, error));
    mirror(pixels->image, image.from_right, image.from_bottom);
    return LT_OK;
}

/* ---- The rest ---------------------------------------------------------------------------------------------------- */

static LtStatus decode_cooked(LtBytes file, const LtLimits *limits, LtPixels *pixels, LtError *error) {
    if (lt_placed_pixels_is(file)) {
        return lt_fail(error, LT_UNSUPPORTED, "the image is a sprite in an atlas; give it the type texture");
    }
    LtCookedPixels cooked;
    LT_TRY(lt_cooked_pixels_open(file, file.size, limits, &cooked, error));
    cooked.allocator = pixels->allocator;
    const size_t width = cooked.width, height = cooked.height;
    unsigned char *out = lt_pixels_allocate(pixels, width, height, RGBA8, 4 * width * height);
    return out ? lt_cooked_pixels_read(&cooked, file, out, error) : lt_fail_memory(error);
}

static LtStatus decode_raster(LtRasterDecoder *decode, LtBytes file, const LtLimits *limits, LtPixels *pixels,
                              LtError *error) {
    LtRaster raster = {.allocator = pixels->allocator, .limits = limits};
    const LtStatus status = decode(file, &raster, error);
    pixels->image = (Image){raster.pixels, (int)raster.width, (int)raster.height, 1, RGBA8};
    pixels->flaw = raster.flaw;
    pixels->lost_precision = raster.lost_precision;
    return status;
}

static LtStatus decode_natively(LtBytes file, LtPixelsForm form, const LtLimits *limits, LtPixels *pixels,
                                LtError *error) {
    const LtFormat format = lt_sniff(file);
    if (lt_gpu_image_is(format)) return decode_gpu_image(file, format, limits, pixels, error);
    switch (format) {
    case LT_FORMAT_PNG: return decode_png(file, form, limits, pixels, error);
    case LT_FORMAT_JPEG: return lt_jpeg_decode(file, limits, pixels, error);
    case LT_FORMAT_COOKED_PIXELS: return decode_cooked(file, limits, pixels, error);
    case LT_FORMAT_ASEPRITE: return decode_raster(lt_aseprite_decode, file, limits, pixels, error);
    case LT_FORMAT_BMP: return decode_raster(lt_bmp_decode, file, limits, pixels, error);
    case LT_FORMAT_GIF: return decode_raster(lt_gif_decode, file, limits, pixels, error);
    case LT_FORMAT_PNM: return decode_raster(lt_pnm_decode, file, limits, pixels, error);
    case LT_FORMAT_WEBP: return decode_raster(lt_webp_decode, file, limits, pixels, error);
    default: return lt_pixels_decode_with_raylib(file, format, limits, pixels, error);
    }
}

LtStatus lt_pixels_decode(LtBytes file, LtPixelsForm form, const LtAllocator *allocator, const LtLimits *limits,
                          LtPixels *pixels, LtError *error) {
    *pixels = (LtPixels){.allocator = allocator};
    LtStatus status = decode_natively(file, form, limits, pixels, error);
    if (status == LT_OK && form == LT_PIXELS_RGBA8) status = lt_pixels_to_rgba8(pixels, error);
    if (status != LT_OK) lt_pixels_free(pixels);
    return status;
}
