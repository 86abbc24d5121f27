/* PNG, to and from RGBA8. Gamma and colour profiles are ignored, and 16 bits become their high 8, as in raylib. */
#ifndef LT_TYPES_PIXELS_PARSE_PNG_H
#define LT_TYPES_PIXELS_PARSE_PNG_H

#include "base/buffer.h"
#include "base/error.h"

typedef enum LtPngColor {
    LT_PNG_GREY = 0,
    LT_PNG_RGB = 2,
    LT_PNG_PALETTE = 3,
    LT_PNG_GREY_ALPHA = 4,
    LT_PNG_RGBA = 6
} LtPngColor;

/* A file whose chunks are in order. It points into the file. */
typedef struct LtPng {
    size_t width, height;
    LtPngColor color;
    unsigned depth, channels;
    bool interlaced;
    LtBytes palette, transparency;
    LtBytes data_chunks;  /* the whole run of IDAT chunks */
    size_t deflated_size; /* of what they hold */
} LtPng;

/* Reads the chunks and verifies their checksums. `limits` may be NULL. */
LtStatus lt_png_open(LtBytes file, const LtLimits *limits, LtPng *png, LtError *error);

/* What lt_png_decode needs at `pixels`: a little more than the pixels, since it inflates into the same memory. */
size_t lt_png_room(const LtPng *png);
LtStatus lt_png_decode(const LtPng *png, unsigned char *pixels, const LtAllocator *allocator, LtError *error);

/* Appends a PNG. Without `compress`, it is as large as the pixels and very quick to make. */
LtStatus lt_png_write(const unsigned char *pixels, size_t width, size_t height, bool compress, LtBuffer *file,
                      LtError *error);

#endif
