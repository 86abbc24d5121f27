/* What the scenes share. There is no list of what to load: the build finds the ids that each scene's code reaches. */
#ifndef WICK_H
#define WICK_H

#include <lantern/language.h>
#include <lantern/lantern.h>
#include <lantern/text.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Marks a text for xgettext, where it cannot be translated yet. */
#define WORDS(text) text

enum { LONG_SIDE = 960, SHORT_SIDE = 540, LEVEL_COUNT = 6, SKIN_COUNT = 3 };

extern const LtSceneDef title_scene, menu_scene, skins_scene, settings_scene;
extern const LtSceneDef world_scene, level_scene, win_scene, pause_scene;

extern const LtDataId level_files[LEVEL_COUNT];

typedef struct Skin {
    const char *name;
    LtSheetId sheet;
    Color glow;
} Skin;

extern const Skin skins[SKIN_COUNT];

/* What outlives every scene, and the game itself. */
typedef struct Player {
    const Skin *skin;
    bool solved[LEVEL_COUNT];
    bool is_guest; /* starts anew, and saves nothing */
} Player;

/* Describes the game. Its `user` is the Player. */
LtGameDesc wick_game(void);

Player *player_of(const LtScene *scene);
void player_load(LtGame *game);
void player_save(LtGame *game);

/* The `load` of each scene that shows the player's flame. */
void load_skin(LtScene *scene);

/* These fade to another scene. Levels count from 0. */
void go_to(LtScene *scene, const LtSceneDef *next);
void go_to_level(LtScene *scene, int level);

#endif
