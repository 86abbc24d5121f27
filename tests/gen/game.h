/* A game's folder for the generator to work on: `assets`, sources beside it, and `out`. */
#ifndef GAME_H
#define GAME_H

#include "gen/project.h"
#include "support/testing.h"

/* A new game with an empty file for each of these paths, which spaces separate. Returns its folder. */
const char *make_game(const char *assets);

/* Runs `lantern gen assets --out out` in the game's folder, with more arguments. */
Run generate(const char *game, const char *arguments);

/* Scans every source in the game's folder. The result has a line for each scene, and then `main` if it has assets:
 *     level(world): TEX_A TEX_B -> pause win
 * and then a line for each warning, such as "main.c:3: the scan cannot ...". */
const char *scan_game(const char *game);

#endif
