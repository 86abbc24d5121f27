/* Taking holds, and starting the loads that their demand calls for. */
#ifndef LT_STORE_ACQUIRE_H
#define LT_STORE_ACQUIRE_H

#include "store/model.h"

/* NULL if the scope itself does not hold the slot. */
LtHold *lt_hold_find(const LtScope *scope, const LtSlot *slot);

/* Whether the scope or a parent holds the slot. */
bool lt_scope_chain_holds(const LtScope *scope, const LtSlot *slot);

/* Whether one of them holds the slot, or an asset that depends on it. */
bool lt_scope_may_use(const LtScope *scope, const LtSlot *slot);

/* These start the slot's load if it needs one. NULL if memory ran out. */
LtHold *lt_hold_for_scope(LtScope *scope, LtSlot *slot);
LtHold *lt_hold_for_load(LtLoad *load, LtSlot *slot);

/* Starts an attempt for a slot that has none. `depth` is its place in a chain of dependencies. */
void lt_loader_start(LtStore *store, LtSlot *slot, bool background, size_t depth);

#endif
