/* A model between `decode` and `finish`, and once it is loaded. */
#ifndef LT_TYPES_MODEL_WORK_H
#define LT_TYPES_MODEL_WORK_H

#include "types/model/parse/model_file.h"
#include "types/pixels/pixels.h"

#include <lantern/model.h>

#define RAYMATH_STATIC_INLINE
#include <raymath.h>

static inline Vector3 lt_vector3_at(const float *numbers) {
    return (Vector3){numbers[0], numbers[1], numbers[2]};
}

typedef struct LtModelValue {
    Model model; /* the meshes' arrays are raylib's, since its functions may replace them; all else is in the arena */
    ModelAnimation *animations;
    int animation_count;
    MaterialMap *loaded_maps; /* the materials' maps as they were loaded, to tell what the game has changed */
    Texture2D *own_textures;  /* those that are no assets of their own */
    size_t own_texture_count;
    LtArena arena;
} LtModelValue;

typedef enum LtPictureSource { LT_PICTURE_UNUSED, LT_PICTURE_DEPENDENCY, LT_PICTURE_OWN } LtPictureSource;

/* One image, or one channel of it. */
typedef struct LtModelPicture {
    LtPictureSource source;
    size_t number; /* of the dependency, or in own_textures */
    LtPixels pixels;
} LtModelPicture;

enum { LT_PICTURES_PER_IMAGE = 4 };

typedef struct LtModelWork {
    const char *format; /* "glTF"; NULL until the file has been read */
    bool skins_on_gpu;
    bool has_failed_load; /* reading a side file has, and its cause must stand */
    LtModelFile file;
    size_t bytes;
    Matrix *node_matrices; /* at rest, in the model's space */
    Transform *node_poses; /* room to pose the nodes in */
    int *node_bones;       /* each node's bone, or LT_NONE */
    int *nearest_bones;    /* the same, or else the bone that the node hangs from */
    int bone_count;
    bool has_still_nodes;     /* more of them move than can be bones */
    LtModelPicture *pictures; /* by image and channel */
    size_t steps_done;        /* of `decode`, then of `finish` */
} LtModelWork;

/* The steps of `decode`, in order. They fail through the error of the work's file. */
LtStatus lt_model_make_skeleton(LtModelWork *work, LtModelValue *value);
LtStatus lt_model_check_meshes_fit(LtModelWork *work); /* in the memory limit, all together, before any is made */
LtStatus lt_model_allocate_materials(LtModelWork *work, LtModelValue *value);
LtStatus lt_model_make_mesh(LtModelWork *work, const LtModelMesh *from, Mesh *mesh);
LtStatus lt_model_make_animation(LtModelWork *work, LtModelValue *value, const LtModelAction *action,
                                 ModelAnimation *animation);

/* Zeroed memory that lasts as long as the value, or NULL. */
void *lt_model_keep(LtModelWork *work, LtModelValue *value, uint64_t count, size_t size);

static inline unsigned char lt_model_color_byte(float level) {
    return (unsigned char)(Clamp(level, 0, 1) * 255 + 0.5f);
}

Matrix lt_matrix_from_columns(const float numbers[16]);

/* The bone that a node is, or hangs from; or LT_NONE. */
int lt_model_bone_above(const LtModelWork *work, int node);

/* Materials. These fail the load. The first is for `decode`, and the others for `finish`. */
LtStatus lt_model_read_pictures(LtLoad *load, const LtModelMaterial *material);
LtStatus lt_model_upload_picture(LtLoad *load, LtModelPicture *picture);
void lt_model_fill_materials(LtLoad *load);

#endif
