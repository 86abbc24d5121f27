#include "game/viewport.h"

#include "base/memory.h"
#include "game/display.h"

#include <math.h>
#include <rlgl.h>

static LtViewport *current;

/* ---- The screen and its place ------------------------------------------------------------------------------------ */

/* A width of 0 frees it. */
static void resize_screen(LtViewport *viewport, int width, int height) {
    const Texture2D texture = viewport->screen.texture;
    if (texture.width == width && texture.height == height) return;
    if (viewport->screen.id != 0) UnloadRenderTexture(viewport->screen);
    viewport->screen = (RenderTexture2D){0};
    if (width == 0 || viewport->cannot_have_screen) return;
    viewport->screen = LoadRenderTexture(width, height);
    viewport->cannot_have_screen = viewport->screen.id == 0;
    if (viewport->screen.id != 0) SetTextureWrap(viewport->screen.texture, TEXTURE_WRAP_CLAMP);
}

void lt_viewport_open(LtViewport *viewport) {
    current = viewport;
}

void lt_viewport_close(LtViewport *viewport) {
    lt_viewport_release_mouse(viewport);
    resize_screen(viewport, 0, 0);
    if (current == viewport) current = NULL;
}

LtViewport *lt_viewport_current(void) {
    return current;
}

Vector2 lt_viewport_size(const LtViewport *viewport) {
    if (viewport && viewport->is_virtual) return (Vector2){(float)viewport->width, (float)viewport->height};
    return (Vector2){(float)GetScreenWidth(), (float)GetScreenHeight()};
}

static bool has_no_size(void) {
    return GetRenderWidth() < 1 || GetRenderHeight() < 1 || GetScreenWidth() < 1 || GetScreenHeight() < 1;
}

static Rectangle place_in(Vector2 window, Vector2 game, bool in_whole_multiples) {
    float scale = LT_MIN(window.x / game.x, window.y / game.y);
    if (in_whole_multiples && scale >= 1) scale = floorf(scale);
    const float width = LT_MAX(roundf(scale * game.x), 1), height = LT_MAX(roundf(scale * game.y), 1);
    return (Rectangle){floorf((window.x - width) / 2), floorf((window.y - height) / 2), width, height};
}

void lt_viewport_fit(LtViewport *viewport, LtScaling scaling) {
    lt_viewport_release_mouse(viewport);
    /* A minimised window may have no size. */
    const Vector2 game = {(float)viewport->width, (float)viewport->height};
    const Vector2 window = has_no_size() ? game : (Vector2){(float)GetRenderWidth(), (float)GetRenderHeight()};
    const Rectangle whole = {0, 0, window.x, window.y};
    const Rectangle place = scaling == LT_SCALING_NONE ? whole : place_in(window, game, scaling == LT_SCALING_INTEGER);

    if (scaling == LT_SCALING_NONE && !viewport->always_has_screen) {
        resize_screen(viewport, 0, 0);
    } else if (scaling == LT_SCALING_NONE || scaling == LT_SCALING_SHARP) {
        resize_screen(viewport, (int)place.width, (int)place.height);
    } else {
        resize_screen(viewport, viewport->width, viewport->height);
    }
    viewport->is_virtual = scaling != LT_SCALING_NONE && viewport->screen.id != 0;
    viewport->place = viewport->is_virtual ? place : whole;
    if (viewport->screen.id == 0) return;

    const float zoom = place.width / (float)viewport->screen.texture.width;
    const bool keeps_pixels = zoom == 1 || (scaling == LT_SCALING_INTEGER && zoom > 1);
    SetTextureFilter(viewport->screen.texture, keeps_pixels ? TEXTURE_FILTER_POINT : TEXTURE_FILTER_BILINEAR);
    lt_viewport_map_mouse(viewport);
}

/* ---- The mouse --------------------------------------------------------------------------------------------------- */

void lt_viewport_map_mouse(LtViewport *viewport) {
    if (!viewport->is_virtual || has_no_size()) return;
    const Vector2 own = viewport->raylib_mouse_scale = lt_display_mouse_scale();
    /* The system counts the mouse in pixels on some platforms, and in points on others. */
    const Vector2 pixels_per_unit = {own.x * (float)GetRenderWidth() / (float)GetScreenWidth(),
                                     own.y * (float)GetRenderHeight() / (float)GetScreenHeight()};
    const Rectangle place = viewport->place;
    viewport->mouse_offset = (Vector2){-roundf(place.x / pixels_per_unit.x), -roundf(place.y / pixels_per_unit.y)};
    viewport->mouse_scale = (Vector2){pixels_per_unit.x * (float)viewport->width / place.width,
                                      pixels_per_unit.y * (float)viewport->height / place.height};
    SetMouseOffset((int)viewport->mouse_offset.x, (int)viewport->mouse_offset.y);
    SetMouseScale(viewport->mouse_scale.x, viewport->mouse_scale.y);
    viewport->maps_mouse = true;
}

void lt_viewport_release_mouse(LtViewport *viewport) {
    if (!viewport->maps_mouse) return;
    SetMouseOffset(0, 0);
    SetMouseScale(viewport->raylib_mouse_scale.x, viewport->raylib_mouse_scale.y);
    viewport->maps_mouse = false;
}

/* ---- Drawing ----------------------------------------------------------------------------------------------------- */

void lt_viewport_begin(LtViewport *viewport) {
    viewport->is_drawing = true;
    if (viewport->screen.id == 0) return;
    BeginTextureMode(viewport->screen);

    /* The scale is in the projection, since a 2D camera leaves that alone, and a 3D camera puts it back. */
    const Vector2 size = lt_viewport_size(viewport);
    rlMatrixMode(RL_PROJECTION);
    rlLoadIdentity();
    rlOrtho(0, LT_MAX(size.x, 1), LT_MAX(size.y, 1), 0, 0, 1);
    rlMatrixMode(RL_MODELVIEW);
}

void lt_viewport_make_opaque(void) {
    rlDrawRenderBatchActive();
    rlColorMask(false, false, false, true);
    ClearBackground(BLACK);
    rlColorMask(true, true, true, true);
}

bool lt_viewport_end(LtViewport *viewport, Color letterbox, LtPresentation *frame) {
    viewport->is_drawing = false;
    if (viewport->screen.id == 0) return false;
    if (viewport->always_has_screen) lt_viewport_make_opaque();
    EndTextureMode();
    ClearBackground(letterbox);
    lt_display_draw_in_points();

    const Texture2D texture = viewport->screen.texture;
    const Rectangle place = viewport->place;
    const Vector2 scale = lt_display_pixels_per_point();
    *frame = (LtPresentation){
        .texture = texture,
        .source = {0, 0, (float)texture.width, -(float)texture.height},
        .destination = {place.x / scale.x, place.y / scale.y, place.width / scale.x, place.height / scale.y},
    };
    return true;
}

/* The screen's alpha must neither let the bars through nor reach the window. */
void lt_viewport_present(const LtPresentation *frame) {
    rlDisableColorBlend();
    rlColorMask(true, true, true, false);
    DrawTexturePro(frame->texture, frame->source, frame->destination, (Vector2){0}, 0, WHITE);
    rlDrawRenderBatchActive();
    rlColorMask(true, true, true, true);
    rlEnableColorBlend();
}
