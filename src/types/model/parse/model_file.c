#include "types/model/parse/model_file.h"

#include "base/cursor.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

const size_t lt_attribute_sizes[LT_ATTRIBUTE_COUNT] = {3, 3, 4, 2, 2, 4, 4, 4};

void lt_model_file_free(LtModelFile *model) {
    const void *const arrays[] = {model->nodes.items,  model->skins.items,     model->meshes.items,
                                  model->images.items, model->materials.items, model->actions.items};
    for (size_t i = 0; i < LT_COUNT(arrays); i++) lt_free(model->arena.allocator, arrays[i]);
    lt_arena_free(&model->arena);
    *model = (LtModelFile){0};
}

LtStatus lt_model_spend(LtModelFile *model, uint64_t count, size_t size) {
    if (size != 0 && count > model->bytes_left / size) {
        lt_fail(&model->error, LT_TOO_LARGE,
                "the model's meshes and animations pass the memory limit; simplify it, or raise limits.file_bytes");
        return LT_TOO_LARGE;
    }
    model->bytes_left -= (size_t)count * size;
    return LT_OK;
}

void *lt_model_allocate(LtModelFile *model, uint64_t count, size_t size) {
    if (lt_model_spend(model, count, size) != LT_OK) return NULL;
    void *memory = lt_arena_allocate(&model->arena, (size_t)count, size);
    if (!memory) lt_fail_memory(&model->error);
    return memory;
}

const char *lt_model_text(LtModelFile *model, LtBytes text) {
    char *copy = lt_model_allocate(model, text.size + 1, 1);
    if (copy && text.size > 0) memcpy(copy, text.data, text.size);
    return copy;
}

LtModelMaterial lt_model_plain_material(const char *name) {
    LtModelMaterial material = {.name = name};
    for (LtMapKind kind = 0; kind < LT_MAP_COUNT; kind++) {
        const float level = kind <= LT_MAP_SPECULAR ? 1 : 0;
        material.maps[kind] =
            (LtModelMap){.image = LT_NONE, .mapping = {0, {1, 0, 0}, {0, 1, 0}}, .color = {level, level, level, level}};
    }
    return material;
}

LtModelNode lt_model_plain_node(const char *name) {
    return (LtModelNode){.name = name, .parent = LT_NONE, .pose = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1}};
}

LtStatus lt_model_add_skin_of_all_nodes(LtModelFile *model) {
    int *joints = lt_model_allocate(model, model->nodes.count, sizeof *joints);
    if (!joints) return model->error.status;
    for (size_t i = 0; i < model->nodes.count; i++) joints[i] = (int)i;
    return LT_MODEL_ADD(model, &model->skins, (LtModelSkin){joints, model->nodes.count, NULL});
}

LtStatus lt_model_warn(LtModelFile *model, const char *format, ...) {
    for (size_t i = 0; i < model->warning_count; i++) {
        if (model->warnings[i].format == format) return LT_OK;
    }
    if (model->warning_count == LT_MOST_MODEL_WARNINGS) return LT_OK;
    LtError warning;
    va_list arguments;
    va_start(arguments, format);
    lt_fail_list(&warning, LT_OK, format, arguments);
    va_end(arguments);
    const char *text = lt_arena_duplicate_string(&model->arena, warning.cause);
    if (!text) return lt_fail_memory(&model->error);
    model->warnings[model->warning_count++] = (LtModelWarning){format, text};
    return LT_OK;
}

LtStatus lt_model_excuse(LtModelFile *model, LtStatus status, const char *kind, const char *name) {
    if (status != LT_BAD_DATA) return status;
    return lt_model_warn(model, "%s %s was left out: %s", kind, name, model->error.cause);
}

LtModelLabel lt_model_label(const char *name, size_t number) {
    LtModelLabel label;
    if (name[0]) {
        snprintf(label.text, sizeof label.text, "'%.90s'", name);
    } else {
        snprintf(label.text, sizeof label.text, "number %zu", number);
    }
    return label;
}

LtStatus lt_model_damaged(LtModelFile *model, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lt_fail_list(&model->error, LT_BAD_DATA, format, arguments);
    va_end(arguments);
    return lt_fail(&model->error, LT_BAD_DATA, "the model is cut short or damaged (%s); copy or export it again",
                   model->error.cause);
}

