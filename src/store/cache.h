/* The warm cache's list, and the part of its budget that prefetches have reserved. Nothing here evicts. */
#ifndef LT_STORE_CACHE_H
#define LT_STORE_CACHE_H

#include "store/model.h"

/* For a slot with a value, when its demand ends and when it starts again. */
void lt_warm_enter(LtStore *store, LtSlot *slot);
void lt_warm_leave(LtStore *store, LtSlot *slot);
bool lt_warm_is_over_budget(const LtStore *store);

/* Reserves a part of the warm budget for the slot, in place of any that it has. If that does not fit, the result is
 * false and all waiting requests are dropped. */
bool lt_prefetch_reserve(LtStore *store, LtSlot *slot, size_t bytes);
void lt_prefetch_unreserve(LtStore *store, LtSlot *slot);

/* Removes the oldest request, and returns its slot. There must be one. */
LtSlot *lt_prefetch_take_request(LtPrefetch *prefetch);
void lt_prefetch_drop_requests(LtPrefetch *prefetch);

#endif
