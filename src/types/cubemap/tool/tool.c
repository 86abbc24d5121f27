#include "types/gl/tool/texture_tool.h"

/* Each face needs mipmaps of its own, so they are made when it loads. */
static LtStatus cook(LtLoad *load, const LtCooking *cooking, LtCookedList *outputs) {
    (void)cooking;
    const unsigned needs = lt_texture_needs(&((const LtTextureWork *)lt_load_work(load))->options);
    return lt_pixels_cook(load, LT_NEEDS_PIXELS | (needs & LT_NEEDS_HIDDEN_COLORS), outputs);
}

const LtTypeTool lt_cubemap_tool = {.type = &lt_cubemap_type,
                                    .describe = lt_texture_describe,
                                    .write = lt_texture_write,
                                    .cook = cook,
                                    .is_lossy = lt_pixels_are_lossy};
