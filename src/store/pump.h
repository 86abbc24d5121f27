/* Which load the main thread works on next: within a frame's budget, or until what a caller waits for has settled. */
#ifndef LT_STORE_PUMP_H
#define LT_STORE_PUMP_H

#include "store/model.h"

/* Works until the deadline, or until nothing is left. It takes at least one step if there is one. */
void lt_pump_until(LtStore *store, double deadline_ms);

/* These block until the slot, or all that the scope holds, is no longer pending. */
void lt_pump_slot(LtStore *store, LtSlot *slot);
void lt_pump_scope(LtScope *scope);

#endif
