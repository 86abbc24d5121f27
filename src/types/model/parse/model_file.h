/* A model as its file has it, in one form for all formats. Each parser checks every number that it hands on: indices
 * are in range, floats are finite, and nodes form trees. */
#ifndef LT_TYPES_MODEL_PARSE_MODEL_FILE_H
#define LT_TYPES_MODEL_PARSE_MODEL_FILE_H

#include "base/arena.h"
#include "base/error.h"
#include "types/gl/parse/sampler.h"

enum { LT_NONE = -1 };

/* Each part starts at this position among a pose's ten numbers. */
typedef enum LtPosePart { LT_TRANSLATION = 0, LT_ROTATION = 3, LT_SCALE = 7, LT_POSE_SIZE = 10 } LtPosePart;

typedef struct LtModelNode {
    const char *name;
    int parent;
    float pose[LT_POSE_SIZE];
    const float *matrix; /* 16 numbers by column, in place of the pose; or NULL */
} LtModelNode;

typedef struct LtModelSkin {
    const int *joints; /* nodes */
    size_t joint_count;
    const float *inverse_binds; /* a matrix for each joint, or NULL if the vertices are in the rest pose already */
} LtModelSkin;

typedef enum LtAttribute {
    LT_POSITIONS,
    LT_NORMALS, /* where one is zero, it is worked out from the triangles */
    LT_TANGENTS,
    LT_TEXCOORDS,
    LT_TEXCOORDS2,
    LT_COLORS,
    LT_JOINTS, /* positions in the skin's joints */
    LT_WEIGHTS,
    LT_ATTRIBUTE_COUNT
} LtAttribute;

/* The numbers that each attribute has for a vertex. */
extern const size_t lt_attribute_sizes[LT_ATTRIBUTE_COUNT];

/* Numbers of vertices, in one of two widths. Zero is none, and stands for 0, 1, 2 and so on. */
typedef struct LtCorners {
    const uint32_t *wide;
    const uint16_t *narrow;
} LtCorners;

static inline size_t lt_corner_at(LtCorners corners, size_t place) {
    if (corners.narrow) return corners.narrow[place];
    return corners.wide ? corners.wide[place] : place;
}

static inline bool lt_has_corners(LtCorners corners) {
    return corners.wide || corners.narrow;
}

typedef struct LtModelMesh {
    const float *attributes[LT_ATTRIBUTE_COUNT]; /* any but the positions may be NULL */
    size_t vertex_count;
    LtCorners corners; /* three for each triangle; with none, the vertices are in that order */
    size_t triangle_count;
    int material, node, skin; /* the last two may be LT_NONE */
    const float *instances;   /* a pose in the node's space for each copy of the mesh; or NULL for just one */
    size_t instance_count;
} LtModelMesh;

typedef struct LtModelImage {
    LtBytes bytes;    /* an image file inside the model's, if there is no path */
    const char *path; /* as written */
    const char *from; /* the side file that wrote it, or NULL for the model's own */
    bool is_damaged;  /* it has neither bytes nor a path, and a warning has said why */
    bool is_guess;    /* the path may be no more than a material's name */
} LtModelImage;

/* In the order of raylib's MaterialMapIndex. */
typedef enum LtMapKind {
    LT_MAP_DIFFUSE,
    LT_MAP_SPECULAR, /* also metalness */
    LT_MAP_NORMAL,
    LT_MAP_ROUGHNESS,
    LT_MAP_OCCLUSION,
    LT_MAP_EMISSION,
    LT_MAP_HEIGHT,
    LT_MAP_COUNT
} LtMapKind;

/* Where a map's texture coordinates come from: each is `a * u + b * v + c` of one of the file's sets. */
typedef struct LtUvMapping {
    int set;
    float u[3], v[3];
} LtUvMapping;

typedef struct LtModelMap {
    int image;        /* or LT_NONE */
    int channel;      /* 1 to 3 to take just red, green or blue; otherwise 0 */
    unsigned sampler; /* LtSamplerFlags */
    int alpha_cutoff; /* pixels with this alpha or more are solid, and the others clear; 0 for none */
    LtUvMapping mapping;
    float color[4], value;
} LtModelMap;

typedef struct LtModelMaterial {
    const char *name;
    LtModelMap maps[LT_MAP_COUNT];
    bool is_double_sided;
    bool ignores_alpha; /* of its vertices' colours */
} LtModelMaterial;

typedef enum LtInterpolation { LT_LINEAR, LT_STEP, LT_CUBIC } LtInterpolation;

typedef struct LtModelChannel {
    int node;
    LtPosePart part;
    LtInterpolation interpolation;
    size_t key_count; /* at least one */
    const float *times;
    const float *values; /* for LT_CUBIC, each has its in-tangent before it and its out-tangent after */
    size_t stride;       /* floats from one value to the next */
} LtModelChannel;

