/* The scene stack. A change goes from `requested` (during a frame) to `incoming` (loading, then fading out) to done. */
#ifndef LT_SCENE_STACK_H
#define LT_SCENE_STACK_H

#include "scene/instance.h"

typedef enum LtChangeKind { LT_CHANGE_NONE, LT_CHANGE_SWITCH, LT_CHANGE_PUSH, LT_CHANGE_POP } LtChangeKind;

typedef struct LtChange {
    LtChangeKind kind;
    LtInstance *scene; /* NULL for a pop */
    float fade_seconds;
    bool draw_below;
} LtChange;

struct LtSceneStack {
    LtStore *store;
    LtSceneStackDesc desc;
    LtList scenes; /* the bottom first */
    LtChange requested, incoming;
    LtInstance *loading_scene; /* loaded for good; it has entered while it is shown */
    float waited_seconds;
    float darkness, fade_in_seconds;
    uint64_t frame;
    bool is_busy; /* in a call that runs callbacks */
    bool has_ended;
};

static inline LtInstance *lt_instance_at(const LtLink *link) {
    return LT_OWNER(link, LtInstance, link);
}

/* The instance of `def` that `from` is, or is a child of. */
LtInstance *lt_instance_find_self_or_ancestor(LtInstance *from, const LtSceneDef *def);

/* Replaces any request made earlier in this frame. */
void lt_change_request(LtSceneStack *stack, LtChangeKind kind, const LtSceneDef *def, const LtSwitch *options);

/* Takes up the request, and moves the incoming change on. */
void lt_change_advance(LtSceneStack *stack, float seconds);

/* Drops the changes under way, and then every scene. */
void lt_change_clear_stack(LtSceneStack *stack);

#endif
