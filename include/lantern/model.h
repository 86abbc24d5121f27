/* Models and their animations: glTF, GLB, OBJ with MTL, IQM, M3D and VOX. Main thread.
 *
 * The option colors=linear keeps a glTF's colours as they are stored, and back_faces=0 ignores its double-sided
 * materials. The option skinning=gpu is for a raylib built with SUPPORT_GPU_SKINNING and a shader that moves the
 * vertices. The placeholder is a pink and black cube, one unit wide, with no animations. */
#ifndef LANTERN_MODEL_H
#define LANTERN_MODEL_H

#include "type.h"

#include <raylib.h>

LT_API const LtType lt_model_type;

/* The scope owns the model and the textures that came with it: never pass it to UnloadModel. A texture or shader that
 * the game puts in a material carries over a hot reload. If it came from this store, the model keeps it alive.
 *
 * Everyone who gets the model shares its meshes and materials, and a Model holds one pose. To draw it in several, call
 * UpdateModelAnimation before each DrawModel. */
LT_API LtModelId lt_model_id(LtStore *store, const char *name); /* name to id; loads nothing */
LT_API Model lt_model(LtScope *scope, LtModelId id);            /* the getter; never fails */
LT_API Model lt_load_model(LtScope *scope, const char *name);   /* ready on return */
#define lt_model(scope, id) lt_model(scope, LT_ONLY(LtModelId, id))

typedef struct LtModelAnimations {
    const ModelAnimation *items;
    int count;
} LtModelAnimations;

/* The animations in the model's file. A file that holds nothing else loads as a model without meshes. These are getters
 * too, and their results last as long as the model. */
LT_API LtModelAnimations lt_model_animations(LtScope *scope, LtModelId id);
#define lt_model_animations(scope, id) lt_model_animations(scope, LT_ONLY(LtModelId, id))

/* One of them, by name. If there is none, it has no keyframes, and UpdateModelAnimation does nothing with it. */
LT_API ModelAnimation lt_model_animation(LtScope *scope, LtModelId id, const char *name);
#define lt_model_animation(scope, id, name) lt_model_animation(scope, LT_ONLY(LtModelId, id), name)

#endif
