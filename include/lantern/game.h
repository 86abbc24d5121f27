/* A whole game: window, audio, store, scenes and the loop. Main thread. */
#ifndef LANTERN_GAME_H
#define LANTERN_GAME_H

#include "overrides.h"
#include "scene.h"
#include "store.h"

#include <raylib.h>

typedef enum LtScaling {
    LT_SCALING_FIT,     /* as large as fits, with bars; drawn at the game's size and scaled smoothly */
    LT_SCALING_INTEGER, /* whole multiples, with sharp pixels */
    LT_SCALING_NONE,    /* no virtual resolution: the game draws straight to the window, whatever its size */
    LT_SCALING_SHARP /* placed as with FIT, and in the game's coordinates, but drawn at the window's own resolution */
} LtScaling;

/* The finished frame. To show it as it is: DrawTexturePro(texture, source, destination, (Vector2){0}, 0, WHITE). */
typedef struct LtPresentation {
    Texture2D texture;     /* opaque; Lantern's own, and good until the callback returns. Its size may change */
    Rectangle source;      /* all of it, with a negative height, since a render texture is upside down */
    Rectangle destination; /* its place in the window, in the coordinates that the callback draws in */
} LtPresentation;

/* Only `first_scene` is required. */
typedef struct LtGameDesc {
    const char *title;
    int width, height; /* the size at which the game draws, whatever the window's size. 0: 960 x 540 */
    const char *root;  /* a folder, zip or pack, as for lt_mount. NULL: the catalog's root, or else "assets" */
    const LtCatalog *catalog;
    const LtSceneDef *first_scene;
    LtSwitch first_switch; /* the first scene's arguments and fade */
    LtStoreDesc store;

    int window_width, window_height; /* at the start. 0: the game's size */
    LtScaling scaling;
    bool fullscreen;
    bool fixed_window;         /* the player cannot resize it */
    unsigned int window_flags; /* more of raylib's ConfigFlags */
    int target_fps;            /* 0: 60; negative: as fast as it can */
    Color background;          /* each frame is cleared to this. Zero: black */
    Color letterbox;           /* the bars around the game's picture. Zero: black */

    const LtSceneDef *loading_scene; /* NULL: the built-in progress bar */
    float loading_delay_seconds;     /* how long a load may last before that scene is shown. 0: 0.5 */
    bool no_prefetch;                /* prefetch only what lt_scene_prefetch asks for */
    int inspector_key;               /* 0: F3, but none if lt_is_release(root); negative: none */
    int raylib_log_level;            /* 0: LOG_WARNING */

    void *user;                      /* lt_game_user */
    void (*start)(LtGame *game);     /* before anything loads: the place to add types and mount mods */
    void (*end_frame)(LtGame *game); /* after the frame is drawn to the window, before EndDrawing */

    /* Once, when the assets that `main` reaches have loaded: after the first scene's `load`, and before its `enter`.
     * The two callbacks below it run only from then on. */
    void (*ready)(LtGame *game);
    /* Draws over every scene and over the fade, in the game's coordinates. */
    void (*draw_over)(LtGame *game);
    /* Puts the finished frame in the window, which has been cleared to `letterbox`: the place for post-processing. */
    void (*present)(LtGame *game, const LtPresentation *frame);
    /* After the last scene has been unloaded, while the store and the window live. It runs even if `ready` has not. */
    void (*stop)(LtGame *game);
    /* Keeps the volumes, fullscreen, filtering and language for the next run, in `store.save_folder`. They are restored
     * after `start`, so set the defaults there. */
    bool remember_settings;
    Color fade_color; /* what a change of scene fades through. Zero: black */
} LtGameDesc;

/* Creates the game, runs it until it ends, and destroys it. Returns the program's exit status. On the web it hands the
 * loop to the browser and does not return. */
LT_API int lt_run(const LtGameDesc *desc);

/* Opens the window, the audio device and the store. If there is no audio device, the game runs without sound. If there
 * is no display, this prints a message and returns NULL. `desc` is copied. Escape does not close the window. */
LT_API LtGame *lt_game_create(const LtGameDesc *desc);

/* Runs one frame. False once the window has been closed or the game has ended. */
LT_API bool lt_game_frame(LtGame *game);

/* Tears down the scenes, calls `stop`, and tears down the store, the audio device and the window. NULL is fine. */
LT_API void lt_game_destroy(LtGame *game);

/* Ends the game after this frame. */
LT_API void lt_game_quit(LtGame *game);

LT_API LtStore *lt_game_store(const LtGame *game);
LT_API LtScope *lt_game_assets(const LtGame *game); /* the parent of every scene's scope; holds what `main` uses */
LT_API LtScene *lt_game_scene(const LtGame *game);  /* the top scene, or NULL before the first has entered */
LT_API void *lt_game_user(const LtGame *game);

/* The size that the game draws in. raylib's mouse calls give positions in the same space. */
LT_API Vector2 lt_game_size(const LtGame *game);

/* Where in the window the game is shown, in pixels. */
LT_API Rectangle lt_game_viewport(const LtGame *game);

/* Changes take effect between frames. The size is the one that the game draws in, and the window keeps its own.
 * Fullscreen is a borderless window, at the desktop's resolution. */
LT_API void lt_game_set_size(LtGame *game, int width, int height);
LT_API void lt_game_set_scaling(LtGame *game, LtScaling scaling);
LT_API void lt_game_set_fullscreen(LtGame *game, bool fullscreen);
LT_API bool lt_game_is_fullscreen(const LtGame *game);

/* Opens or closes the inspector, as its key does. */
LT_API void lt_game_show_inspector(LtGame *game, bool shown);

/* In place of EndTextureMode. In `draw` and `draw_over` it returns to the game's screen, where raylib's call would
 * return to the window. `scene` may be NULL. */
LT_API void lt_end_texture_mode(LtScene *scene);

#endif
