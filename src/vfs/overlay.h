/* A language's folders, which lie over the top of each mount: "hero.png" is first looked for as
 * "languages/de/hero.png". Use these within a lookup, or on the thread that mounts. */
#ifndef LT_VFS_OVERLAY_H
#define LT_VFS_OVERLAY_H

#include "formats/language_tag.h"
#include "formats/name.h"

/* Zero has none. */
typedef struct LtOverlay {
    char folders[2 * LT_MOST_FALLBACKS][sizeof LT_LANGUAGES_FOLDER + LT_TAG_SIZE]; /* the uppermost first */
    size_t count;
    uint64_t hash;
    /* For the tool, which loads a language's files by their own paths. Such a path is then looked for as the game
     * would look for the rest of it in that language, so that a file finds its neighbours. */
    bool follows_path;
} LtOverlay;

LtOverlay lt_overlay_of(const LtTag *tag);

/* Whether a language may have its own version of this path within a mount. */
bool lt_overlay_covers(const char *inside);

/* The paths within one mount that may stand for a path. */
typedef struct LtCandidates {
    const char *path; /* the current one */
    uint64_t salt;    /* tells it from the others; 0 for the path itself */

    const LtOverlay *overlay;
    const char *beneath;
    size_t next;
    LtOverlay of_path;
    char joined[LT_NAME_SIZE];
} LtCandidates;

/* `inside` may be NULL, which has none. */
void lt_candidates_start(LtCandidates *candidates, const LtOverlay *overlay, const char *inside);

/* Moves to the next, from the uppermost. False if there is none. */
bool lt_candidates_next(LtCandidates *candidates);

#endif
