/* Makes WebP, through libwebp. Any thread. */
#ifndef LT_TYPES_PIXELS_TOOL_WEBP_ENCODE_H
#define LT_TYPES_PIXELS_TOOL_WEBP_ENCODE_H

#include "types/pixels/tool/picture.h"

/* Appends a file. `quality` goes from 1 to 100, and 0 keeps every byte of every pixel. Alpha is always exact. */
LtStatus lt_webp_encode(LtPicture picture, int quality, LtBuffer *file, LtError *error);

#endif
