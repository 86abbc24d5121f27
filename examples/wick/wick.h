/* What the scenes share. There is no list of what to load: the build finds the ids that each scene's code reaches. */
#ifndef WICK_H
#define WICK_H

#include <lantern/lantern.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum { WIDTH = 960, HEIGHT = 540, LEVEL_COUNT = 6 };

extern const LtSceneDef title_scene, menu_scene, skins_scene, settings_scene;
extern const LtSceneDef world_scene, level_scene, win_scene, pause_scene;

extern const LtDataId level_files[LEVEL_COUNT];

typedef struct Skin {
    const char *name;
    LtSheetId sheet;
    Color glow;
} Skin;

extern const Skin ember_skin;

/* What outlives every scene. */
typedef struct Player {
    const Skin *skin;
    bool solved[LEVEL_COUNT];
} Player;

/* Describes the game, for a new player. */
LtGameDesc wick_game(void);

Player *player_of(const LtScene *scene);

/* The `load` of each scene that shows the player's flame. */
void load_skin(LtScene *scene);

/* These fade to another scene. Levels count from 0. */
void go_to(LtScene *scene, const LtSceneDef *next);
void go_to_level(LtScene *scene, int level);

#endif
