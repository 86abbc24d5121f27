/* Carrying out a change of scene: the state machine between two frames. */
#ifndef LT_SCENE_CHANGE_H
#define LT_SCENE_CHANGE_H

#include "scene/model.h"

/* Takes up the request, and moves the incoming change on. */
void lt_change_advance(LtSceneStack *stack, float seconds);

/* Drops the changes under way, and then every scene. */
void lt_change_clear_stack(LtSceneStack *stack);

#endif
