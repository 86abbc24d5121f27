/* Turning a picture as an EXIF tag says. Any thread. */
#ifndef LT_TYPES_PIXELS_ORIENTATION_H
#define LT_TYPES_PIXELS_ORIENTATION_H

#include "types/pixels/pixels.h"

/* Fills the pixels with an upright copy in RGBA8. The image has from one to four bytes to a pixel. */
LtStatus lt_pixels_copy_upright(Image image, int orientation, LtPixels *pixels, LtError *error);

/* Undoes that turn. On failure the pixels are as they were. */
LtStatus lt_pixels_turn_back(LtPixels *pixels, LtError *error);

#endif
