/* A model between `decode` and `finish`, and once it is loaded. */
#ifndef LT_TYPES_MODEL_WORK_H
#define LT_TYPES_MODEL_WORK_H

#include "base/list.h"
#include "types/gl/texture_load.h"
#include "types/model/mesh_upload.h"
#include "types/model/rig.h"

#include <lantern/model.h>

/* raylib's MAX_MATERIAL_MAPS is 12 unless its build raises it. DrawMesh reads that many. */
enum { LT_USUAL_MAPS = 12, LT_MAPS_PER_MATERIAL = 16 };

/* What a material has of the store's, beyond what it was loaded with. The model is one of the users of each. */
typedef struct LtBorrowed {
    struct LtProgram *program;        /* or NULL */
    unsigned textures[LT_USUAL_MAPS]; /* or 0 */
} LtBorrowed;

typedef struct LtBorrowing {
    LtBorrowed now;
    LtBorrowed before; /* room to work in */
} LtBorrowing;

typedef struct LtModelValue {
    Model model; /* the meshes' arrays are raylib's, since its functions may replace them; all else is in the arena */
    ModelAnimation *animations;
    const char **animation_names; /* whole, where raylib has room for only the start */
    int animation_count;
    MaterialMap *maps;        /* of all the materials */
    MaterialMap *loaded_maps; /* as they were loaded, to tell what the game has changed */
    LtBorrowing *borrowings;  /* for each material */
    LtLink link;              /* among the models that borrow */
    bool is_borrowing, is_in_gl;
    Texture2D *own_textures; /* those that are no assets of their own, and zero for the others */
    size_t own_texture_count;
    LtArena arena;
} LtModelValue;

typedef enum LtImageSource { LT_IMAGE_LEFT_OUT, LT_IMAGE_DEPENDENCY, LT_IMAGE_OWN } LtImageSource;

/* One of the file's images, in one of the ways that its materials use it. */
typedef struct LtModelTexture {
    const LtModelMap *use; /* the first map that has it; only for `decode` */
    int next_of_image;     /* or LT_NONE */
    LtImageSource source;
    size_t dependency;
    LtTextureWork *own;  /* NULL until its pixels are decoded */
    size_t offset, size; /* of its image, if that lies in the model's own file and is used whole; or else 0 */
} LtModelTexture;

/* A desktop pack has such an image as BC7 too, under this key, if the model is lossy. */
#define LT_MODEL_IMAGE_KEY "as-image-%zu"

/* A file that was read, and that the parsed model may point into. */
typedef struct LtModelSource {
    LtBytes bytes;
    const struct LtModelSource *next;
} LtModelSource;

typedef struct LtModelWork {
    const LtGl *gl;     /* only for its limits */
    const char *format; /* "glTF"; NULL until the file has been read */
    bool skins_on_gpu;
    bool converts_colors; /* from linear to sRGB */
    bool makes_back_faces;
    bool has_failed_load; /* reading a side file has, and its cause must stand */
    bool has_warned_of_shear, has_warned_of_mirror;
    /* These three are freed at the end of `decode`, since that would take the main thread too long. */
    LtModelFile file;
    LtRig rig;
    const LtModelSource *sources;
    LtBytes own_file; /* one of those */

    LtArena arena; /* for what `finish` needs */
    size_t bytes;
    LtModelTexture *textures; /* each has the same place in the value's own_textures */
    size_t texture_count;
    int *map_textures; /* for each map of each material, or LT_NONE */
    size_t steps_done; /* of `decode`, then of `finish` */
    LtMeshUpload mesh_upload;
} LtModelWork;

/* Zeroed memory that lasts as long as the value, or NULL. */
void *lt_model_keep(LtModelWork *work, LtModelValue *value, uint64_t count, size_t size);

/* One of the file's colours, as raylib draws it. */
Color lt_model_color(const LtModelWork *work, const float levels[4]);

/* The steps of `decode`, in order. They fail through the error of the work's file. */
LtStatus lt_model_start_value(LtModelWork *work, LtModelValue *value); /* calls the next three */
LtStatus lt_model_make_skeleton(LtModelWork *work, LtModelValue *value);
LtStatus lt_model_check_meshes_fit(LtModelWork *work); /* in the memory limit, all together, before any is made */
LtStatus lt_model_make_materials(LtModelWork *work, LtModelValue *value);
LtStatus lt_model_make_mesh(LtModelWork *work, LtModelValue *value, size_t number);
LtStatus lt_model_make_animation(LtModelWork *work, LtModelValue *value, size_t number);

/* These fail the load. The first is for `decode` and the second for `finish`. Both may return LT_PENDING. */
LtStatus lt_model_read_texture(LtLoad *load, LtModelTexture *texture);
LtStatus lt_model_upload_texture(LtLoad *load, LtModelTexture *texture, Texture2D *uploaded);
void lt_model_free_pixels(LtLoad *load, LtModelTexture *texture);

/* Gives the materials their textures and shader. For `finish`. */
void lt_model_fill_materials(LtLoad *load);

/* Makes a model's materials as they were loaded, but for what the game has changed in `previous`. */
void lt_model_carry_over(const LtModelValue *previous, const LtModelValue *value);

#endif