static inline const float *lt_channel_value(const LtModelChannel *channel, size_t key) {
    return channel->values + (channel->interpolation == LT_CUBIC ? key * 3 + 1 : key) * channel->stride;
}

typedef struct LtModelAction {
    const char *name;
    const LtModelChannel *channels;
    size_t channel_count;
    size_t frame_count; /* to sample */
    double frame_time;  /* in the unit of the channels' times */
} LtModelAction;

/* Reads a file that the model names, and gives its virtual path. Both last as long as the model. LT_NOT_FOUND leaves
 * the error alone. */
typedef LtStatus LtSideFileReader(void *context, const char *written, bool is_text, LtBytes *bytes, const char **path,
                                  LtError *error);

enum { LT_MOST_MODEL_WARNINGS = 16 };

typedef struct LtModelWarning {
    const char *format; /* stands for its kind */
    const char *text;
} LtModelWarning;

/* The caller sets the first four members, and zeroes the rest. The result may point into the bytes that were parsed. */
typedef struct LtModelFile {
    LtArena arena;
    size_t bytes_left; /* a small file can describe a vast model, so all memory is counted against this */
    LtSideFileReader *read_side_file;
    void *context;

    LT_ARRAY(LtModelNode) nodes;
    LT_ARRAY(LtModelSkin) skins;
    LT_ARRAY(LtModelMesh) meshes;
    LT_ARRAY(LtModelImage) images;
    LT_ARRAY(LtModelMaterial) materials;
    LT_ARRAY(LtModelAction) actions;
    const int *node_order;  /* parents before their children */
    bool has_linear_colors; /* in its materials and vertices; otherwise they are sRGB */
    LtModelWarning warnings[LT_MOST_MODEL_WARNINGS];
    size_t warning_count;
    LtError error; /* why a call failed */
} LtModelFile;

/* glTF as UTF-8 JSON, or GLB; OBJ as UTF-8. Call lt_model_file_free whatever the result. */
LtStatus lt_gltf_parse(LtBytes file, LtModelFile *model);
LtStatus lt_obj_parse(LtBytes text, LtModelFile *model);
LtStatus lt_iqm_parse(LtBytes file, LtModelFile *model);
LtStatus lt_m3d_parse(LtBytes file, LtModelFile *model);
LtStatus lt_vox_parse(LtBytes file, LtModelFile *model);
void lt_model_file_free(LtModelFile *model);

/* ---- For the parsers. Whatever fails fills the model's error. ---------------------------------------------------- */

LtStatus lt_model_spend(LtModelFile *model, uint64_t count, size_t size);
void *lt_model_allocate(LtModelFile *model, uint64_t count, size_t size); /* zeroed, or NULL */
const char *lt_model_text(LtModelFile *model, LtBytes text);              /* a copy, or NULL */

/* Adds an item to one of the model's arrays. */
#define LT_MODEL_ADD(model, array, ...)                                     \
    (lt_model_spend(model, 2, LT_ITEM_SIZE(array)) != LT_OK  ? LT_TOO_LARGE \
     : LT_PUSH((model)->arena.allocator, array, __VA_ARGS__) ? LT_OK        \
                                                             : lt_fail_memory(&(model)->error))

/* White, with no images. */
LtModelMaterial lt_model_plain_material(const char *name);

/* With no parent, at the origin. */
LtModelNode lt_model_plain_node(const char *name);

/* Makes every node a joint of one skin, whose vertices are in the rest pose. */
LtStatus lt_model_add_skin_of_all_nodes(LtModelFile *model);

/* Names a part that could not be loaded as written. Only the first of each kind is kept. */
LtStatus lt_model_warn(LtModelFile *model, const char *format, ...) LT_PRINTF(2, 3);

/* For the result of reading a part that the model can do without. Damage becomes a warning, and the result LT_OK. */
LtStatus lt_model_excuse(LtModelFile *model, LtStatus status, const char *kind, const char *name);

/* "'Run'", or "number 3" for what has no name. */
typedef struct LtModelLabel {
    char text[96];
} LtModelLabel;
LtModelLabel lt_model_label(const char *name, size_t number);

/* "the model is cut short or damaged (what)", with the way out. */
LtStatus lt_model_damaged(LtModelFile *model, const char *format, ...) LT_PRINTF(2, 3);

typedef enum LtNumberType { LT_INT8, LT_UINT8, LT_INT16, LT_UINT16, LT_UINT32, LT_FLOAT32, LT_FLOAT64 } LtNumberType;
size_t lt_number_size(LtNumberType type);

/* One little-endian number. A normalised integer runs from -1 or 0 to 1. What no float can hold is 0. */
double lt_number_read(const unsigned char *bytes, LtNumberType type, bool normalised);

/* The last step of each parser: checks the indices in meshes and nodes, and puts the nodes in order. */
LtStatus lt_model_check(LtModelFile *model);

#endif
