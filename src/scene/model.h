/* What a scene stack is made of.
 * A change goes from `requested` (during a frame) to `incoming` (loading, then fading out) to done. */
#ifndef LT_SCENE_MODEL_H
#define LT_SCENE_MODEL_H

#include "scene/instance.h"

typedef enum LtChangeKind {
    LT_CHANGE_NONE,
    LT_CHANGE_SWITCH,
    LT_CHANGE_PUSH,
    LT_CHANGE_REPLACE,
    LT_CHANGE_POP
} LtChangeKind;

typedef struct LtChange {
    LtChangeKind kind;
    const LtSceneDef *def; /* for a pop: the scene to uncover, or NULL to remove one */
    LtInstance *scene;     /* NULL for a pop */
    float fade_seconds;
    bool draw_below;
} LtChange;

struct LtSceneStack {
    LtStore *store;
    LtSceneStackDesc desc;
    LtList scenes; /* the bottom first */
    LtChange requested, incoming;
    LtInstance *loading_scene; /* loaded for good; it has entered while it is shown */
    float waited_seconds, seconds_since_change;
    float darkness, fade_in_seconds;
    uint64_t frame;
    bool is_busy; /* in a call that runs callbacks */
    bool is_held; /* no change may land */
    bool has_ended;
};

static inline LtInstance *lt_instance_at(const LtLink *link) {
    return LT_OWNER(link, LtInstance, link);
}

#endif
