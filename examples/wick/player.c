/* The player's progress, kept as a save of two lines:
 *     flame: Wisp
 *     solved: 110000
 * Lantern keeps the settings by itself. */
#include "wick.h"

#include <stdio.h>
#include <string.h>

Player *player_of(const LtScene *scene) {
    return lt_game_user(scene->game);
}

void player_load(LtGame *game) {
    Player *player = lt_game_user(game);
    *player = (Player){.skin = &skins[0], .is_guest = player->is_guest};
    LtData save;
    if (player->is_guest || lt_save_read(lt_game_assets(game), "progress", &save) != LT_OK) return;

    char flame[32] = "", solved[32] = "";
    if (sscanf(save.text, "flame: %31s solved: %31s", flame, solved) != 2) return;
    for (int i = 0; i < SKIN_COUNT; i++) {
        if (strcmp(skins[i].name, flame) == 0) player->skin = &skins[i];
    }
    for (int i = 0; i < LEVEL_COUNT; i++) player->solved[i] = solved[i] == '1';
}

void player_save(LtGame *game) {
    const Player *player = lt_game_user(game);
    if (player->is_guest) return;
    char solved[LEVEL_COUNT + 1] = "";
    for (int i = 0; i < LEVEL_COUNT; i++) solved[i] = player->solved[i] ? '1' : '0';
    const char *text = TextFormat("flame: %s\nsolved: %s\n", player->skin->name, solved);
    lt_save_write(lt_game_store(game), "progress", text, strlen(text));
}
