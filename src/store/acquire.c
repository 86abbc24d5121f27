/* Reference counting: holds, the demand that they put on slots, and the tallies of their owners. */
#include "store/internal.h"

#include "base/hash.h"

static uint64_t hash_of(const LtScope *scope, const LtSlot *slot) {
    return lt_hash_mix(slot->entry.hash, (uint64_t)(uintptr_t)scope);
}

LtHold *lt_hold_find(const LtScope *scope, const LtSlot *slot) {
    const uint64_t hash = hash_of(scope, slot);
    for (const LtTableEntry *entry = NULL; (entry = lt_table_find(&scope->store->holds, hash, entry)) != NULL;) {
        LtHold *hold = LT_OWNER(entry, LtHold, entry);
        if (hold->scope == scope && hold->slot == slot) return hold;
    }
    return NULL;
}

LtHold *lt_hold_find_in_chain(const LtScope *scope, const LtSlot *slot) {
    LtHold *hold = NULL;
    for (; scope && !hold; scope = scope->parent) hold = lt_hold_find(scope, slot);
    return hold;
}

static LtHoldSet *owner_of(const LtHold *hold) {
    return hold->scope ? &hold->scope->holds : &hold->load->holds;
}

static bool is_failure(LtStatus status) {
    return status != LT_OK && status != LT_PENDING;
}

static void count_as(LtStore *store, LtHold *hold, LtStatus status) {
    LtHoldSet *holds = owner_of(hold);
    const LtStatus before = hold->status;
    hold->status = status;
    holds->failed = holds->failed + is_failure(status) - is_failure(before);
    if (status == LT_PENDING && before != LT_PENDING && holds->pending++ == 0) holds->progress = 0;
    if (status == LT_PENDING || before != LT_PENDING) return;

    /* Each asset takes an equal share of what is left, so progress holds when more are acquired on the way. */
    holds->progress += (1 - holds->progress) / (double)holds->pending;
    if (--holds->pending == 0 && hold->load) lt_loader_wake(store, hold->load);
}

void lt_slot_set_status(LtStore *store, LtSlot *slot, LtStatus status) {
    slot->status = status;
    LT_EACH (LtHold, hold, &slot->holds, slot_link) count_as(store, hold, status);
}

static bool is_prefetch(const LtStore *store, const LtHold *hold) {
    return hold->scope == &store->prefetch.scope || (hold->load && hold->load->under_way && hold->load->job.background);
}

static void activate(LtStore *store, LtHold *hold, bool background);
static void deactivate(LtStore *store, LtHold *hold);

static void activate_dependencies(LtStore *store, LtLoad *load, bool background) {
    LT_EACH (LtHold, hold, &load->holds.list, owner_link) activate(store, hold, background);
}

static void deactivate_dependencies(LtStore *store, LtLoad *load) {
    LT_EACH (LtHold, hold, &load->holds.list, owner_link) deactivate(store, hold);
}

static void activate(LtStore *store, LtHold *hold, bool background) {
    LtSlot *slot = hold->slot;
    if (hold->active) return;
    hold->active = true;
    slot->demand++;
    if (!background) lt_prefetch_unreserve(store, slot);

    if (slot->warm) {
        lt_warm_leave(store, slot);
        if (background) {
            lt_prefetch_reserve(store, slot, slot->current->bytes);
        } else {
            store->stats.warm_hits++;
        }
        activate_dependencies(store, slot->current, background);
    } else if (slot->status == LT_NOT_HELD) {
        lt_loader_start(store, slot, background, hold->load ? hold->load->depth + 1 : 0);
    } else if (!background) {
        lt_loader_promote(store, slot);
    }
}

/* Dependents go warm before their dependencies, and so are evicted before them. */
static void deactivate(LtStore *store, LtHold *hold) {
    LtSlot *slot = hold->slot;
    if (!hold->active) return;
    hold->active = false;
    if (--slot->demand > 0) return;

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

static LtHold *create(LtStore *store, LtScope *scope, LtLoad *load, LtSlot *slot) {
    LtHold *hold = lt_pool_take(&store->pool, sizeof *hold);
    if (!hold) return NULL;
    *hold = (LtHold){.slot = slot, .scope = scope, .load = load, .since = slot->revision};
    if (scope && !lt_table_insert(&store->holds, &hold->entry, hash_of(scope, slot))) {
        lt_pool_give_back(&store->pool, hold, sizeof *hold);
        return NULL;
    }
    lt_reserve_check(store);

    lt_list_append(&slot->holds, &hold->slot_link);
    lt_list_append(&owner_of(hold)->list, &hold->owner_link);
    count_as(store, hold, slot->status);
    activate(store, hold, is_prefetch(store, hold));
    return hold;
}

LtHold *lt_hold_for_scope(LtScope *scope, LtSlot *slot) {
    LtHold *hold = lt_hold_find(scope, slot);
    return hold ? hold : create(scope->store, scope, NULL, slot);
}

LtHold *lt_hold_for_load(LtLoad *load, LtSlot *slot) {
    return create(load->store, NULL, load, slot);
}

void lt_hold_release(LtStore *store, LtHold *hold) {
    LtSlot *slot = hold->slot;
    LtHoldSet *holds = owner_of(hold);
    count_as(store, hold, LT_OK);
    lt_list_remove(&slot->holds, &hold->slot_link);
    if (holds->cursor == &hold->owner_link) holds->cursor = hold->owner_link.next;
    lt_list_remove(&holds->list, &hold->owner_link);
    if (hold->scope) lt_table_remove(&store->holds, &hold->entry);
    lt_companions_defer_free(store, hold);
    lt_shortcut_invalidate(store, slot);

    lt_value_sweep_retired(store, slot);
    deactivate(store, hold);
    lt_pool_give_back(&store->pool, hold, sizeof *hold);
}

void lt_holds_release(LtStore *store, LtHoldSet *holds) {
    while (holds->list.first) lt_hold_release(store, LT_OWNER(holds->list.first, LtHold, owner_link));
}
