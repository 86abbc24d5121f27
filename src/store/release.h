/* Letting go. Releasing a hold can end a load, which releases its own holds, so these functions call one another. None
 * of them runs a type's callback or frees a value. */
#ifndef LT_STORE_RELEASE_H
#define LT_STORE_RELEASE_H

#include "store/model.h"

/* If this was the slot's last demand, its load is cancelled and its value goes warm. */
void lt_hold_release(LtStore *store, LtHold *hold);
void lt_holds_release(LtStore *store, LtHoldSet *holds);

/* Ends the slot's attempt, whether that is under way or has failed. */
void lt_loader_drop(LtStore *store, LtSlot *slot);

/* Makes a load that is over pending free. It releases its dependencies now, and a later update frees it. */
void lt_load_defer_free(LtStore *store, LtLoad *load);

/* Does that to each retired value that no holder can have seen. */
void lt_value_sweep_retired(LtStore *store, LtSlot *slot);

/* Evicts the value of a slot that is not in demand, and those of the warm assets that depend on it. */
void lt_value_evict(LtStore *store, LtSlot *slot);

#endif
