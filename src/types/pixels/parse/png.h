/* PNG, to and from RGBA8. Gamma and colour profiles are ignored, as in raylib. */
#ifndef LT_TYPES_PIXELS_PARSE_PNG_H
#define LT_TYPES_PIXELS_PARSE_PNG_H

#include "base/buffer.h"
#include "base/error.h"

#define LT_PNG_WRONG_CHECKSUM "the PNG image has a wrong checksum; if it looks right, save it again"

typedef enum LtPngColor {
    LT_PNG_GREY = 0,
    LT_PNG_RGB = 2,
    LT_PNG_PALETTE = 3,
    LT_PNG_GREY_ALPHA = 4,
    LT_PNG_RGBA = 6
} LtPngColor;

/* It points into the file. */
typedef struct LtPng {
    size_t width, height;
    LtPngColor color;
    unsigned depth, channels;
    bool interlaced;
    LtBytes palette, transparency;
    LtBytes data_chunks;  /* from the first IDAT chunk to the end of the last one's data */
    size_t deflated_size; /* of what the IDAT chunks hold */
    bool has_end, data_fails_crc;
    bool wants_low_bytes; /* set it to decode the low half of each 16-bit channel, and not the high one */

    /* Known once it is decoded. */
    const char *flaw;    /* NULL, or what is wrong with a file whose pixels are all there */
    bool lost_precision; /* its low bytes are no copies of its high ones */
} LtPng;

/* Reads the chunks. `limits` may be NULL. */
LtStatus lt_png_open(LtBytes file, const LtLimits *limits, LtPng *png, LtError *error);

/* Copies the `deflated_size` bytes of the IDAT chunks end to end. */
void lt_png_join_data(const LtPng *png, unsigned char *joined);

/* What lt_png_decode needs at `pixels`: a little more than the pixels, since it inflates into the same memory. */
size_t lt_png_room(const LtPng *png);
LtStatus lt_png_decode(LtPng *png, unsigned char *pixels, const LtAllocator *allocator, LtError *error);

/* Appends a PNG. Without `compress`, it is as large as the pixels and very quick to make. */
LtStatus lt_png_write(const unsigned char *pixels, size_t width, size_t height, bool compress, LtBuffer *file,
                      LtError *error);

#endif
