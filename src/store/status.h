/* Changes of a slot's status, and who hears of them. These functions only count and queue: none starts or ends a load.
 */
#ifndef LT_STORE_STATUS_H
#define LT_STORE_STATUS_H

#include "store/model.h"

/* Sets the status, and updates the counts of each holder. */
void lt_slot_set_status(LtStore *store, LtSlot *slot, LtStatus status);

/* An owner has one more thing to wait for. */
void lt_holds_add_pending(LtHoldSet *holds);

/* Updates the counts of one hold's owner. A load is woken when the last of its dependencies has settled. */
void lt_hold_count_as(LtStore *store, LtHold *hold, LtStatus status);

/* Queues a load again if it was waiting for its dependencies. */
void lt_loader_wake(LtStore *store, LtLoad *load);

/* Does that for the loads, at any height above the slot, that may be waiting for its reload to end. */
void lt_loader_wake_dependents(LtStore *store, LtSlot *slot);

/* Queues the slot for the next lt_reload_start, which evicts its value if it is not in demand. */
void lt_reload_request(LtStore *store, LtSlot *slot);

/* As lt_reload_request, and a slot that is in demand is loaded again. */
void lt_reload_outdate(LtStore *store, LtSlot *slot);

#endif
