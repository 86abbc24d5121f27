#include "store/freeing.h"

#include "base/assert.h"
#include "store/cache.h"
#include "store/load.h"
#include "store/load_files.h"
#include "store/release.h"
#include "store/slots.h"

/* An update takes this many steps without a look at the clock, unless they free this much memory. */
enum { LEAST_STEPS = 128, LEAST_BYTES = 8 << 20 };

static void free_companion(LtStore *store, LtCompanionEntry *companion) {
    store->callback_depth++;
    if (companion->kind->close) companion->kind->close(store, lt_companion_state(companion));
    store->callback_depth--;
    lt_pool_give_back(&store->pool, companion, lt_companion_size(companion->kind));
}

static void free_load(LtStore *store, LtLoad *load) {
    LT_ASSERT(load->holds.list.count == 0);
    if (load->status == LT_OK) {
        lt_load_call(load, load->type->unload);
        store->stats.unloads++;
        store->stats.resident_bytes -= load->bytes;
    }
    if (load->is_adopted && load->slot->is_unnamed) lt_slot_recycle(store, load->slot);
    lt_load_destroy(load);
}

/* Companions go first, because they use values. False if nothing was pending free. */
static bool free_next(LtStore *store) {
    if (store->pending_free_companions.first) {
        free_companion(store, LT_OWNER(lt_list_take(&store->pending_free_companions), LtCompanionEntry, link));
    } else if (store->pending_free_loads.first) {
        free_load(store, lt_load_at(lt_list_take(&store->pending_free_loads)));
    } else {
        return false;
    }
    return true;
}

/* False if the warm cache is within its budget. */
static bool evict_next(LtStore *store) {
    if (!lt_warm_is_over_budget(store)) return false;
    LtSlot *slot = LT_OWNER(store->warm.first, LtSlot, warm_link);
    const LtAsset *id = slot->id;
    lt_journal_trace(&store->journal, (LtTraceEvent){.category = "evict", .subject = id->name, .type = id->type});
    lt_journal_log(&store->journal, "evicted %s '%s'", id->type, id->name);
    const size_t warm_before = store->warm.count;
    lt_value_evict(store, slot);
    store->stats.evictions += warm_before - store->warm.count;
    return true;
}

void lt_free_until(LtStore *store, double deadline_ms) {
    const size_t bytes_before = store->stats.resident_bytes;
    for (size_t steps = 1; free_next(store) || evict_next(store); steps++) {
        const bool has_done_little = steps < LEAST_STEPS && store->stats.resident_bytes + LEAST_BYTES > bytes_before;
        if (!has_done_little && lt_clock_ms() >= deadline_ms) return;
    }
}

void lt_free_everything(LtStore *store) {
    while (store->warm.first) lt_value_evict(store, LT_OWNER(store->warm.first, LtSlot, warm_link));
    while (free_next(store)) continue;
}
