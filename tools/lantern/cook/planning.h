/* Fills a plan from the assets and the earlier pack. */
#ifndef LANTERN_PLANNING_H
#define LANTERN_PLANNING_H

#include "cook/plan.h"

/* Call it first. It fails, with a cause that is about `since`, if no patch can be made for that. A patch is cooked as
 * its pack was. */
LtStatus lt_plan_open_old(Plan *plan, LtError *error);

/* Lists the files and decodes those that changed. Assets that are broken are counted in `dry.faults`. */
LtStatus lt_plan_make(Plan *plan, LtError *error);

/* Then adds the files that assets read, and sorts the extras in among the files. */
LtStatus lt_plan_complete(Plan *plan, LtError *error);

#endif
