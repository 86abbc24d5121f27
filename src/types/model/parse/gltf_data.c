#include "types/model/parse/gltf_data.h"

#include "base/cursor.h"
#include "base/text.h"
#include "formats/base64.h"

#include <float.h>
#include <limits.h>
#include <math.h>

enum { MOST_JSON_VALUES = 2000000 };

static const char *const list_names[LT_GLTF_LIST_COUNT] = {
    [LT_GLTF_ACCESSORS] = "accessors", [LT_GLTF_BUFFERS] = "buffers",     [LT_GLTF_VIEWS] = "bufferViews",
    [LT_GLTF_IMAGES] = "images",       [LT_GLTF_MATERIALS] = "materials", [LT_GLTF_MESHES] = "meshes",
    [LT_GLTF_NODES] = "nodes",         [LT_GLTF_SKINS] = "skins",         [LT_GLTF_TEXTURES] = "textures",
    [LT_GLTF_SAMPLERS] = "samplers",
};

LtStatus lt_gltf_follow(const LtGltf *gltf, LtNode index, LtGltfList list, LtNode *item, int *position) {
    const LtNodeIndex items = gltf->lists[list];
    int at = LT_NONE;
    lt_node_to_int(index, 0, (int)items.count - 1, &at);
    *item = lt_node_at(items, (size_t)at);
    if (position) *position = at;
    if (at != LT_NONE) return LT_OK;
    lt_model_damaged(gltf->model, "it refers to one of its %s that is not there", list_names[list]);
    return LT_BAD_DATA;
}

LtStatus lt_gltf_read_numbers(const LtGltf *gltf, LtNode array, size_t count, float *numbers) {
    bool is_sound = !lt_gltf_has(array) || array.count == count;
    for (LtMembers each = lt_members(array); is_sound && lt_members_next(&each);) {
        is_sound = lt_node_to_float(each.node, &numbers[each.position]);
    }
    return is_sound ? LT_OK : lt_model_damaged(gltf->model, "\"%s\" is not %zu numbers", array.key, count);
}

static LtStatus decode_base64(LtModelFile *model, const char *text, LtBytes *bytes) {
    const size_t length = strcspn(text, "=");
    unsigned char *out = lt_model_allocate(model, lt_base64_room(length), 1);
    if (!out) return model->error.status;
    bytes->data = out;
    if (lt_base64_decode(text, length, "\r\n", out, &bytes->size)) return LT_OK;
    return lt_model_damaged(model, "a data URI is not base64");
}

LtStatus lt_gltf_read_uri(const LtGltf *gltf, const char *uri, LtBytes *bytes, const char **path) {
    if (lt_text_starts_with(uri, "data:")) {
        const char *comma = strchr(uri, ',');
        return decode_base64(gltf->model, comma ? comma + 1 : uri, bytes);
    }
    char *out = lt_model_allocate(gltf->model, strlen(uri) + 1, 1);
    if (!out) return gltf->model->error.status;
    for (*path = out; *uri; out++) {
        const bool is_escape = uri[0] == '%' && lt_ascii_digit_value(uri[1]) < 16 && lt_ascii_digit_value(uri[2]) < 16;
        *out = (char)(is_escape ? lt_ascii_digit_value(uri[1]) * 16 + lt_ascii_digit_value(uri[2])
                                : (unsigned char)uri[0]);
        uri += is_escape ? 3 : 1;
    }
    return LT_OK;
}

static LtStatus read_buffer(const LtGltf *gltf, LtNode buffer, LtBytes *bytes) {
    LtModelFile *model = gltf->model;
    const LtNode uri = lt_node_get(buffer, "uri");
    const char *written = NULL;
    const char *path = NULL;
    if (uri.kind == LT_NODE_STRING) LT_TRY(lt_gltf_read_uri(gltf, uri.text, bytes, &written));
    const LtStatus status =
        written ? model->read_side_file(model->context, written, false, bytes, &path, &model->error) : LT_OK;
    if (status == LT_NOT_FOUND) {
        return lt_fail(&model->error, status, "its buffer '%s' was not found; keep it with the .gltf, or export a GLB",
                       path);
    }
    LT_TRY(status);
    const double length = lt_node_get(buffer, "byteLength").number;
    if ((double)bytes->size >= length) return LT_OK;
    return lt_model_damaged(model, "the buffer '%s' has %zu of its %.0f bytes", path ? path : "inside it", bytes->size,
                            length);
}

