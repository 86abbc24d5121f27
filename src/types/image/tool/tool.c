#include "types/pixels/tool/pixels_tool.h"

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtPixels *pixels = lt_load_value(load);
    lt_pixels_describe(json, pixels->image.width, pixels->image.height, pixels->image.format);
    return LT_OK;
}

static LtStatus write_png(LtLoad *load, LtBuffer *file) {
    return lt_pixels_write_png(load, lt_load_value(load), file);
}

/* The game reads these pixels, and may well compare them. */
static LtStatus cook(LtLoad *load, const LtCooking *cooking, LtCookedList *outputs) {
    (void)cooking;
    return lt_pixels_cook(load, LT_NEEDS_EXACTNESS, outputs);
}

const LtTypeTool lt_image_tool = {.type = &lt_image_type, .describe = describe, .write = write_png, .cook = cook};
