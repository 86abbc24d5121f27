/* The containers that hold pixels as a GPU takes them: DDS, KTX 1, PKM, PVR 3 and ASTC. raylib's own readers trust
 * their headers, and most builds of it leave them out. */
#ifndef LT_TYPES_PIXELS_PARSE_GPU_IMAGE_H
#define LT_TYPES_PIXELS_PARSE_GPU_IMAGE_H

#include "formats/sniff.h"
#include "types/pixels/parse/blocks.h"
#include "types/pixels/parse/mipmaps.h"

/* It points into the file. */
typedef struct LtGpuImage {
    size_t width, height;
    LtBlocks blocks;
    LtBytes levels[LT_MOST_LEVELS];
    size_t level_count;
    bool from_right, from_bottom;
    const char *flaw; /* NULL, or what of the file is left out */
    /* With LT_BLOCKS_NONE: a pixel is a little-endian number, with these bits for red, green, blue and alpha. */
    uint32_t masks[4];
    size_t pixel_size;
    size_t row_alignment;
} LtGpuImage;

bool lt_gpu_image_is(LtFormat format);
LtStatus lt_gpu_image_open(LtBytes file, LtFormat format, const LtLimits *limits, LtGpuImage *image, LtError *error);

/* The first level of an image with LT_BLOCKS_NONE, as RGBA8. */
void lt_gpu_image_unpack(const LtGpuImage *image, unsigned char *pixels);

#endif
