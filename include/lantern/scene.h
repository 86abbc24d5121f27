/* Scenes: the screens of a game, each with its own assets and state. Needs no raylib. Main thread. */
#ifndef LANTERN_SCENE_H
#define LANTERN_SCENE_H

#include "scope.h"

typedef struct LtGame LtGame;
typedef struct LtScene LtScene;
typedef struct LtSceneStack LtSceneStack;

/* Define one as a constant at file level, with a literal `.name`, so that the build can find what it uses.
 * Any callback may be NULL. */
typedef struct LtSceneDef {
    const char *name;
    const struct LtSceneDef *parent; /* stays alive, with its state and assets, while the game is among its children */
    size_t state_size;
    void (*load)(LtScene *scene);  /* acquire what is chosen at run time */
    void (*enter)(LtScene *scene); /* the scene's assets are ready */
    void (*update)(LtScene *scene);
    void (*draw)(LtScene *scene);
    void (*leave)(LtScene *scene);  /* the scene ends. It runs only if `enter` has run */
    void (*unload)(LtScene *scene); /* it always runs, even if the game went to another scene before `enter` */
    bool runs_under_children;       /* as a parent, it gets `update` and `draw` too, before its child */
    void (*resume)(LtScene *scene); /* it is on top again: after a pop, or a switch from one of its children */
} LtSceneDef;

/* A living scene. Its fields are valid from `load` on, and are not for the game to change. */
struct LtScene {
    LtGame *game;
    LtScope *assets;
    void *state;      /* `state_size` bytes, zeroed at first */
    const void *args; /* a copy of LtSwitch.args, or NULL */
    size_t args_size;
    LtScene *parent; /* or NULL */
    const LtSceneDef *def;
    LtSceneStack *stack;
};

typedef struct LtSwitch {
    float fade;       /* the seconds that it takes to fade out and in again */
    const void *args; /* copied at once */
    size_t args_size;
    bool draw_below; /* for a push or a replace: the scene below is still drawn, though not updated */
} LtSwitch;

/* These changes take effect between frames, once the new scene has loaded. Until then the old scene keeps
 * running. There is one change at a time: the last request wins, and one that is lost by it gets a warning. `options`
 * may be NULL. */

/* Replaces every scene on the stack with a new one, but keeps the parents that the old and new scenes share. A switch
 * to a parent that is alive returns to that parent, with its state unchanged. */
LT_API void lt_scene_switch(LtScene *scene, const LtSceneDef *next, const LtSwitch *options);

/* Puts an overlay, such as a pause menu, on top. Only the top scene is updated. */
LT_API void lt_scene_push(LtScene *scene, const LtSceneDef *overlay, const LtSwitch *options);

/* Puts a new scene in the place of the top one, and keeps those below. */
LT_API void lt_scene_replace(LtScene *scene, const LtSceneDef *next, const LtSwitch *options);

/* Removes the top scene. Popping the last one ends the game. */
LT_API void lt_scene_pop(LtScene *scene);

/* Removes all that lies above the nearest scene of this kind, which must be on the stack. With NULL it removes only the
 * top scene. Of the options, it takes only `fade`. */
LT_API void lt_scene_pop_to(LtScene *scene, const LtSceneDef *below, const LtSwitch *options);

/* Ends the game after this frame. */
LT_API void lt_scene_quit(LtScene *scene);

/* Loads what the build found for a scene and its parents into the warm cache, at low priority. The scenes that the
 * current one's code can switch to are prefetched without this. */
LT_API void lt_scene_prefetch(LtScene *scene, const LtSceneDef *later);

/* True from the request for a change of scene until its fade has ended. A scene can use it to ignore input. */
LT_API bool lt_scene_is_changing(const LtScene *scene);

/* How long ago the top scene entered or resumed. Ignore clicks for the first 0.3 seconds, or the second half of a
 * double click on the scene before will act on this one. */
LT_API float lt_scene_seconds_since_change(const LtScene *scene);

/* How much of the coming scene has loaded, from 0 to 1. A loading scene can draw it as a progress bar. */
LT_API float lt_scene_progress(const LtScene *scene);

/* ---- The stack itself, for games that run their own loop. An LtGame has one already. ----------------------------- */

typedef struct LtSceneStackDesc {
    const LtSceneDef *first_scene;
    const LtSwitch *first_switch;    /* its arguments and fade; may be NULL */
    LtScope *assets;                 /* the parent of the scenes' scopes; may be NULL */
    const LtSceneDef *loading_scene; /* drawn on top when loading takes longer than the delay; may be NULL */
    float loading_delay_seconds;     /* 0: 0.5 */
    bool no_prefetch;                /* prefetch only what lt_scene_prefetch asks for */
    LtGame *game;                    /* becomes `scene->game` */
} LtSceneStackDesc;

/* Scenes find their assets in the store's catalog. NULL, after a report, on misuse or if memory ran out. */
LT_API LtSceneStack *lt_scene_stack_create(LtStore *store, const LtSceneStackDesc *desc);

/* Carries out the requested changes, advances a fade by `seconds`, and then updates the top scene. Call it after
 * lt_store_update. Returns false once the game has ended. */
LT_API bool lt_scene_stack_update(LtSceneStack *stack, float seconds);

/* Draws the visible scenes from the bottom up. */
LT_API void lt_scene_stack_draw(LtSceneStack *stack);

/* How far to darken what was drawn, from 0 to 1. */
LT_API float lt_scene_stack_fade(const LtSceneStack *stack);

/* The scene `depth` places below the top, or NULL. */
LT_API LtScene *lt_scene_stack_at(const LtSceneStack *stack, size_t depth);

/* Leaves and unloads every scene, from the top down. NULL is fine. */
LT_API void lt_scene_stack_destroy(LtSceneStack *stack);

#endif
