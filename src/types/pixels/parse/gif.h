/* The first frame of a GIF. raylib's reader paints the canvas around a frame, and takes half a frame for a whole one.
 */
#ifndef LT_TYPES_PIXELS_PARSE_GIF_H
#define LT_TYPES_PIXELS_PARSE_GIF_H

#include "types/pixels/parse/raster.h"

LtStatus lt_gif_decode(LtBytes file, LtRaster *raster, LtError *error);

#endif
