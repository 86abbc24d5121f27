/* The end of a frame. A raylib with custom frame control leaves it to its caller to show the frame, wait, poll for
 * input and keep the time. Like raylib's window, this is one for the whole process. Main thread. */
#ifndef LT_GAME_PACING_H
#define LT_GAME_PACING_H

#include <lantern/store.h>

/* Call it once the window is open. */
void lt_pacing_start(void);
void lt_pacing_stop(void);

/* EndDrawing, and whatever this raylib leaves out of it. */
void lt_pacing_end_frame(LtStore *store);

#endif
