/* The public calls that show what a store holds. */
#include "store/model.h"
#include "store/report.h"
#include "store/slots.h"

size_t lt_store_asset_count(const LtStore *store) {
    return lt_check_store(store, __func__) ? store->slots.count : 0;
}

static const LtSlot *slot_numbered(const LtStore *store, size_t number, const char *function) {
    if (!lt_check_store(store, function)) return NULL;
    if (number < store->slots.count) return store->slots.items[number];
    lt_report_misuse(store, "%s: there is no asset number %zu", function, number);
    return NULL;
}

static LtAssetState state_of(const LtSlot *slot) {
    switch (slot->status) {
    case LT_OK: return slot->warm ? LT_STATE_WARM : LT_STATE_HELD;
    case LT_PENDING: return LT_STATE_LOADING;
    case LT_NOT_HELD: return LT_STATE_UNLOADED;
    default: return LT_STATE_FAILED;
    }
}

LtAssetInfo lt_store_asset_info(const LtStore *store, size_t number) {
    const LtSlot *slot = slot_numbered(store, number, __func__);
    if (!slot) return (LtAssetInfo){.error = ""};
    const LtLoad *load = slot->current;
    return (LtAssetInfo){
        .id = slot->id,
        .state = state_of(slot),
        .value = load ? load->value : NULL,
        .bytes = load ? load->bytes : 0,
        .load_ms = load ? load->spent_ms : 0,
        .revision = load ? load->revision : 0,
        .holders = slot->holds.count,
        .error = lt_slot_error(slot),
        .missed = slot->missed_by[0] != 0,
    };
}

size_t lt_store_asset_holders(const LtStore *store, size_t number, LtHolder *holders, size_t capacity) {
    const LtSlot *slot = slot_numbered(store, number, __func__);
    if (!slot) return 0;
    size_t count = 0;
    LT_EACH (const LtHold, hold, &slot->holds, slot_link) {
        if (count == capacity) break;
        holders[count++] = (LtHolder){.scope = hold->scope, .asset = hold->load ? hold->load->slot->id : NULL};
    }
    return count;
}

const LtScope *lt_store_next_scope(const LtStore *store, const LtScope *scope) {
    if (!lt_check_store(store, __func__) || (scope && !lt_check_scope(scope, __func__))) return NULL;
    const LtScope *next = LT_OWNER(scope ? scope->link.next : store->scopes.first, LtScope, link);
    while (next && next->destroyed) next = LT_OWNER(next->link.next, LtScope, link);
    return next;
}

static size_t bytes_of(const LtHoldSet *holds, uint64_t visit) {
    size_t bytes = 0;
    LT_EACH (const LtHold, hold, &holds->list, owner_link) {
        LtSlot *slot = hold->slot;
        const LtLoad *load = slot->current ? slot->current : slot->attempt;
        if (!load || slot->visit == visit) continue;
        slot->visit = visit;
        bytes += (slot->current ? load->bytes : 0) + bytes_of(&load->holds, visit);
    }
    return bytes;
}

size_t lt_scope_asset_count(const LtScope *scope, size_t *bytes) {
    if (bytes) *bytes = 0;
    if (!lt_check_scope(scope, __func__)) return 0;
    if (bytes) *bytes = bytes_of(&scope->holds, ++scope->store->visits);
    return scope->holds.list.count;
}

void lt_store_observe(LtStore *store, LtStatus (*observer)(LtLoad *load, const LtOutcome *outcome, void *user),
                      void *user) {
    if (!lt_check_store(store, __func__)) return;
    store->observer = observer;
    store->observer_user = user;
}
