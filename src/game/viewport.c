#include "game/viewport.h"

#include "base/memory.h"
#include "game/display.h"

#include <math.h>
#include <rlgl.h>

void lt_viewport_set_scaling(LtViewport *viewport, LtScaling scaling) {
    viewport->scaling = scaling;
    if (scaling == LT_SCALING_NONE) {
        if (viewport->screen.id != 0) UnloadRenderTexture(viewport->screen);
        viewport->screen = (RenderTexture2D){0};
    } else if (viewport->screen.id == 0 && !viewport->cannot_have_screen) {
        viewport->screen = LoadRenderTexture(viewport->width, viewport->height);
        viewport->cannot_have_screen = viewport->screen.id == 0;
        if (viewport->screen.id != 0) SetTextureWrap(viewport->screen.texture, TEXTURE_WRAP_CLAMP);
    }
}

static void map_mouse(LtViewport *viewport, Vector2 window) {
    const Vector2 own = viewport->raylib_mouse_scale = lt_display_mouse_scale();
    /* The system counts the mouse in pixels on some platforms, and in points on others. */
    const Vector2 pixels_per_unit = {own.x * window.x / (float)GetScreenWidth(),
                                     own.y * window.y / (float)GetScreenHeight()};
    const Rectangle place = viewport->place;
    SetMouseOffset(-(int)lroundf(place.x / pixels_per_unit.x), -(int)lroundf(place.y / pixels_per_unit.y));
    SetMouseScale(pixels_per_unit.x * (float)viewport->width / place.width,
                  pixels_per_unit.y * (float)viewport->height / place.height);
    viewport->maps_mouse = true;
}

void lt_viewport_release_mouse(LtViewport *viewport) {
    if (!viewport->maps_mouse) return;
    SetMouseOffset(0, 0);
    SetMouseScale(viewport->raylib_mouse_scale.x, viewport->raylib_mouse_scale.y);
    viewport->maps_mouse = false;
}

void lt_viewport_fit(LtViewport *viewport) {
    lt_viewport_release_mouse(viewport);
    const Vector2 window = {(float)GetRenderWidth(), (float)GetRenderHeight()};
    viewport->place = (Rectangle){0, 0, window.x, window.y};
    if (viewport->screen.id == 0 || window.x < 1 || window.y < 1 || GetScreenWidth() < 1 || GetScreenHeight() < 1)
        return;

    float scale = LT_MIN(window.x / (float)viewport->width, window.y / (float)viewport->height);
    const bool sharp = viewport->scaling == LT_SCALING_INTEGER && scale >= 1;
    if (sharp) scale = floorf(scale);
    const float width = LT_MAX(roundf(scale * (float)viewport->width), 1);
    const float height = LT_MAX(roundf(scale * (float)viewport->height), 1);
    viewport->place = (Rectangle){floorf((window.x - width) / 2), floorf((window.y - height) / 2), width, height};
    SetTextureFilter(viewport->screen.texture, sharp || scale == 1 ? TEXTURE_FILTER_POINT : TEXTURE_FILTER_BILINEAR);
    map_mouse(viewport, window);
}

void lt_viewport_begin(const LtViewport *viewport) {
    if (viewport->screen.id != 0) BeginTextureMode(viewport->screen);
}

void lt_viewport_end(const LtViewport *viewport, Color letterbox) {
    if (viewport->screen.id == 0) return;
    EndTextureMode();
    ClearBackground(letterbox);

    /* Translucent drawing lowers the screen's alpha, which must neither let the bars through nor reach the window. */
    rlDisableColorBlend();
    rlColorMask(true, true, true, false);
    const Matrix in_points = rlGetMatrixModelview();
    rlLoadIdentity();
    const Rectangle upside_down = {0, 0, (float)viewport->width, -(float)viewport->height};
    DrawTexturePro(viewport->screen.texture, upside_down, viewport->place, (Vector2){0}, 0, WHITE);
    rlDrawRenderBatchActive();
    rlSetMatrixModelview(in_points);
    rlColorMask(true, true, true, true);
    rlEnableColorBlend();
    lt_display_draw_in_points();
}
