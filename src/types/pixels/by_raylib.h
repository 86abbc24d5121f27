/* The image formats that are left to raylib's decoders. Any thread. */
#ifndef LT_TYPES_PIXELS_BY_RAYLIB_H
#define LT_TYPES_PIXELS_BY_RAYLIB_H

#include "formats/sniff.h"
#include "types/pixels/pixels.h"

/* Checks the file, or refuses its format; then fills pixels that have only their allocator with upright RGBA8, or for
 * HDR with three floats to a pixel. */
LtStatus lt_pixels_decode_with_raylib(LtBytes file, LtFormat format, const LtLimits *limits, LtPixels *pixels,
                                      LtError *error);

/* A file of one pixel in that format, or none if it is not raylib's to decode. */
LtBytes lt_pixels_sample(LtFormat format);

#endif
