/* Puts what the types' `cook` hooks ask for into a plan. */
#ifndef LANTERN_OUTPUTS_H
#define LANTERN_OUTPUTS_H

#include "cook/plan.h"

/* For the load of the file as the asset that it is. */
LtStatus lt_outputs_of_own_use(Plan *plan, PlannedFile *file, LtLoad *load, const LtTypeTool *tool);

/* For a load that another asset has asked for. An exact entry serves every use, but a lossy one must know of them. */
LtStatus lt_outputs_of_other_use(Plan *plan, PlannedFile *file, LtLoad *load);

/* Call it once all has loaded. It takes those other uses into the recipes. */
void lt_outputs_settle(Plan *plan);

#endif
