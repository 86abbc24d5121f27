/* The inspector: an overlay that shows what is loaded and why. In a Lantern game, F3 opens it. Main thread. */
#ifndef LANTERN_INSPECTOR_H
#define LANTERN_INSPECTOR_H

#include "scene.h"

/* Draws the inspector over the whole window. Call it last before EndDrawing. `scenes` may be NULL.
 * While it is being drawn, lt_store_update takes its input away from the game: the mouse's buttons and wheel, Tab,
 * Page Up and Page Down, and the keys with which a filter is being typed. */
LT_API void lt_inspector_draw(LtStore *store, const LtSceneStack *scenes);

/* Lists only the assets that have each of these words in their name, type, state or a holder's name. */
LT_API void lt_inspector_set_filter(LtStore *store, const char *words);

#endif
