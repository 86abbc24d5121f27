/* The inspector: an overlay that shows what is loaded and why. In a Lantern game, F3 opens it. Main thread. */
#ifndef LANTERN_INSPECTOR_H
#define LANTERN_INSPECTOR_H

#include "scene.h"

/* Draws the inspector over the whole window, and takes its input: the wheel or Page Up and Page Down to scroll, and Tab
 * or a click to type a filter. Call it last before EndDrawing. `scenes` may be NULL. */
LT_API void lt_inspector_draw(LtStore *store, const LtSceneStack *scenes);

/* Lists only the assets that have each of these words in their name, type, state or a holder's name. */
LT_API void lt_inspector_set_filter(LtStore *store, const char *words);

#endif
