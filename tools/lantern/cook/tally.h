/* Where a pack's bytes went, for the table that `pack` ends with. */
#ifndef LANTERN_TALLY_H
#define LANTERN_TALLY_H

#include "cook/plan.h"

enum { LARGEST_FILES = 5 };

typedef struct TallyRow {
    const char *name;
    size_t files;
    uint64_t bytes;
} TallyRow;

/* Zero is empty. It points into the plan. */
typedef struct Tally {
    LT_ARRAY(TallyRow) types;
    TallyRow largest[LARGEST_FILES];
    size_t lossy, stayed_lossless; /* of the images that may be lossy */
} Tally;

/* False if memory ran out. */
bool lt_tally_add(Tally *tally, const Plan *plan, const PlannedFile *file, const Payload *entry);
void lt_tally_print(Tally *tally);
void lt_tally_free(Tally *tally);

#endif
