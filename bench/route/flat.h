/* Runs Wick's scenes with no warm cache and no parents: each holds its own assets and its parent's, and does its
 * parent's work too. All else is as Lantern has it: a scene loads on workers while the one before it goes on. */
#ifndef FLAT_H
#define FLAT_H

#include "wick.h"

/* Changes the game's descriptor to run that way, with one store or with one for each scene. */
void flat_take_over(LtGameDesc *desc, bool store_per_scene);

/* Updates the scenes' own stores, and lets in a scene that has loaded. Call it before each lt_game_frame. */
void flat_update(void);

/* Adds the totals of the scenes' own stores, living or not. */
void flat_add_stats(LtStats *total);

#endif
