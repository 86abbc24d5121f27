#include "types/tool.h"

#include "types/shader/work.h"

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtShaderWork *work = lt_load_work(load);
    int version = 0;
    for (LtStageKind kind = 0; kind < LT_STAGE_COUNT; kind++) {
        const LtStage *stage = &work->stages[kind];
        if (!stage->code) continue;
        lt_json_string(json, kind == LT_VERTEX_STAGE ? "vertex" : "fragment", stage->path);
        version = stage->glsl.version;
    }
    if (version != 0) lt_json_integer(json, "version", version);
    return LT_OK;
}

const LtTypeTool lt_shader_tool = {.type = &lt_shader_type, .describe = describe, .uses_other_files = true};