static LtStatus split_glb(LtModelFile *model, LtBytes file, LtBytes *json, LtBytes *binary) {
    LtCursor cursor = lt_cursor(file);
    lt_cursor_skip(&cursor, 8);
    const uint32_t length = lt_cursor_le32(&cursor);
    if (cursor.overrun || length > file.size)
        return lt_model_damaged(model, "the file ends after %zu bytes", file.size);
    while (cursor.position < length && !cursor.overrun) {
        const uint32_t size = lt_cursor_le32(&cursor);
        const LtBytes kind = lt_cursor_take(&cursor, 4);
        const LtBytes chunk = lt_cursor_take(&cursor, size);
        if (kind.size > 0 && memcmp(kind.data, "JSON", 4) == 0) *json = chunk;
        if (kind.size > 0 && memcmp(kind.data, "BIN", 4) == 0) *binary = chunk;
    }
    return cursor.overrun || json->size == 0 ? lt_model_damaged(model, "a chunk is missing") : LT_OK;
}

static const char compressions[] = "KHR_draco_mesh_compression EXT_meshopt_compression KHR_meshopt_compression";

/* These are read, or add nothing to a Model, or get a warning at the place where they are used. */
static const char known_extensions[] =
    "KHR_mesh_quantization KHR_texture_transform EXT_mesh_gpu_instancing KHR_animation_pointer KHR_lights_punctual "
    "KHR_texture_basisu EXT_texture_webp EXT_texture_avif";

static LtStatus check_features(const LtGltf *gltf) {
    LtError *error = &gltf->model->error;
    const char *version = lt_node_get(lt_node_get(gltf->json.root, "asset"), "version").text;
    if (!version[0]) return lt_fail(error, LT_BAD_DATA, "this JSON is not glTF; check the name, or export it as glTF");
    if (version[0] != '2') return lt_fail(error, LT_UNSUPPORTED, "this is glTF %s; export it as glTF 2.0", version);
    const LtNode required = lt_node_get(gltf->json.root, "extensionsRequired");
    for (LtMembers each = lt_members(required); lt_members_next(&each);) {
        const char *name = each.node.text;
        if (lt_word_index(compressions, name) >= 0) {
            return lt_fail(error, LT_UNSUPPORTED,
                           "its meshes are compressed with %s, which is not supported; export it without compression",
                           name);
        }
        if (lt_text_starts_with(name, "KHR_materials_") || lt_word_index(known_extensions, name) >= 0) continue;
        LT_TRY(
            lt_model_warn(gltf->model, "the glTF extension %s is not supported, so what it adds was left out", name));
    }
    return LT_OK;
}

LtStatus lt_gltf_open(LtGltf *gltf, LtBytes file) {
    LtModelFile *model = gltf->model;
    LtBytes json = {0};
    LtBytes binary = {0};
    if (file.size >= 4 && memcmp(file.data, "glTF", 4) == 0) {
        if (file.size > 4 && file.data[4] == 1) {
            return lt_fail(&model->error, LT_UNSUPPORTED, "this is GLB version 1; export it as glTF 2.0");
        }
        LT_TRY(split_glb(model, file, &json, &binary));
    } else {
        json = file;
    }
    LT_TRY(lt_json_read(json, MOST_JSON_VALUES, &model->arena, &gltf->json, &model->error));
    LT_TRY(check_features(gltf));
    for (size_t i = 0; i < LT_GLTF_LIST_COUNT; i++) {
        const LtNode list = lt_node_get(gltf->json.root, list_names[i]);
        if (!lt_node_index(list, &model->arena, &gltf->lists[i])) return lt_fail_memory(&model->error);
    }

    const LtNode buffers = lt_node_get(gltf->json.root, "buffers");
    gltf->buffers = lt_model_allocate(model, buffers.count + 1, sizeof *gltf->buffers);
    gltf->accessors = lt_model_allocate(model, gltf->lists[LT_GLTF_ACCESSORS].count, sizeof *gltf->accessors);
    if (!gltf->buffers || !gltf->accessors) return model->error.status;
    gltf->buffers[0] = binary;
    for (LtMembers each = lt_members(buffers); lt_members_next(&each);) {
        LT_TRY(read_buffer(gltf, each.node, &gltf->buffers[each.position]));
    }
    return LT_OK;
}

/* A member that counts something. One that is absent is 0, and one that is no count is larger than any buffer. */
static uint64_t size_of(LtNode object, const char *key) {
    int size = 0;
    return lt_node_to_int(lt_node_get(object, key), 0, INT_MAX, &size) ? (uint64_t)size : UINT32_MAX;
}

