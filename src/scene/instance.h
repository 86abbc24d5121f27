/* One living scene: its memory, its scope, and the order of its callbacks. */
#ifndef LT_SCENE_INSTANCE_H
#define LT_SCENE_INSTANCE_H

#include "base/list.h"

#include <lantern/core.h>

/* The state and the arguments follow it in memory. */
typedef struct LtInstance {
    LtScene scene;
    size_t size;
    size_t users; /* its children, and its place on the stack or on the way there */
    LtLink link;
    bool entered;
    bool draw_below;
    uint64_t drawn_in_frame;
} LtInstance;

static inline LtInstance *lt_instance_of(const LtScene *scene) {
    return (LtInstance *)scene;
}

/* NULL is fine. */
static inline const char *lt_scene_def_name(const LtSceneDef *def) {
    return def && def->name ? def->name : "unnamed";
}

/* Has one user, and has had no callback yet. NULL, after a report, if memory ran out. `options` may be NULL. */
LtInstance *lt_instance_create(LtSceneStack *stack, const LtSceneDef *def, const LtSwitch *options);

/* Makes the scope, acquires what the catalog has for the scene, and calls `load`. Takes over one use of `parent`, which
 * may be NULL. False if memory ran out. */
bool lt_instance_load(LtInstance *instance, LtInstance *parent, LtScope *root);

/* Whether its assets and all its parents' have settled. `is_first` says that the stack has no scene yet.
 * `progress` may be NULL. */
bool lt_instance_is_ready(const LtInstance *instance, bool is_first, float *progress);

/* The instance of `def` that `from` is, or descends from. NULL if there is none. */
LtInstance *lt_instance_find_self_or_ancestor(LtInstance *from, const LtSceneDef *def);

/* Parents enter first. Each does nothing the second time. */
void lt_instance_enter(LtInstance *instance);
void lt_instance_leave(LtInstance *instance);

void lt_instance_resume(LtInstance *instance);

/* The last user's release leaves, unloads and frees it, and releases its parent. NULL is fine. */
void lt_instance_release(LtInstance *instance);

#endif
