#include "types/tool.h"

#include "types/model/work.h"

static void write_animations(LtJson *json, const LtModelValue *value) {
    lt_json_begin_array(json, "animations");
    for (int i = 0; i < value->animation_count; i++) {
        lt_json_begin_object(json, NULL);
        lt_json_string(json, "name", value->animations[i].name);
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
    lt_json_integer(json, "own_textures", (int64_t)value->own_texture_count);
    lt_json_begin_array(json, "textures");
    for (size_t i = 0; i < work->file.images.count * LT_PICTURES_PER_IMAGE; i++) {
        const LtModelPicture *picture = &work->pictures[i];
        if (picture->source == LT_PICTURE_DEPENDENCY)
            lt_json_string(json, NULL, lt_load_dependency_id(load, picture->number)->name);
    }
    lt_json_end(json);
    write_animations(json, value);
    return LT_OK;
}

const LtTypeTool lt_model_tool = {.type = &lt_model_type, .describe = describe};