LtStatus lt_gltf_read_view(const LtGltf *gltf, LtNode index, LtBytes *bytes, size_t *stride) {
    LtNode view;
    LtNode buffer;
    int position = 0;
    LT_TRY(lt_gltf_follow(gltf, index, LT_GLTF_VIEWS, &view, NULL));
    LT_TRY(lt_gltf_follow(gltf, lt_node_get(view, "buffer"), LT_GLTF_BUFFERS, &buffer, &position));
    LtCursor cursor = lt_cursor(gltf->buffers[position]);
    lt_cursor_skip(&cursor, size_of(view, "byteOffset"));
    *bytes = lt_cursor_take(&cursor, size_of(view, "byteLength"));
    *stride = (size_t)size_of(view, "byteStride");
    return cursor.overrun ? lt_model_damaged(gltf->model, "a view runs past the end of its buffer") : LT_OK;
}

/* Elements of numbers in a buffer view. */
typedef struct Strip {
    const unsigned char *data;
    size_t count, width, stride;
    LtNumberType type;
    bool normalised;
} Strip;

static LtStatus read_type(const LtGltf *gltf, LtNode object, LtNumberType *type) {
    switch (size_of(object, "componentType")) {
    case 5120: *type = LT_INT8; return LT_OK;
    case 5121: *type = LT_UINT8; return LT_OK;
    case 5122: *type = LT_INT16; return LT_OK;
    case 5123: *type = LT_UINT16; return LT_OK;
    case 5125: *type = LT_UINT32; return LT_OK;
    case 5126: *type = LT_FLOAT32; return LT_OK;
    default: return lt_model_damaged(gltf->model, "an accessor has an unknown componentType");
    }
}

/* Finds the data for a strip of which all else is known. */
static LtStatus locate(const LtGltf *gltf, LtNode object, Strip *strip) {
    LtBytes view;
    LT_TRY(lt_gltf_read_view(gltf, lt_node_get(object, "bufferView"), &view, &strip->stride));
    const size_t element_size = strip->width * lt_number_size(strip->type);
    if (strip->stride == 0) strip->stride = element_size;
    LtCursor cursor = lt_cursor(view);
    lt_cursor_skip(&cursor, size_of(object, "byteOffset"));
    strip->data =
        lt_cursor_take(&cursor, strip->count ? (strip->count - 1) * (uint64_t)strip->stride + element_size : 0).data;
    return cursor.overrun ? lt_model_damaged(gltf->model, "an accessor runs past the end of its view") : LT_OK;
}

static double number_at(const Strip *strip, size_t element, size_t part) {
    if (!strip->data) return 0;
    return lt_number_read(strip->data + element * strip->stride + part * lt_number_size(strip->type), strip->type,
                          strip->normalised);
}

static LtStatus open_accessor(const LtGltf *gltf, LtNode accessor, size_t width, Strip *strip) {
    static const size_t widths[] = {0, 1, 2, 3, 4, 16};
    *strip = (Strip){
        .count = (size_t)size_of(accessor, "count"),
        .width = widths[1 + lt_word_index("SCALAR VEC2 VEC3 VEC4 MAT4", lt_node_get(accessor, "type").text)],
        .normalised = lt_node_get(accessor, "normalized").number != 0,
    };
    if (strip->width != width && (strip->width != 3 || width != 4)) {
        return lt_model_damaged(gltf->model, "an accessor has the wrong type for its use");
    }
    LT_TRY(read_type(gltf, accessor, &strip->type));
    return lt_node_get(accessor, "bufferView").kind == LT_NODE_ABSENT ? LT_OK : locate(gltf, accessor, strip);
}

/* The elements that a sparse accessor replaces. There are none if it is not sparse. */
typedef struct Sparse {
    Strip places, values;
} Sparse;

static LtStatus open_sparse(const LtGltf *gltf, LtNode accessor, Strip whole, Sparse *sparse) {
    const LtNode from = lt_node_get(accessor, "sparse");
    const size_t count = (size_t)size_of(from, "count");
    *sparse = (Sparse){{.count = count, .width = 1}, whole};
    sparse->values.count = count;
    if (!lt_gltf_has(from)) return LT_OK;
    LT_TRY(lt_model_spend(gltf->model, count, sizeof(float)));
    LT_TRY(read_type(gltf, lt_node_get(from, "indices"), &sparse->places.type));
    LT_TRY(locate(gltf, lt_node_get(from, "indices"), &sparse->places));
    LT_TRY(locate(gltf, lt_node_get(from, "values"), &sparse->values));
    for (size_t i = 0; i < count; i++) {
        const double place = number_at(&sparse->places, i, 0);
        if (place < 0 || place >= (double)whole.count) {
            return lt_model_damaged(gltf->model, "a sparse accessor has no such element");
        }
    }
    return LT_OK;
}

