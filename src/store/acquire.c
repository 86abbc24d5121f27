#include "store/acquire.h"

#include "base/assert.h"
#include "base/hash.h"
#include "store/cache.h"
#include "store/load.h"
#include "store/load_options.h"
#include "store/release.h"
#include "store/report.h"
#include "store/reserve.h"
#include "store/status.h"
#include "store/types.h"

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

bool lt_scope_chain_holds(const LtScope *scope, const LtSlot *slot) {
    while (scope && !lt_hold_find(scope, slot)) scope = scope->parent;
    return scope != NULL;
}

static bool is_needed_by_held(const LtScope *scope, const LtSlot *slot, uint64_t visit) {
    LT_EACH (const LtHold, hold, &slot->holds, slot_link) {
        LtSlot *dependent = hold->load && hold->active ? hold->load->slot : NULL;
        if (!dependent || dependent->visit == visit) continue;
        dependent->visit = visit;
        if (!lt_scope_chain_holds(scope, dependent) && !is_needed_by_held(scope, dependent, visit)) continue;
        dependent->has_lent = true;
        return true;
    }
    return false;
}

bool lt_scope_may_use(const LtScope *scope, const LtSlot *slot) {
    return lt_scope_chain_holds(scope, slot) || is_needed_by_held(scope, slot, ++scope->store->visits);
}

static LtStatus prepare(LtLoad *load) {
    const LtSlot *slot = load->slot;
    if (!slot->type) {
        return lt_load_fail(load, LT_UNSUPPORTED, "the store has no type called '%s'; add it with lt_store_add_type",
                            slot->id->type);
    }
    LT_TRY(lt_load_take_options(load));
    lt_load_call(load, load->type->prepare);
    return load->out_of_memory ? LT_OUT_OF_MEMORY : LT_OK;
}

void lt_loader_start(LtStore *store, LtSlot *slot, bool background, size_t depth) {
    LT_ASSERT(slot->demand > 0 && !slot->attempt);
    static const LtType no_type = {.name = ""};
    if (!slot->type) slot->type = lt_type_named(store, slot->id->type);
    LtLoad *load = lt_load_create(store, slot, slot->type ? slot->type : &no_type);
    if (!load) {
        store->stats.failures++;
        if (!slot->current) lt_slot_set_status(store, slot, LT_OUT_OF_MEMORY);
        lt_report_asset(store, LT_REPORT_FAILURE, LT_OUT_OF_MEMORY, slot, lt_status_name(LT_OUT_OF_MEMORY));
        return;
    }
    load->under_way = true;
    load->is_reload = slot->current != NULL;
    load->depth = depth;
    load->job.background = background;
    store->stats.pending++;

    const LtStatus status = prepare(load);
    load->job.decoded = status != LT_OK;
    if (status != LT_OK) load->status = status;
    slot->attempt = load;
    if (!slot->current) lt_slot_set_status(store, slot, LT_PENDING);
    /* A dependency goes first, since a decoded asset is waiting for it. */
    lt_queue_add(&store->queue, &load->job, depth > 0);
}

/* Takes the slot's load, and those of its dependencies, out of the background. */
static void promote(LtStore *store, LtSlot *slot) {
    LtLoad *load = slot->attempt;
    lt_prefetch_unreserve(store, slot);
    if (!load || !load->job.background) return;
    if (load->under_way) {
        lt_queue_promote(&store->queue, &load->job, false);
        LT_EACH (const LtHold, hold, &load->holds.list, owner_link) promote(store, hold->slot);
    } else {
        /* A prefetch fails in silence, so it is tried again now that there is somebody to tell. */
        lt_loader_drop(store, slot);
        lt_loader_start(store, slot, false, 0);
    }
}

static bool is_prefetch(const LtStore *store, const LtHold *hold) {
    return hold->scope == &store->prefetch.scope || (hold->load && hold->load->under_way && hold->load->job.background);
}

static void activate(LtStore *store, LtHold *hold, bool background);

static void activate_dependencies(LtStore *store, LtLoad *load, bool background) {
    LT_EACH (LtHold, hold, &load->holds.list, owner_link) activate(store, hold, background);
}

static void activate(LtStore *store, LtHold *hold, bool background) {
    LtSlot *slot = hold->slot;
    if (hold->active) return;
    LT_ASSERT(slot->warm == (slot->demand == 0 && slot->current));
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
        promote(store, slot);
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
    lt_list_append(&lt_hold_owner(hold)->list, &hold->owner_link);
    lt_hold_count_as(store, hold, slot->status);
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
