#include "types/gl/tool/texture_tool.h"

/* Each face needs mipmaps of its own, so they are made when it loads. */
static LtStatus cook(LtLoad *load, LtCookedList *outputs) {
    return lt_pixels_cook(load, NULL, outputs);
}

const LtTypeTool lt_cubemap_tool = {
    .type = &lt_cubemap_type, .describe = lt_texture_describe, .write = lt_texture_write, .cook = cook};
