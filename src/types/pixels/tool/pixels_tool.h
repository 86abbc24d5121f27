/* What the types that are made of pixels share in the tool. */
#ifndef LT_TYPES_PIXELS_TOOL_PIXELS_TOOL_H
#define LT_TYPES_PIXELS_TOOL_PIXELS_TOOL_H

#include "types/pixels/pixels.h"
#include "types/tool.h"

void lt_pixels_describe(LtJson *json, int width, int height, int format);
LtStatus lt_pixels_write_png(LtLoad *load, LtPixels *pixels, LtBuffer *file);

/* Cooking keeps one picture of 8 bits. These may have more: a GPU's blocks, floats, frames or layers. */
bool lt_holds_more_than_a_picture(LtBytes file);

/* Has the asset's file stored decoded, with mipmaps for `mipmap_space` unless that is NULL. */
LtStatus lt_pixels_cook(LtLoad *load, const LtColorSpace *mipmap_space, LtCookedList *outputs);

#endif
