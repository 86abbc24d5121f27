/* LtGameDesc.remember_settings: the player's choices, kept as JSON in a save of their own. */
#ifndef LT_GAME_SETTINGS_H
#define LT_GAME_SETTINGS_H

#include <lantern/game.h>

/* Applies those that were saved. The others keep their values. */
void lt_game_restore_settings(LtGame *game);

/* Saves them if they have changed. Unless the game `is_ending`, it does so only a few times a second, since a slider
 * changes in each frame. */
void lt_game_save_settings(LtGame *game, bool is_ending);

#endif
