/* What a scope has of its own: its state beside a shared value, and values that the game gave it. */
#include "base/text.h"
#include "store/acquire.h"
#include "store/load.h"
#include "store/load_files.h"
#include "store/model.h"
#include "store/release.h"
#include "store/report.h"
#include "store/reserve.h"
#include "store/scope.h"
#include "store/slots.h"
#include "store/types.h"
#include "store/values.h"

#include <string.h>

void *lt_asset_companion(LtScope *scope, const LtType *type, const LtAsset *id, const LtCompanion *companion) {
    const void *value = lt_asset_value(scope, type, id);
    const bool was_misused = !value || !id || scope->destroyed || !lt_text_equal(id->type, type->name) ||
                             lt_type_is_namesake(scope->store, type);
    if (was_misused || !lt_check_argument(scope->store, companion, __func__, "companion")) return NULL;
    LtStore *store = scope->store;
    LtSlot *slot = lt_slot_find(store, id);
    LtHold *hold = slot ? lt_scope_hold(scope, slot) : NULL;
    if (!hold) return NULL;
    LT_EACH (LtCompanionEntry, existing, &hold->companions, link) {
        if (existing->kind == companion && existing->value == value) return lt_companion_state(existing);
    }

    LtCompanionEntry *made = lt_pool_take(&store->pool, lt_companion_size(companion));
    if (!made) {
        lt_report_out_of_memory(store, __func__);
        return NULL;
    }
    lt_reserve_check(store);
    *made = (LtCompanionEntry){.kind = companion, .value = value};
    lt_list_prepend(&hold->companions, &made->link);
    store->callback_depth++;
    if (companion->open) companion->open(store, lt_companion_state(made), value);
    store->callback_depth--;
    return lt_companion_state(made);
}

static LtSlot *slot_to_adopt_into(LtStore *store, const LtType *type, const char *name) {
    if (!lt_check_type(store, type, name ? name : "an adopted value")) return NULL;
    if (!name && !lt_type_entry(store, type)) {
        lt_report_misuse(store, "lt_scope_adopt: the store has no type called '%s'; add it with lt_store_add_type",
                         type->name);
        return NULL;
    }
    LtSlot *slot = name ? lt_slot_for_name(store, type->name, name) : lt_slot_without_name(store, type);
    if (!slot) {
        lt_report_out_of_memory(store, "lt_scope_adopt");
    } else if (slot->demand > 0) {
        lt_report_misuse(store, "lt_scope_adopt: the %s '%s' is in use; choose another name", type->name, name);
        return NULL;
    }
    return slot;
}

const LtAsset *lt_scope_adopt(LtScope *scope, const LtType *type, const char *name, const void *value, size_t bytes) {
    if (!lt_check_scope(scope, __func__)) return NULL;
    LtStore *store = scope->store;
    if (!lt_check_argument(store, type, __func__, "type") || !lt_check_argument(store, value, __func__, "value")) {
        return NULL;
    }
    LtSlot *slot = slot_to_adopt_into(store, type, name);
    if (!slot) return NULL;
    lt_value_evict(store, slot);

    /* A slot that counts as pending starts no load of its own when it is held. */
    slot->status = LT_PENDING;
    LtLoad *load = lt_load_create(store, slot, type);
    if (!load || !lt_hold_for_scope(scope, slot)) {
        slot->status = LT_NOT_HELD;
        if (slot->is_unnamed) lt_slot_recycle(store, slot);
        if (load) lt_load_destroy(load);
        lt_report_out_of_memory(store, __func__);
        return NULL;
    }
    memcpy(load->value, value, type->value_size);
    load->bytes = bytes;
    load->is_adopted = true;
    lt_value_count(store, load);
    lt_load_free_work(load);
    lt_value_publish(store, load);
    return slot->id;
}
