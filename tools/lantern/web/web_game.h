/* A game as `lantern split` sees it: its pack, what each asset in that needs, and its code. */
#ifndef LANTERN_WEB_GAME_H
#define LANTERN_WEB_GAME_H

#include "dry_store.h"
#include "gen/catalog.h"
#include "vfs/zip_index.h"

/* Set the store's root and types, and zero the rest. It must not move. */
typedef struct WebGame {
    DryStore dry;
    Ids ids;
    Catalog catalog;
    bool has_pack;
    LtFile pack;
    LtZipIndex index;
} WebGame;

/* Prints what goes wrong. Close the game even then. */
ExitStatus lt_web_game_open(WebGame *game, Words sources);
void lt_web_game_close(WebGame *game);

/* Appends the string that the game gives as `.title`, or to InitWindow. It may have none. */
void lt_web_game_title(const WebGame *game, LtBuffer *title);

#endif
