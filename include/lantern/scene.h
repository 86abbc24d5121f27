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
    void (*enter)(LtScene *scene); /* all is ready */
    void (*update)(LtScene *scene);
    void (*draw)(LtScene *scene);
    void (*leave)(LtScene *scene);  /* only after `enter` */
    void (*unload)(LtScene *scene); /* always, even if the scene was overtaken before `enter` */
    bool runs_under_children;       /* as a parent, it gets `update` and `draw` too, before its child */
} LtSceneDef;

/* A living scene. Its fields are valid from `load` on, and are not for the game to change. */
struct LtScene {
    LtGame *game;
    LtScope *assets;
    void *state;      /* `state_size` bytes, zeroed at first */
    const void *args; /* a copy of the switch's, or NULL */
    size_t args_size;
    LtScene *parent; /* or NULL */
    const LtSceneDef *def;
    LtSceneStack *stack;
};

typedef struct LtSwitch {
    float fade;       /* seconds, out and in together */
    const void *args; /* copied at once */
    size_t args_size;
    bool draw_below; /* for a push: the scene below is still drawn, though not updated */
} LtSwitch;

/* Switch, push and pop take effect between frames, once the new scene has loaded; until then the old one goes on.
 * The last request wins. `options` may be NULL. */

/* Replaces every scene on the stack with a new one, keeping the parents that they share. A switch to a living parent
 * returns to it as it is. */
LT_API void lt_scene_switch(LtScene *scene, const LtSceneDef *next, const LtSwitch *options);

/* Puts an overlay, such as a pause menu, on top. Only the top scene is updated. */
LT_API void lt_scene_push(LtScene *scene, const LtSceneDef *overlay, const LtSwitch *options);

/* Removes the top scene. Popping the last one ends the game. */
LT_API void lt_scene_pop(LtScene *scene);

/* Ends the game after this frame. */
LT_API void lt_scene_quit(LtScene *scene);

/* Loads what the build found for a scene and its parents into the warm cache, at low priority. The scenes that the
 * current one's code can switch to are prefetched without this. */
LT_API void lt_scene_prefetch(LtScene *scene, const LtSceneDef *later);

/* True from a request until its fade has ended: the time to ignore input. */
LT_API bool lt_scene_is_changing(const LtScene *scene);

/* How much of the coming scene has loaded, from 0 to 1: for a loading scene's bar. */
LT_API float lt_scene_progress(const LtScene *scene);

/* ---- The stack itself, for games that run their own loop. An LtGame has one already. ----------------------------- */

typedef struct LtSceneStackDesc {
    const LtSceneDef *first_scene;
    const LtSwitch *first_switch;    /* its arguments and fade; may be NULL */
    LtScope *assets;                 /* the parent of the scenes' scopes; may be NULL */
    const LtSceneDef *loading_scene; /* drawn on top while a load outlasts the delay; may be NULL */
    float loading_delay_seconds;     /* 0: 0.5 */
    bool no_prefetch;                /* prefetch only what lt_scene_prefetch asks for */
    LtGame *game;                    /* becomes `scene->game` */
} LtSceneStackDesc;

/* Scenes find their assets in the store's catalog. NULL, after a report, on misuse or if memory ran out. */
LT_API LtSceneStack *lt_scene_stack_create(LtStore *store, const LtSceneStackDesc *desc);

/* Carries out requests and moves fades on by `seconds`, then updates the top scene. Call it after lt_store_update.
 * False once the game has ended. */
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
