/* BMP, with each header of Windows and OS/2. raylib's reader lacks run-length coding, and misreads some headers. */
#ifndef LT_TYPES_PIXELS_PARSE_BMP_H
#define LT_TYPES_PIXELS_PARSE_BMP_H

#include "types/pixels/parse/raster.h"

LtStatus lt_bmp_decode(LtBytes file, LtRaster *raster, LtError *error);

#endif
