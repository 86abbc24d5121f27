#include "store/cache.h"

#include "base/assert.h"

void lt_warm_enter(LtStore *store, LtSlot *slot) {
    LT_ASSERT(!slot->warm && slot->current && slot->demand == 0);
    slot->warm = true;
    /* One that could never fit goes first, or it would push all the others out before it. */
    const bool could_fit = slot->current->bytes <= store->desc.warm_bytes;
    (could_fit ? lt_list_append : lt_list_prepend)(&store->warm, &slot->warm_link);
    store->stats.warm_bytes += slot->current->bytes;
}

void lt_warm_leave(LtStore *store, LtSlot *slot) {
    LT_ASSERT(slot->warm && store->stats.warm_bytes >= slot->current->bytes);
    slot->warm = false;
    lt_list_remove(&store->warm, &slot->warm_link);
    store->stats.warm_bytes -= slot->current->bytes;
}

bool lt_warm_is_over_budget(const LtStore *store) {
    const size_t budget_bytes = store->desc.warm_bytes;
    return store->warm.first && (budget_bytes == LT_NO_WARM_CACHE || store->stats.warm_bytes > budget_bytes);
}

LtSlot *lt_prefetch_take_request(LtPrefetch *prefetch) {
    LtSlot *slot = LT_OWNER(lt_list_take(&prefetch->requests), LtSlot, prefetch_link);
    slot->prefetch_requested = false;
    return slot;
}

void lt_prefetch_drop_requests(LtPrefetch *prefetch) {
    while (prefetch->requests.first) lt_prefetch_take_request(prefetch);
}

void lt_prefetch_unreserve(LtStore *store, LtSlot *slot) {
    if (slot->prefetch_round == store->prefetch.round) store->prefetch.bytes -= slot->prefetch_bytes;
    slot->prefetch_bytes = 0;
}

bool lt_prefetch_reserve(LtStore *store, LtSlot *slot, size_t bytes) {
    LtPrefetch *prefetch = &store->prefetch;
    lt_prefetch_unreserve(store, slot);
    LT_ASSERT(prefetch->bytes <= store->desc.warm_bytes);
    if (bytes > store->desc.warm_bytes - prefetch->bytes) {
        lt_prefetch_drop_requests(prefetch);
        return false;
    }
    slot->prefetch_round = prefetch->round;
    slot->prefetch_bytes = bytes;
    prefetch->bytes += bytes;
    return true;
}
