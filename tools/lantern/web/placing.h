/* Which part of a web release each entry of its pack goes into. */
#ifndef LANTERN_WEB_PLACING_H
#define LANTERN_WEB_PLACING_H

#include "web/web_game.h"

typedef enum When {
    WHEN_START,    /* before `main` */
    WHEN_AHEAD,    /* in the background, in the order of the parts */
    WHEN_ASKED_FOR /* only if the game reads it */
} When;

typedef struct Part {
    When when;
    uint64_t size;
} Part;

/* An entry with its header, or the pack's directory. */
typedef struct Slice {
    const char *path;
    uint64_t offset, size;
    size_t part;
} Slice;

/* Zero is empty. */
typedef struct Placing {
    LT_ARRAY(Slice) slices;         /* the whole pack, in order */
    LT_ARRAY(Part) parts;           /* the first has the directory, and all else that mounting reads. None is empty */
    LT_ARRAY(Numbers) scenes_parts; /* what each scene of the catalog waits for */
} Placing;

/* False if memory ran out. Free the placing even then. */
bool lt_place_entries(const WebGame *game, Placing *placing);
void lt_placing_free(Placing *placing);

#endif
