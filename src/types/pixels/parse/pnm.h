/* PBM, PGM and PPM, as bytes or as text. raylib's reader is right only for bytes whose largest value is 255. */
#ifndef LT_TYPES_PIXELS_PARSE_PNM_H
#define LT_TYPES_PIXELS_PARSE_PNM_H

#include "types/pixels/parse/raster.h"

LtStatus lt_pnm_decode(LtBytes file, LtRaster *raster, LtError *error);

#endif
