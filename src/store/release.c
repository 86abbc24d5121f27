#include "store/release.h"

#include "base/assert.h"
#include "store/cache.h"
#include "store/shortcuts.h"
#include "store/status.h"

static void deactivate(LtStore *store, LtHold *hold);

static void deactivate_dependencies(LtStore *store, LtLoad *load) {
    LT_EACH (LtHold, hold, &load->holds.list, owner_link) deactivate(store, hold);
}

/* Dependents go warm before their dependencies, and so are evicted before them. */
static void deactivate(LtStore *store, LtHold *hold) {
    LtSlot *slot = hold->slot;
    if (!hold->active) return;
    LT_ASSERT(slot->demand > 0);
    hold->active = false;
    if (--slot->demand > 0) return;

    lt_shortcut_invalidate(store, slot);
    lt_loader_drop(store, slot);
    if (slot->current) {
        lt_warm_enter(store, slot);
        deactivate_dependencies(store, slot->current);
    } else {
        lt_prefetch_unreserve(store, slot);
        lt_slot_set_status(store, slot, LT_NOT_HELD);
    }
    /* Evicting now could release a hold that a caller is still using, so lt_reload_start does it later. */
    if (slot->current && (slot->outdated || slot->current->is_adopted || slot->retired.first)) {
        lt_reload_request(store, slot);
    }
}

static void defer_free_companions(LtStore *store, LtHold *hold) {
    while (hold->companions.first) lt_list_append(&store->pending_free_companions, lt_list_take(&hold->companions));
}

static void end_lending(LtStore *store, LtSlot *slot);

static void end_lending_of(LtStore *store, const LtLoad *load) {
    if (!load) return;
    LT_EACH (const LtHold, hold, &load->holds.list, owner_link) end_lending(store, hold->slot);
}

/* The getter must look again at whatever a scope may have reached through this asset. */
static void end_lending(LtStore *store, LtSlot *slot) {
    lt_shortcut_invalidate(store, slot);
    if (!slot->has_lent) return;
    slot->has_lent = false;
    end_lending_of(store, slot->current);
    end_lending_of(store, slot->attempt);
    LT_EACH (const LtLoad, retired, &slot->retired, job.link) end_lending_of(store, retired);
}

void lt_hold_release(LtStore *store, LtHold *hold) {
    LtSlot *slot = hold->slot;
    LtHoldSet *holds = lt_hold_owner(hold);
    lt_hold_count_as(store, hold, LT_OK);
    lt_list_remove(&slot->holds, &hold->slot_link);
    if (holds->cursor == &hold->owner_link) holds->cursor = hold->owner_link.next;
    lt_list_remove(&holds->list, &hold->owner_link);
    if (hold->scope) lt_table_remove(&store->holds, &hold->entry);
    defer_free_companions(store, hold);
    end_lending(store, slot);

    lt_value_sweep_retired(store, slot);
    deactivate(store, hold);
    lt_pool_give_back(&store->pool, hold, sizeof *hold);
}

void lt_holds_release(LtStore *store, LtHoldSet *holds) {
    while (holds->list.first) lt_hold_release(store, LT_OWNER(holds->list.first, LtHold, owner_link));
}

void lt_loader_drop(LtStore *store, LtSlot *slot) {
    LtLoad *load = slot->attempt;
    slot->attempt = NULL;
    if (!load) return;
    if (!load->under_way) {
        lt_load_defer_free(store, load);
        return;
    }
    lt_queue_cancel(&store->queue, &load->job);
    lt_loader_wake(store, load);
    lt_loader_wake_dependents(store, slot);
    lt_holds_release(store, &load->holds);
}

void lt_load_defer_free(LtStore *store, LtLoad *load) {
    LT_ASSERT(!load->under_way && load != load->slot->current && load != load->slot->attempt);
    lt_watcher_remove(&store->watcher, load->watches);
    /* Ahead of its dependencies, so that `unload` may still use them. */
    lt_list_append(&store->pending_free_loads, &load->job.link);
    lt_holds_release(store, &load->holds);
}

void lt_value_sweep_retired(LtStore *store, LtSlot *slot) {
    if (!slot->retired.first) return;
    const LtHold *oldest = LT_OWNER(slot->holds.first, LtHold, slot_link);
    const uint32_t oldest_seen = oldest ? oldest->since : UINT32_MAX;
    while (slot->retired.first && lt_load_at(slot->retired.first)->revision < oldest_seen) {
        lt_load_defer_free(store, lt_load_at(lt_list_take(&slot->retired)));
    }
}

void lt_value_evict(LtStore *store, LtSlot *slot) {
    LT_ASSERT(slot->demand == 0 && !slot->attempt);
    /* Whatever still holds the slot is the value of an asset that is warm itself. */
    while (slot->holds.first) lt_value_evict(store, LT_OWNER(slot->holds.first, LtHold, slot_link)->load->slot);
    if (!slot->current) return;

    LtLoad *load = slot->current;
    lt_warm_leave(store, slot);
    lt_prefetch_unreserve(store, slot);
    slot->current = NULL;
    slot->outdated = false;
    slot->status = LT_NOT_HELD;
    store->stats.resident_assets--;
    lt_load_defer_free(store, load);
}
