/* raylib's calls that know only the window, in the game's coordinates. */
#define LT_NO_OVERRIDES
#include "game/display.h"
#include "game/viewport.h"

#include <math.h>

void lt_end_texture_mode(LtScene *scene) {
    (void)scene;
    EndTextureMode();
    LtViewport *viewport = lt_viewport_current();
    if (!viewport) return;
    lt_display_draw_in_points();
    if (viewport->is_drawing) lt_viewport_begin(viewport);
}

/* The first pixel that a shape covers, if its edge lies at this coordinate. */
static int pixel_at(float coordinate, float extent, int pixels) {
    const float within = fminf(fmaxf(coordinate, 0), extent);
    return (int)lroundf(within * (float)pixels / extent);
}

void lt_begin_scissor_mode(int x, int y, int width, int height) {
    const LtViewport *viewport = lt_viewport_current();
    const Vector2 size = lt_viewport_size(viewport);
    const Texture2D screen = viewport && viewport->is_drawing ? viewport->screen.texture : (Texture2D){0};
    const bool is_scaled = screen.id != 0 && size.x >= 1 && size.y >= 1 &&
                           ((float)screen.width != size.x || (float)screen.height != size.y);
    if (!is_scaled || lt_display_target() != viewport->screen.id) {
        BeginScissorMode(x, y, width, height);
        return;
    }
    const int left = pixel_at((float)x, size.x, screen.width), top = pixel_at((float)y, size.y, screen.height);
    BeginScissorMode(left, top, pixel_at((float)x + (float)width, size.x, screen.width) - left,
                     pixel_at((float)y + (float)height, size.y, screen.height) - top);
}

int lt_get_screen_width(void) {
    return (int)lt_viewport_size(lt_viewport_current()).x;
}

int lt_get_screen_height(void) {
    return (int)lt_viewport_size(lt_viewport_current()).y;
}

/* raylib keeps a touch in the units that the system has for the mouse. */
Vector2 lt_get_touch_position(int index) {
    const LtViewport *viewport = lt_viewport_current();
    const Vector2 touch = GetTouchPosition(index);
    if (!viewport || !viewport->maps_mouse) return touch;
    return (Vector2){(touch.x + viewport->mouse_offset.x) * viewport->mouse_scale.x,
                     (touch.y + viewport->mouse_offset.y) * viewport->mouse_scale.y};
}

void lt_set_mouse_position(int x, int y) {
    const LtViewport *viewport = lt_viewport_current();
    if (viewport && viewport->maps_mouse) {
        /* Upwards, so that GetMouseX, which rounds down, gives `x` again. */
        x = (int)ceilf((float)x / viewport->mouse_scale.x - viewport->mouse_offset.x);
        y = (int)ceilf((float)y / viewport->mouse_scale.y - viewport->mouse_offset.y);
    }
    SetMousePosition(x, y);
}
