/* Pixels that the tool only reads. */
#ifndef LT_TYPES_PIXELS_TOOL_PICTURE_H
#define LT_TYPES_PIXELS_TOOL_PICTURE_H

#include "types/pixels/parse/placed_pixels.h"

/* RGBA8, from the top row down. */
typedef struct LtPicture {
    const unsigned char *pixels;
    size_t width, height;
} LtPicture;

bool lt_picture_is_opaque(LtPicture picture);

/* The peak signal-to-noise ratio of a part of `copy`, which has the picture's size. It compares premultiplied RGBA,
 * over the pixels that are visible in either. A perfect copy gives INFINITY. */
double lt_picture_quality_db(LtPicture picture, const unsigned char *copy, LtRegion part);

#endif
