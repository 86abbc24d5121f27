/* Carries out a plan: cooks each file, and writes the pack or the patch. */
#ifndef LANTERN_COOK_H
#define LANTERN_COOK_H

#include "cook/tally.h"

typedef struct Cooked {
    uint64_t size;
    const char
        *culprit; /* after a failure: the asset's file if one was to blame, and NULL if `out` could not be written */
    size_t changed, added, removed; /* the files of a patch */
    Tally tally;                    /* free it, even after a failure */
} Cooked;

/* An earlier file at `out` is replaced only once the new one is whole. */
LtStatus lt_cook_pack(Plan *plan, Cooked *cooked, LtError *error);

#endif
