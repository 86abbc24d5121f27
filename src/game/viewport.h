/* The virtual resolution: the game draws in its own coordinates, on a screen that is then fitted to the window. */
#ifndef LT_GAME_VIEWPORT_H
#define LT_GAME_VIEWPORT_H

#include <lantern/game.h>

typedef struct LtViewport {
    int width, height;
    bool always_has_screen;     /* even with LT_SCALING_NONE, since the game presents the frame itself */
    RenderTexture2D screen;     /* zero if the game draws straight to the window */
    bool cannot_have_screen;    /* one was asked for, and this GL gave none */
    bool is_virtual;            /* the game's coordinates are `width` x `height`, and not the window's */
    bool is_drawing;            /* between begin and end */
    Rectangle place;            /* in the window's pixels */
    Vector2 raylib_mouse_scale; /* what raylib itself set, to get from the system's units to the window's points */
    Vector2 mouse_offset, mouse_scale; /* from the system's units to the game's */
    bool maps_mouse;
} LtViewport;

/* Makes it the one that the overrides of raylib's calls follow. Like raylib's window, that is one for the process. */
void lt_viewport_open(LtViewport *viewport);
void lt_viewport_close(LtViewport *viewport);

/* NULL if none is open. */
LtViewport *lt_viewport_current(void);

/* Fits the screen to the window as it is now, and maps the mouse. Not while drawing. */
void lt_viewport_fit(LtViewport *viewport, LtScaling scaling);

/* The extent of the game's coordinates. NULL gives the window's. */
Vector2 lt_viewport_size(const LtViewport *viewport);

/* Makes raylib's mouse calls give game coordinates. */
void lt_viewport_map_mouse(LtViewport *viewport);

/* Gives the mouse back to raylib, which sets its scale when the window changes. Call it before events are polled. */
void lt_viewport_release_mouse(LtViewport *viewport);

/* Directs drawing to the game's screen. */
void lt_viewport_begin(LtViewport *viewport);

/* Directs drawing to the window again. If there is a screen, this clears the window, and describes the frame. */
bool lt_viewport_end(LtViewport *viewport, Color letterbox, LtPresentation *frame);

/* Shows the frame as it is. */
void lt_viewport_present(const LtPresentation *frame);

/* Translucent drawing lowers the alpha of its target. This sets it to 1 again, so that nothing shows through. */
void lt_viewport_make_opaque(void);

#endif
