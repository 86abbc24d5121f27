#define LT_NO_OVERRIDES
#include "game/display.h"

#include "base/desktop.h"
#include "base/page.h"
#include "base/thread.h"
#include "base/web.h"
#include "types/gl/gl.h"

#include <lantern/overrides.h>

#include <rlgl.h>

enum { FRAMEBUFFER_BINDING = 0x8CA6, LONGEST_RESIZE_MS = 250 };

typedef struct Display {
    bool counts_points;   /* the system does, for the window's size and the mouse */
    Vector2 pixels;       /* the size that the mouse was last scaled for */
    Vector2 windowed;     /* the size before fullscreen */
    bool raylib_scales;   /* through the model-view matrix, */
    Vector2 raylib_scale; /* by this much */
    void(LT_GL_CALL *get_integers)(unsigned name, int *values);
} Display;

static Display display;

static Vector2 size_in_points(void) {
    return (Vector2){(float)GetScreenWidth(), (float)GetScreenHeight()};
}

static Vector2 size_in_pixels(void) {
    return (Vector2){(float)GetRenderWidth(), (float)GetRenderHeight()};
}

static bool are_equal(Vector2 a, Vector2 b) {
    return a.x == b.x && a.y == b.y;
}

/* ---- The window and the mouse ------------------------------------------------------------------------------------ */

/* raylib has no getter for the scale, but it shows in how far an offset moves the mouse. */
Vector2 lt_display_mouse_scale(void) {
    enum { STEP = 4096 };
    SetMouseOffset(STEP, STEP);
    const Vector2 moved = GetMousePosition();
    SetMouseOffset(0, 0);
    const Vector2 still = GetMousePosition();
    return (Vector2){(moved.x - still.x) / STEP, (moved.y - still.y) / STEP};
}

/* In exclusive fullscreen raylib ignores the scale. */
static bool may_be_scaled(void) {
    return IsWindowState(FLAG_WINDOW_HIGHDPI) && !IsWindowFullscreen();
}

/* Keeps the middle where it is, and waits for the window manager, so that the first scene sees the final size. */
static void enlarge_window(Vector2 size, Vector2 scale) {
    const Vector2 larger = {size.x * scale.x, size.y * scale.y}, corner = GetWindowPosition();
    const Vector2 moved = {corner.x - (larger.x - size.x) / 2, corner.y - (larger.y - size.y) / 2};
    SetWindowSize((int)larger.x, (int)larger.y);
    if (moved.x >= 0 && moved.y >= 0) SetWindowPosition((int)moved.x, (int)moved.y);
    for (int waited_ms = 0; waited_ms < LONGEST_RESIZE_MS && are_equal(size_in_pixels(), size); waited_ms++) {
        lt_sleep_ms(1);
        PollInputEvents();
    }
}

void lt_display_start(bool is_new) {
    display = (Display){0};
    lt_gl_find_call("glGetIntegerv", &display.get_integers);
    if (!IsWindowState(FLAG_WINDOW_HIGHDPI)) return;

    /* Until its first resize, raylib on GLFW scales the mouse only where the system counts pixels. */
    display.counts_points = lt_is_web() || (lt_desktop_may_count_points() && lt_display_mouse_scale().x == 1);

    /* raylib on SDL3 learns of the scale with its first events. If those bring no more pixels, the system counts them.
     */
    const Vector2 size = size_in_points(), scale = GetWindowScaleDPI();
    if (!is_new || !may_be_scaled() || scale.x <= 1 || !are_equal(size_in_pixels(), size)) return;
    PollInputEvents();
    if (!are_equal(size_in_pixels(), size)) return;
    display.counts_points = false;
    enlarge_window(size, scale);
}

void lt_display_stop(void) {
    display = (Display){0};
}

