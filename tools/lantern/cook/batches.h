/* Assets that are cooked together, as the sprites of an atlas are. */
#ifndef LANTERN_BATCHES_H
#define LANTERN_BATCHES_H

#include "cook/plan.h"

/* Cooks each batch that the earlier pack does not have as it is, and adds the entries that its files share to the
 * plan's extras. Call it once the files have their recipes, and have been found sound. */
LtStatus lt_batches_cook(Plan *plan, LtError *error);

#endif
