/* The virtual resolution: the game draws on a screen of its own size, which is then fitted to the window. */
#ifndef LT_GAME_VIEWPORT_H
#define LT_GAME_VIEWPORT_H

#include <lantern/game.h>

typedef struct LtViewport {
    int width, height;
    LtScaling scaling;
    RenderTexture2D screen;     /* zero with LT_SCALING_NONE */
    bool cannot_have_screen;    /* one was asked for, and this GL gave none */
    Rectangle place;            /* in the window's pixels */
    Vector2 raylib_mouse_scale; /* what raylib itself set, to get from the system's units to the window's points */
    bool maps_mouse;
} LtViewport;

/* Makes or frees the screen, as the scaling needs. Not while drawing. */
void lt_viewport_set_scaling(LtViewport *viewport, LtScaling scaling);

/* Fits the screen to the window as it is now, and makes raylib's mouse calls give game coordinates. */
void lt_viewport_fit(LtViewport *viewport);

/* Gives the mouse back to raylib, which sets its scale when the window changes. Call it before events are polled. */
void lt_viewport_release_mouse(LtViewport *viewport);

/* Directs drawing to the game's screen. */
void lt_viewport_begin(const LtViewport *viewport);

/* Shows that screen in the window, between bars. */
void lt_viewport_end(const LtViewport *viewport, Color letterbox);

#endif
