#include "store/prefetch.h"

#include "store/acquire.h"
#include "store/cache.h"
#include "store/release.h"
#include "store/report.h"
#include "store/scope.h"
#include "store/slots.h"

enum { MOST_AT_ONCE = 16 };

static void add_request(LtStore *store, const LtAsset *id) {
    LtSlot *slot = lt_slot_for_id(store, id);
    /* If memory runs out, the request is dropped: the asset then loads when it is acquired. */
    if (!slot || slot->prefetch_requested) return;
    slot->prefetch_requested = true;
    lt_list_append(&store->prefetch.requests, &slot->prefetch_link);
}

void(lt_prefetch)(LtStore *store, const LtAsset *id) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, id, __func__, "id")) return;
    if (store->desc.warm_bytes == LT_NO_WARM_CACHE) return;
    if (!(id->flags & LT_ASSET_GROUP)) {
        add_request(store, id);
        return;
    }
    const LtGroup *group = (const LtGroup *)id;
    for (size_t i = 0; i < group->count; i++) {
        if (!lt_asset_is_lazy(store, group->members[i])) add_request(store, group->members[i]);
    }
}

void lt_prefetch_clear(LtStore *store) {
    if (!lt_check_store(store, __func__)) return;
    lt_prefetch_drop_requests(&store->prefetch);
    store->prefetch.round++;
    store->prefetch.bytes = 0;
}

static void release_settled(LtStore *store) {
    for (LtLink *link = store->prefetch.scope.holds.list.first; link;) {
        LtHold *hold = LT_OWNER(link, LtHold, owner_link);
        link = link->next;
        if (hold->status != LT_PENDING) lt_hold_release(store, hold);
    }
}

void lt_prefetch_update(LtStore *store, double deadline_ms) {
    LtPrefetch *prefetch = &store->prefetch;
    release_settled(store);
    if (store->queue.foreground_jobs > 0) return;

    while (prefetch->requests.first && prefetch->scope.holds.list.count < MOST_AT_ONCE) {
        LtSlot *slot = lt_prefetch_take_request(prefetch);
        if (slot->demand > 0) continue;
        if (slot->warm && !lt_prefetch_reserve(store, slot, slot->current->bytes)) return;
        LtHold *hold = lt_hold_for_scope(&prefetch->scope, slot);
        if (hold && hold->status == LT_OK) lt_hold_release(store, hold);
        if (lt_clock_ms() >= deadline_ms) return;
    }
}
