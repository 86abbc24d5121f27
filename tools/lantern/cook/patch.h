/* How the pack that a plan stands for differs from the earlier one. */
#ifndef LANTERN_PATCH_H
#define LANTERN_PATCH_H

#include "cook/plan.h"
#include "vfs/manifest.h"

/* Marks each file whose entry would come out the same as `unchanged`, and gives the manifest the identities of both
 * packs. `*failed_file` is as for lt_jobs_run. */
LtStatus lt_patch_compare(Plan *plan, LtManifest *manifest, size_t *failed_file, LtError *error);

/* Whether an entry of the earlier pack is one that the new pack lacks. */
bool lt_patch_removes(const Plan *plan, const char *entry);

#endif
