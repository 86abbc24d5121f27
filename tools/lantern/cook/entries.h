/* The entries of the pack that a plan stands for. */
#ifndef LANTERN_ENTRIES_H
#define LANTERN_ENTRIES_H

#include "cook/plan.h"

/* Fills an empty payload with one of the plan's files, as the pack holds it. Any thread. */
LtStatus lt_entry_make(Plan *plan, const PlannedFile *file, Payload *entry, LtError *error);

/* The same for LT_RECIPES_FILE. */
LtStatus lt_entry_make_recipes(const Plan *plan, Payload *entry, LtError *error);

#endif
