#include "types/tool.h"

#include "types/loading.h"
#include "types/shader/work.h"

static LtStatus check_variant(LtLoad *load, LtPlatform platform) {
    LT_TRY(lt_shader_decode_for(load, platform));
    const LtShaderWork *work = lt_load_work(load);
    for (LtStageKind kind = 0; kind < LT_STAGE_COUNT; kind++) {
        const LtStage *stage = &work->stages[kind];
        if (!stage->code) continue;
        LT_TRY(lt_pass_on(load, lt_stage_file(load, stage), stage->glsl.fault.status, &stage->glsl.fault));
    }
    return LT_OK;
}

/* The game may be for any platform, so one variant is enough, and all must be sound. The commonest is read last, and
 * stays in the work to be described. */
static LtStatus decode(LtLoad *load) {
    bool found = false;
    for (int platform = LT_PLATFORM_COUNT - 1; platform >= 0; platform--) {
        if (!lt_shader_exists_for(load, (LtPlatform)platform)) continue;
        LT_TRY(check_variant(load, (LtPlatform)platform));
        found = true;
    }
    return found ? LT_OK : check_variant(load, LT_PLATFORM_GL_33);
}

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

const LtTypeTool lt_shader_tool = {.type = &lt_shader_type, .describe = describe, .decode = decode};
