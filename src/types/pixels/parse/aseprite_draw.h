/* Joins the layers of an Aseprite frame into the picture that the editor would export. */
#ifndef LT_TYPES_PIXELS_PARSE_ASEPRITE_DRAW_H
#define LT_TYPES_PIXELS_PARSE_ASEPRITE_DRAW_H

#include "types/pixels/parse/aseprite.h"
#include "types/pixels/parse/raster.h"

/* Fills `pixels`, which has room for the sprite's width and height as RGBA8. It fails if a cel does not decompress. */
LtStatus lt_aseprite_draw(const LtAseprite *sprite, size_t frame, unsigned char *pixels, LtError *error);

/* The file's first frame, for whoever wants one image. */
LtStatus lt_aseprite_decode(LtBytes file, LtRaster *raster, LtError *error);

#endif
