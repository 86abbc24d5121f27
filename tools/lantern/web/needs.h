/* Finds the entries of a pack that assets and scenes read. */
#ifndef LANTERN_WEB_NEEDS_H
#define LANTERN_WEB_NEEDS_H

#include "web/placing.h"

/* Once memory has run out, `failed` stays set. */
typedef struct Finder {
    const WebGame *game;
    Map by_path;          /* gives the slice */
    Map by_file;          /* gives the first of the slices that were cooked from a file */
    size_t *next_of_file; /* for each slice; 0 ends the chain */
    size_t *asset_visits; /* for each asset of the graph: the last search that met it */
    size_t search;
    Numbers found; /* slices, perhaps more than once */
    bool failed;
} Finder;

void lt_finder_init(Finder *finder, const WebGame *game, const Slice *slices, size_t count);
void lt_finder_free(Finder *finder);

/* Empties `found`. The calls below add to it. */
void lt_finder_restart(Finder *finder);

/* An item of the inventory, with all that it needs. */
void lt_find_item(Finder *finder, size_t item);

/* What the scene and its parents preload, and the files whose names stand in their code. */
void lt_find_scene(Finder *finder, const CatalogScene *scene);

/* What the patterns and formats in the scene's code match. It may load any one of these, or none. */
void lt_find_guesses(Finder *finder, const CatalogScene *scene);

#endif
