#include "types/tool.h"

#include "types/model/tool/cook.h"
#include "types/model/work.h"
#include "types/pixels/tool/pixels_tool.h"

#include <stdio.h>
#include <string.h>

static void write_animations(LtJson *json, const LtModelValue *value) {
    lt_json_begin_array(json, "animations");
    for (int i = 0; i < value->animation_count; i++) {
        lt_json_begin_object(json, NULL);
        lt_json_string(json, "name", value->animation_names[i]);
        lt_json_integer(json, "keyframes", value->animations[i].keyframeCount);
        lt_json_end(json);
    }
    lt_json_end(json);
}

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtModelWork *work = lt_load_work(load);
    const LtModelValue *value = lt_load_value(load);
    const Model *model = &value->model;
    int64_t vertices = 0;
    int64_t triangles = 0;
    for (int i = 0; i < model->meshCount; i++) {
        vertices += model->meshes[i].vertexCount;
        triangles += model->meshes[i].triangleCount;
    }
    lt_json_string(json, "format", work->format);
    lt_json_integer(json, "meshes", model->meshCount);
    lt_json_integer(json, "vertices", vertices);
    lt_json_integer(json, "triangles", triangles);
    lt_json_integer(json, "materials", model->materialCount);
    lt_json_integer(json, "bones", model->skeleton.boneCount);
    int64_t own_textures = 0;
    for (size_t i = 0; i < work->texture_count; i++) own_textures += work->textures[i].source == LT_IMAGE_OWN;
    lt_json_integer(json, "own_textures", own_textures);
    lt_json_begin_array(json, "textures");
    for (size_t i = 0; i < work->texture_count; i++) {
        if (work->textures[i].source != LT_IMAGE_DEPENDENCY) continue;
        const char *name = lt_load_dependency_id(load, work->textures[i].dependency)->name;
        char path[LT_NAME_SIZE];
        snprintf(path, sizeof path, "%.*s", (int)strcspn(name, "?"), name);
        lt_json_string(json, NULL, path);
    }
    lt_json_end(json);
    write_animations(json, value);
    return LT_OK;
}

const LtTypeTool lt_model_tool = {.type = &lt_model_type,
                                  .describe = describe,
                                  .uses_other_files = true,
                                  .holds_images = true,
                                  .cook = lt_model_cook,
                                  .is_lossy = lt_pixels_are_lossy};
