/* Wick's own code, played frame by frame in this process. */
#ifndef TESTING_WICK_PLAYING_H
#define TESTING_WICK_PLAYING_H

#include "support/window/window.h"

#include "world.h"

#define ASSETS SOURCE_DIR "/examples/wick/assets"

extern Reports reports;

/* With a new folder for saves. */
LtGameDesc test_game(void);

bool is_in(const LtGame *game, const LtSceneDef *def);
void play_until(LtGame *game, const LtSceneDef *def);
void go(LtGame *game, const LtSceneDef *def, int level);

/* The kinds of AutomationEvent. */
enum { KEY_UP_EVENT = 1, KEY_DOWN_EVENT = 2, BUTTON_UP_EVENT = 5, BUTTON_DOWN_EVENT = 6, POINTER_EVENT = 7 };

/* The first gives raylib an event. The others also play a frame after each of theirs. */
void inject(unsigned type, int first, int second);
void play_with(LtGame *game, unsigned type, int first, int second);
void press(LtGame *game, int key);

#endif
