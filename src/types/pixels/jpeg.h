/* JPEG. Any thread. */
#ifndef LT_TYPES_PIXELS_JPEG_H
#define LT_TYPES_PIXELS_JPEG_H

#include "types/pixels/pixels.h"

/* Fills pixels that have only their allocator with upright RGBA8. */
LtStatus lt_jpeg_decode(LtBytes file, const LtLimits *limits, LtPixels *pixels, LtError *error);

#endif