/* Most accessors are plain arrays, just as this machine has them, and can be used where they lie. */
static bool is_array_of(const Strip *strip, LtNumberType type, size_t width) {
    const bool is_little_endian = *(const unsigned char *)&(const uint16_t){1} == 1;
    const size_t size = lt_number_size(type);
    return is_little_endian && strip->type == type && strip->width == width && strip->stride == width * size &&
           strip->data && (uintptr_t)strip->data % size == 0;
}

static const float *as_finite_floats(const Strip *strip, size_t width) {
    if (!is_array_of(strip, LT_FLOAT32, width)) return NULL;
    const float *numbers = (const float *)(const void *)strip->data;
    int unusable = 0;
    for (size_t i = 0; i < strip->count * width; i++) unusable |= !(fabsf(numbers[i]) <= FLT_MAX);
    return unusable ? NULL : numbers;
}

LtStatus lt_gltf_read_floats(const LtGltf *gltf, LtNode index, size_t width, LtGltfFloats *floats) {
    LtNode accessor;
    int position = 0;
    LT_TRY(lt_gltf_follow(gltf, index, LT_GLTF_ACCESSORS, &accessor, &position));
    *floats = gltf->accessors[position];
    if (floats->width == width) return LT_OK;

    Strip strip;
    Sparse sparse;
    LT_TRY(open_accessor(gltf, accessor, width, &strip));
    LT_TRY(open_sparse(gltf, accessor, strip, &sparse));
    LT_TRY(lt_model_spend(gltf->model, strip.count, width * sizeof(float)));
    const float *lying = sparse.places.count == 0 ? as_finite_floats(&strip, width) : NULL;
    if (lying) {
        *floats = gltf->accessors[position] = (LtGltfFloats){lying, strip.count, width};
        return LT_OK;
    }
    float *out = lt_arena_allocate(&gltf->model->arena, strip.count, width * sizeof *out);
    if (!out) return lt_fail_memory(&gltf->model->error);
    for (size_t i = 0; i < strip.count; i++) {
        for (size_t k = 0; k < width; k++) out[i * width + k] = k < strip.width ? (float)number_at(&strip, i, k) : 1;
    }
    for (size_t i = 0; i < sparse.places.count; i++) {
        float *element = out + (size_t)number_at(&sparse.places, i, 0) * width;
        for (size_t k = 0; k < strip.width; k++) element[k] = (float)number_at(&sparse.values, i, k);
    }
    *floats = gltf->accessors[position] = (LtGltfFloats){out, strip.count, width};
    return LT_OK;
}

LtStatus lt_gltf_read_indices(const LtGltf *gltf, LtNode index, LtCorners *indices, size_t *count) {
    LtNode accessor;
    Strip strip;
    LT_TRY(lt_gltf_follow(gltf, index, LT_GLTF_ACCESSORS, &accessor, NULL));
    LT_TRY(open_accessor(gltf, accessor, 1, &strip));
    const bool is_unsigned = strip.type == LT_UINT8 || strip.type == LT_UINT16 || strip.type == LT_UINT32;
    if (!is_unsigned) return lt_model_damaged(gltf->model, "indices are not unsigned whole numbers");
    Sparse sparse;
    LT_TRY(open_sparse(gltf, accessor, strip, &sparse));
    *count = strip.count;
    LT_TRY(lt_model_spend(gltf->model, strip.count, sizeof(uint32_t)));
    *indices = (LtCorners){0};
    if (sparse.places.count == 0 && is_array_of(&strip, LT_UINT16, 1)) indices->narrow = (const void *)strip.data;
    if (sparse.places.count == 0 && is_array_of(&strip, LT_UINT32, 1)) indices->wide = (const void *)strip.data;
    if (lt_has_corners(*indices)) return LT_OK;

    uint32_t *out = lt_arena_allocate(&gltf->model->arena, strip.count, sizeof *out);
    if (!out) return lt_fail_memory(&gltf->model->error);
    for (size_t i = 0; i < strip.count; i++) out[i] = (uint32_t)number_at(&strip, i, 0);
    for (size_t i = 0; i < sparse.places.count; i++) {
        out[(size_t)number_at(&sparse.places, i, 0)] = (uint32_t)number_at(&sparse.values, i, 0);
    }
    indices->wide = out;
    return LT_OK;
}
