/* Which part of an image is worth drawing. */
#ifndef LT_TYPES_SPRITE_PARSE_TRIM_H
#define LT_TYPES_SPRITE_PARSE_TRIM_H

#include "types/pixels/parse/placed_pixels.h"

/* The visible part of RGBA8 pixels, with one transparent pixel around it where the image has one, so that a bilinear
 * filter fades its edge as before. It is never empty. */
LtRegion lt_trim(const unsigned char *pixels, size_t width, size_t height);

#endif
