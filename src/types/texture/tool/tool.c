#include "types/gl/tool/texture_tool.h"

static LtStatus cook(LtLoad *load, const LtCooking *cooking, LtCookedList *outputs) {
    (void)cooking;
    return lt_pixels_cook(load, lt_texture_needs(&((const LtTextureWork *)lt_load_work(load))->options), outputs);
}

const LtTypeTool lt_texture_tool = {.type = &lt_texture_type,
                                    .describe = lt_texture_describe,
                                    .write = lt_texture_write,
                                    .cook = cook,
                                    .is_lossy = lt_pixels_are_lossy};
