/* Carries out a plan: cooks each file, and writes the pack. */
#ifndef LANTERN_COOK_H
#define LANTERN_COOK_H

#include "cook/plan.h"

/* The earlier pack is replaced only once the new one is whole. After a failure, `*culprit` is the asset's file if one
 * was to blame, and NULL if the pack could not be written. */
LtStatus cook_pack(Plan *plan, uint64_t *size, const char **culprit, LtError *error);

#endif
