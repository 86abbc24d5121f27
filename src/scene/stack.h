/* What an LtGame needs of its stack, beyond the public calls. Main thread. */
#ifndef LT_SCENE_STACK_H
#define LT_SCENE_STACK_H

#include <lantern/scene.h>

/* While the stack is held, the coming scene loads but does not enter. */
void lt_scene_stack_hold(LtSceneStack *stack, bool is_held);

/* lt_scene_stack_draw, with a call after each scene's `draw`. That may be NULL. */
typedef void LtAfterDraw(LtGame *game, const char *scene_name);
void lt_scene_stack_draw_checked(LtSceneStack *stack, LtAfterDraw *after);

bool lt_scene_stack_has_ended(const LtSceneStack *stack);

#endif
