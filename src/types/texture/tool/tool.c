#include "types/gl/texture_load.h"
#include "types/gl/tool/texture_tool.h"

static LtStatus cook(LtLoad *load, LtCookedList *outputs) {
    const LtTextureOptions *options = &((const LtTextureWork *)lt_load_work(load))->options;
    return lt_pixels_cook(load, options->mipmaps ? &options->space : NULL, outputs);
}

const LtTypeTool lt_texture_tool = {
    .type = &lt_texture_type, .describe = lt_texture_describe, .write = lt_texture_write, .cook = cook};
