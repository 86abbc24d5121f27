/* What the types that are made of pixels share in the tool. */
#ifndef LT_TYPES_PIXELS_TOOL_PIXELS_TOOL_H
#define LT_TYPES_PIXELS_TOOL_PIXELS_TOOL_H

#include "types/pixels/pixels.h"
#include "types/pixels/tool/coding.h"

void lt_pixels_describe(LtJson *json, int width, int height, int format);
LtStatus lt_pixels_write_png(LtLoad *load, LtPixels *pixels, LtBuffer *file);

/* Cooking keeps one picture of 8 bits. These may have more: a GPU's blocks, floats, frames or layers. */
bool lt_holds_more_than_a_picture(LtBytes file);

/* Has the asset's file cooked for these LtPixelNeeds. */
LtStatus lt_pixels_cook(LtLoad *load, unsigned needs, LtCookedList *outputs);

/* The `is_lossy` of each type whose entries are cooked pixels. */
bool lt_pixels_are_lossy(LtBytes entry);

static inline LtPicture lt_picture_of(Image image) {
    return (LtPicture){image.data, (size_t)image.width, (size_t)image.height};
}

#endif
