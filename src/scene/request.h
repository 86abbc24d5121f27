/* Asking for a change of scene: what is allowed, and what becomes of an earlier request. */
#ifndef LT_SCENE_REQUEST_H
#define LT_SCENE_REQUEST_H

#include "scene/model.h"

/* Replaces any request made earlier in this frame. */
void lt_change_request(LtSceneStack *stack, LtChangeKind kind, const LtSceneDef *def, const LtSwitch *options);

/* Releases its scene, and leaves no change. */
void lt_change_drop(LtChange *change);

/* The nearest scene of this kind beneath the top one, or NULL. */
const LtInstance *lt_change_find_covered(const LtSceneStack *stack, const LtSceneDef *def);

/* Such as "switch to 'level'". */
typedef struct LtChangeText {
    char text[192];
} LtChangeText;

LtChangeText lt_change_describe(const LtSceneStack *stack, const LtChange *change);

/* Does nothing if `lost` is no change. */
void lt_change_warn_of_loss(const LtSceneStack *stack, const LtChange *lost, const LtChange *winner);

#endif
