/* The window on a scaled screen, where a point is more than one pixel. raylib's back ends each leave out another part
 * of that. With this, all of them draw and give the mouse in the points of GetScreenWidth. Like raylib's window, it is
 * one for the whole process. Main thread. */
#ifndef LT_GAME_DISPLAY_H
#define LT_GAME_DISPLAY_H

#include <raylib.h>

/* Call it once the window is open. One that `is_new` may be resized, to be as many points as it was asked to be. */
void lt_display_start(bool is_new);
void lt_display_stop(void);

/* What takes the mouse from the system's units to raylib's. It clears the mouse's offset. */
Vector2 lt_display_mouse_scale(void);

/* Call it after events are polled. */
void lt_display_follow_window(void);

bool lt_display_is_fullscreen(void);
void lt_display_toggle_fullscreen(void);

/* BeginDrawing, in points. */
void lt_display_begin_drawing(void);

/* Call it after EndTextureMode, which may go back to pixels. */
void lt_display_draw_in_points(void);

/* How many pixels one unit of drawing to the window covers. Call it while drawing. */
Vector2 lt_display_pixels_per_point(void);

/* The id of the render texture that is being drawn to, or 0 for the window. */
unsigned lt_display_target(void);

#endif
