/* Tells a game that its raylib has custom frame control, where EndDrawing does not end the frame. Main thread. */
#ifndef LT_TYPES_FRAME_CONTROL_H
#define LT_TYPES_FRAME_CONTROL_H

#include <lantern/store.h>

/* From now on, lt_store_update looks for the signs in the game's own loop. Needs a window. */
void lt_frame_control_watch(LtStore *store);

/* Reports what follows for this game, and its own way out. A store is told only once. */
void lt_frame_control_warn(LtStore *store, const char *consequence);

#endif
