/* WebP, through libwebp, which allocates its working memory by itself. Any thread. */
#ifndef LT_TYPES_PIXELS_PARSE_WEBP_H
#define LT_TYPES_PIXELS_PARSE_WEBP_H

#include "types/pixels/parse/raster.h"

enum { LT_WEBP_LONGEST_SIDE = 16383 };

/* Of an animation, this gives the first frame. */
LtStatus lt_webp_decode(LtBytes file, LtRaster *raster, LtError *error);

/* For a still image whose size is known. Anything else is LT_BAD_DATA. */
LtStatus lt_webp_decode_into(LtBytes file, size_t width, size_t height, unsigned char *pixels, LtError *error);

bool lt_webp_is_animated(LtBytes file);

#endif
