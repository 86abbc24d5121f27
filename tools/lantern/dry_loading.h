/* Loading assets in the tool's store, and noting in its graph what each one uses. */
#ifndef LANTERN_DRY_LOADING_H
#define LANTERN_DRY_LOADING_H

#include "dry_store.h"

/* Loads one asset, with all that it needs, and returns its status. */
LtStatus lt_dry_load(DryStore *dry, const LtAsset *id);

/* Loads the inventory's items on all cores, showing progress, and then what a mod may have broken beneath it. It leaves
 * out the private items and, if `is_wanted` is not NULL, those for which that is false. Only a few assets are held at a
 * time, so a game need not fit in memory. It fails only for memory. */
LtStatus lt_dry_load_items(DryStore *dry, const bool *is_wanted, LtError *error);

#endif