size_t lt_number_size(LtNumberType type) {
    static const size_t sizes[] = {1, 1, 2, 2, 4, 4, 8};
    return sizes[type];
}

static double read_floating(LtCursor *cursor, LtNumberType type) {
    double number = 0;
    if (type == LT_FLOAT64) {
        const uint64_t bits = lt_cursor_le64(cursor);
        memcpy(&number, &bits, sizeof number);
    } else {
        const uint32_t bits = lt_cursor_le32(cursor);
        float single = 0;
        memcpy(&single, &bits, sizeof single);
        number = single;
    }
    return fabs(number) <= FLT_MAX ? number : 0;
}

double lt_number_read(const unsigned char *bytes, LtNumberType type, bool normalised) {
    LtCursor cursor = lt_cursor((LtBytes){bytes, lt_number_size(type)});
    double number = 0;
    double highest = 0;
    switch (type) {
    case LT_INT8: number = (int8_t)lt_cursor_u8(&cursor), highest = INT8_MAX; break;
    case LT_UINT8: number = lt_cursor_u8(&cursor), highest = UINT8_MAX; break;
    case LT_INT16: number = (int16_t)lt_cursor_le16(&cursor), highest = INT16_MAX; break;
    case LT_UINT16: number = lt_cursor_le16(&cursor), highest = UINT16_MAX; break;
    case LT_UINT32: number = lt_cursor_le32(&cursor), highest = UINT32_MAX; break;
    default: return read_floating(&cursor, type);
    }
    return normalised ? fmax(number / highest, -1) : number;
}

static LtStatus check_mesh(LtModelFile *model, LtModelMesh *mesh) {
    /* Instances share their arrays, so their number alone must not make the checks endless. */
    LT_TRY(lt_model_spend(model, (uint64_t)mesh->vertex_count + mesh->triangle_count, 4));
    for (size_t i = 0; lt_has_corners(mesh->corners) && i < mesh->triangle_count * 3; i++) {
        if (lt_corner_at(mesh->corners, i) >= mesh->vertex_count)
            return lt_model_damaged(model, "a triangle has no such vertex");
    }
    const float *joints = mesh->attributes[LT_JOINTS];
    const float *weights = mesh->attributes[LT_WEIGHTS];
    if (!joints || !weights) mesh->skin = LT_NONE;
    if (mesh->skin == LT_NONE) return LT_OK;
    const double joint_count = (double)model->skins.items[mesh->skin].joint_count;
    for (size_t i = 0; i < mesh->vertex_count * 4; i++) {
        if (weights[i] > 0 && !(joints[i] >= 0 && joints[i] < joint_count)) {
            return lt_model_damaged(model, "a vertex follows no such joint");
        }
    }
    return LT_OK;
}

/* Climbs from each node to one that has its place, then places the nodes on the way back down. */
static LtStatus order_nodes(LtModelFile *model) {
    const size_t count = model->nodes.count;
    int *order = lt_model_allocate(model, count, 2 * sizeof *order);
    bool *is_placed = order ? lt_model_allocate(model, count, sizeof *is_placed) : NULL;
    if (!is_placed) return model->error.status;
    model->node_order = order;
    int *climbed = order + count;
    for (size_t i = 0; i < count; i++) {
        size_t depth = 0;
        for (int node = (int)i; node != LT_NONE && !is_placed[node]; node = model->nodes.items[node].parent) {
            const int parent = model->nodes.items[node].parent;
            if (depth == count || parent < LT_NONE || parent >= (int)count) {
                return lt_model_damaged(model, "its nodes do not form a tree");
            }
            climbed[depth++] = node;
        }
        while (depth > 0) {
            *order = climbed[--depth];
            is_placed[*order++] = true;
        }
    }
    return LT_OK;
}

LtStatus lt_model_check(LtModelFile *model) {
    if (model->meshes.count == 0 && model->actions.count == 0) {
        return lt_fail(&model->error, LT_BAD_DATA, "the model has no triangles; %s",
                       model->warning_count > 0 ? model->warnings[model->warning_count - 1].text
                                                : "export it again, with its meshes");
    }
    for (size_t i = 0; i < model->meshes.count; i++) LT_TRY(check_mesh(model, &model->meshes.items[i]));
    return order_nodes(model);
}
