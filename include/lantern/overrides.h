/* raylib calls that go wrong on some builds of raylib, on a scaled screen or beside threads, where no library can mend
 * them from outside. Macros send a file's calls here. With no LtGame, each does just what raylib's does. Main thread.
 *
 * Define LT_NO_OVERRIDES before including Lantern to keep raylib's own calls. */
#ifndef LANTERN_OVERRIDES_H
#define LANTERN_OVERRIDES_H

#include "base.h"

#include <raylib.h>

/* A raylib with custom frame control, such as vcpkg's, keeps no frame time and no target rate. The game does. */
LT_API float lt_get_frame_time(void);
LT_API int lt_get_fps(void);
LT_API void lt_draw_fps(int x, int y);
LT_API void lt_set_target_fps(int fps);

/* raylib drops a screen's scale inside a 2D camera. On OpenGL ES 2 it applies that scale to a render texture too. */
LT_API void lt_begin_mode_2d(Camera2D camera);
LT_API void lt_end_mode_2d(void);
LT_API void lt_end_mode_3d(void);

/* raylib counts a scissor rectangle in pixels, which under LT_SCALING_SHARP are not the game's coordinates. */
LT_API void lt_begin_scissor_mode(int x, int y, int width, int height);

/* raylib closes the audio device under the threads that feed music and load sounds. This waits for them first, with or
 * without an LtGame. */
LT_API void lt_close_audio_device(void);

/* raylib-cpp's Window has methods of these names. */
#if !defined(LT_NO_OVERRIDES) && !defined(RAYLIB_CPP_INCLUDE_WINDOW_HPP_)
#define GetFrameTime(...) lt_get_frame_time(__VA_ARGS__)
#define GetFPS(...) lt_get_fps(__VA_ARGS__)
#define DrawFPS(...) lt_draw_fps(__VA_ARGS__)
#define SetTargetFPS(...) lt_set_target_fps(__VA_ARGS__)
#endif
#ifndef LT_NO_OVERRIDES
#define BeginMode2D(...) lt_begin_mode_2d(__VA_ARGS__)
#define EndMode2D(...) lt_end_mode_2d(__VA_ARGS__)
#define EndMode3D(...) lt_end_mode_3d(__VA_ARGS__)
#define BeginScissorMode(...) lt_begin_scissor_mode(__VA_ARGS__)
#define CloseAudioDevice(...) lt_close_audio_device(__VA_ARGS__)
#endif

/* These count in the game's coordinates, where raylib's count in the window's. For a game that was written for a window
 * of one size, define LT_SCREEN_IS_GAME before including Lantern, and raylib's calls come here. */
LT_API int lt_get_screen_width(void);
LT_API int lt_get_screen_height(void);
LT_API Vector2 lt_get_touch_position(int index);
LT_API void lt_set_mouse_position(int x, int y);

#ifdef LT_SCREEN_IS_GAME
#define GetScreenWidth() lt_get_screen_width()
#define GetScreenHeight() lt_get_screen_height()
#define GetTouchPosition(...) lt_get_touch_position(__VA_ARGS__)
#define GetTouchX() ((int)lt_get_touch_position(0).x)
#define GetTouchY() ((int)lt_get_touch_position(0).y)
#define SetMousePosition(...) lt_set_mouse_position(__VA_ARGS__)
#define GetWorldToScreen(...) GetWorldToScreenEx(__VA_ARGS__, lt_get_screen_width(), lt_get_screen_height())
#define GetScreenToWorldRay(...) GetScreenToWorldRayEx(__VA_ARGS__, lt_get_screen_width(), lt_get_screen_height())
#endif

#endif