/* After a resize, raylib on GLFW takes Wayland's points for pixels. On SDL3 it never scales the mouse. */
void lt_display_follow_window(void) {
    const Vector2 points = size_in_points(), pixels = size_in_pixels();
    if (!may_be_scaled() || pixels.x < 1 || pixels.y < 1) return;
    if (!IsWindowResized() && are_equal(pixels, display.pixels)) return;
    display.pixels = pixels;
    if (display.counts_points) {
        SetMouseScale(1, 1);
    } else {
        SetMouseScale(points.x / pixels.x, points.y / pixels.y);
    }
}

bool lt_display_is_fullscreen(void) {
    if (lt_is_web()) return lt_page_is_fullscreen();
    return IsWindowFullscreen() || IsWindowState(FLAG_BORDERLESS_WINDOWED_MODE);
}

void lt_display_toggle_fullscreen(void) {
    if (lt_is_web()) {
        lt_page_set_fullscreen(!lt_page_is_fullscreen());
        return;
    }
    if (IsWindowFullscreen()) {
        ToggleFullscreen();
        return;
    }
    const bool enters = !lt_display_is_fullscreen();
    if (enters) display.windowed = size_in_points();
    ToggleBorderlessWindowed();
    /* raylib gives Wayland the old size in pixels, so the window would grow each time. */
    if (!enters && display.counts_points && display.windowed.x > 0) {
        SetWindowSize((int)display.windowed.x, (int)display.windowed.y);
    }
}

/* ---- Drawing ----------------------------------------------------------------------------------------------------- */

void lt_display_begin_drawing(void) {
    BeginDrawing();
    const Matrix view = rlGetMatrixModelview();
    display.raylib_scale = (Vector2){view.m0, view.m5};
    display.raylib_scales = !are_equal(display.raylib_scale, (Vector2){1, 1});
    lt_display_draw_in_points();
}

void lt_display_draw_in_points(void) {
    const Vector2 points = size_in_points();
    if (display.raylib_scales || are_equal(points, size_in_pixels()) || points.x < 1 || points.y < 1) return;

    /* On SDL3 raylib has no scale of its own. Cameras leave one in the projection alone. */
    rlMatrixMode(RL_PROJECTION);
    rlLoadIdentity();
    rlOrtho(0, points.x, points.y, 0, 0, 1);
    rlMatrixMode(RL_MODELVIEW);
}

Vector2 lt_display_pixels_per_point(void) {
    const Vector2 points = size_in_points(), pixels = size_in_pixels();
    if (display.raylib_scales) return display.raylib_scale;
    return points.x < 1 || points.y < 1 || pixels.x < 1 || pixels.y < 1
               ? (Vector2){1, 1}
               : (Vector2){pixels.x / points.x, pixels.y / points.y};
}

/* rlGetActiveFramebuffer always gives 0 on OpenGL ES 2. */
unsigned lt_display_target(void) {
    if (!display.get_integers) return rlGetActiveFramebuffer();
    int framebuffer = 0;
    display.get_integers(FRAMEBUFFER_BINDING, &framebuffer);
    return (unsigned)framebuffer;
}

void lt_begin_mode_2d(Camera2D camera) {
    BeginMode2D(camera);
    if (!display.raylib_scales || lt_display_target() != 0) return;
    const Matrix view = GetCameraMatrix2D(camera);
    const float columns[] = {view.m0, view.m1, view.m2,  view.m3,  view.m4,  view.m5,  view.m6,  view.m7,
                             view.m8, view.m9, view.m10, view.m11, view.m12, view.m13, view.m14, view.m15};
    rlLoadIdentity();
    rlScalef(display.raylib_scale.x, display.raylib_scale.y, 1);
    rlMultMatrixf(columns);
}

static void keep_render_texture_unscaled(void) {
    if (display.raylib_scales && lt_display_target() != 0) rlLoadIdentity();
}

void lt_end_mode_2d(void) {
    EndMode2D();
    keep_render_texture_unscaled();
}

void lt_end_mode_3d(void) {
    EndMode3D();
    keep_render_texture_unscaled();
}
