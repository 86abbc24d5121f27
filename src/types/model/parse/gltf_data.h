/* glTF's container, buffers and accessors, which the other parts of the parser read through. */
#ifndef LT_TYPES_MODEL_PARSE_GLTF_DATA_H
#define LT_TYPES_MODEL_PARSE_GLTF_DATA_H

#include "formats/json_reader.h"
#include "types/model/parse/model_file.h"

/* An accessor's numbers, as floats with `width` of them to an element. */
typedef struct LtGltfFloats {
    const float *items;
    size_t count, width;
} LtGltfFloats;

/* The top-level lists that other parts of the file refer to by number. */
typedef enum LtGltfList {
    LT_GLTF_ACCESSORS,
    LT_GLTF_BUFFERS,
    LT_GLTF_VIEWS,
    LT_GLTF_IMAGES,
    LT_GLTF_MATERIALS,
    LT_GLTF_MESHES,
    LT_GLTF_NODES,
    LT_GLTF_SAMPLERS,
    LT_GLTF_SKINS,
    LT_GLTF_TEXTURES,
    LT_GLTF_LIST_COUNT
} LtGltfList;

typedef struct LtGltf {
    LtModelFile *model;
    LtJsonDocument json;
    LtNodeIndex lists[LT_GLTF_LIST_COUNT];
    LtBytes *buffers;
    LtGltfFloats *accessors; /* those that have been read */
} LtGltf;

static inline bool lt_gltf_has(LtNode node) {
    return node.kind != LT_NODE_ABSENT;
}

static inline LtNode lt_gltf_extension(LtNode object, const char *name) {
    return lt_node_get(lt_node_get(object, "extensions"), name);
}

/* Parses the JSON of a .gltf or .glb, and reads its buffers. Free `json` even if it fails. */
LtStatus lt_gltf_open(LtGltf *gltf, LtBytes file);

/* Follows an index into a list. `position` may be NULL. */
LtStatus lt_gltf_follow(const LtGltf *gltf, LtNode index, LtGltfList list, LtNode *item, int *position);

/* Reads a JSON array. If it is absent, the numbers stay as they are. */
LtStatus lt_gltf_read_numbers(const LtGltf *gltf, LtNode array, size_t count, float *numbers);

/* A URI's bytes if it holds them; otherwise the file name that it stands for. */
LtStatus lt_gltf_read_uri(const LtGltf *gltf, const char *uri, LtBytes *bytes, const char **path);

LtStatus lt_gltf_read_view(const LtGltf *gltf, LtNode index, LtBytes *bytes, size_t *stride);

/* An element may have one number less than `width`, as a colour without alpha has; that number is then 1. */
LtStatus lt_gltf_read_floats(const LtGltf *gltf, LtNode index, size_t width, LtGltfFloats *floats);
LtStatus lt_gltf_read_indices(const LtGltf *gltf, LtNode index, LtCorners *indices, size_t *count);

#endif
