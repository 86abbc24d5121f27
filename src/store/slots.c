#include "store/slots.h"

#include "base/hash.h"
#include "base/text.h"
#include "store/load.h"
#include "store/report.h"
#include "store/reserve.h"
#include "store/shortcuts.h"
#include "store/types.h"

LtSlot *lt_slot_find(const LtStore *store, const LtAsset *id) {
    const LtTable *table = &store->slots_by_hash;
    for (const LtTableEntry *entry = NULL; (entry = lt_table_find(table, id->hash, entry)) != NULL;) {
        LtSlot *slot = LT_OWNER(entry, LtSlot, entry);
        if (slot->id == id || (lt_text_equal(slot->id->name, id->name) && lt_text_equal(slot->id->type, id->type))) {
            return slot;
        }
    }
    return NULL;
}

static const LtAsset *copy_id(LtStore *store, const LtAsset *id) {
    LtArena *arena = &store->pool.arena;
    const LtType *type = lt_type_named(store, id->type);
    LtAsset *copy = lt_arena_allocate(arena, 1, sizeof *copy);
    if (!copy) return NULL;
    *copy = (LtAsset){.index = (uint32_t)store->slots.count, .hash = id->hash};
    copy->type = type ? type->name : lt_arena_duplicate_string(arena, id->type);
    copy->name = lt_arena_duplicate_string(arena, id->name);
    return copy->type && copy->name ? copy : NULL;
}

LtSlot *lt_slot_for_id(LtStore *store, const LtAsset *id) {
    if (id->add_type && !lt_type_named(store, id->type) && id->add_type(store) != LT_OK) return NULL;
    LtSlot *slot = lt_slot_find(store, id);
    if (slot) return slot;

    const size_t count = store->slots.count + 1;
    if (!LT_RESERVE(store->allocator, &store->slots, count) || !lt_shortcuts_reserve(store, count)) return NULL;
    /* A generated id outlasts the store. Any other may be another store's, or on the caller's stack. */
    const LtAsset *lasting = id->symbol ? id : copy_id(store, id);
    slot = lasting ? lt_arena_allocate(&store->pool.arena, 1, sizeof *slot) : NULL;
    if (!slot || !lt_table_insert(&store->slots_by_hash, &slot->entry, id->hash)) return NULL;

    slot->id = lasting;
    slot->status = LT_NOT_HELD;
    store->slots.items[store->slots.count++] = slot;
    lt_reserve_check(store);
    return slot;
}

LtSlot *lt_slot_for_name(LtStore *store, const char *type, const char *name) {
    /* A bad name keeps its spelling, and fails when it is loaded: there is a scope to name in the report by then. */
    char normal[LT_NAME_SIZE];
    LtError error;
    if (lt_name_normalize(name, normal, &error) == LT_OK) name = normal;
    return lt_slot_for_id(store, &(LtAsset){.hash = lt_hash_asset(type, name), .type = type, .name = name});
}

/* An unnamed slot is used again only behind this many others, so that using its old id by mistake gets a report. */
enum { SPARE_SLOTS = 64 };

LtSlot *lt_slot_without_name(LtStore *store, const LtType *type) {
    LtList *spare = &lt_type_entry(store, type)->spare_slots;
    if (spare->count > SPARE_SLOTS) {
        LtSlot *slot = LT_OWNER(lt_list_take(spare), LtSlot, spare_link);
        if (!slot->holds.first && !slot->current) return slot;
        lt_list_append(spare, &slot->spare_link);
    }
    /* Other names lose a slash at their start, so none can be the same as this. */
    char name[32];
    snprintf(name, sizeof name, "/adopted/%zu", store->slots.count);
    LtSlot *slot =
        lt_slot_for_id(store, &(LtAsset){.hash = lt_hash_asset(type->name, name), .type = type->name, .name = name});
    if (slot) slot->is_unnamed = true;
    return slot;
}

void lt_slot_recycle(LtStore *store, LtSlot *slot) {
    lt_list_append(&lt_type_entry(store, lt_type_named(store, slot->id->type))->spare_slots, &slot->spare_link);
}

const char *lt_slot_error(const LtSlot *slot) {
    const LtLoad *attempt = slot->attempt;
    if (attempt && !attempt->under_way && attempt->status != LT_CANCELLED) return lt_load_cause(attempt);
    return slot->status == LT_OUT_OF_MEMORY ? lt_status_name(slot->status) : "";
}

const LtAsset *lt_asset_id(LtStore *store, const char *type, const char *name) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, type, __func__, "type") ||
        !lt_check_argument(store, name, __func__, "name")) {
        return NULL;
    }
    const LtSlot *slot = lt_slot_for_name(store, type, name);
    if (!slot) lt_report_out_of_memory(store, __func__);
    return slot ? slot->id : NULL;
}

const char *(lt_asset_name)(const LtAsset *id) {
    return id ? id->name : "";
}
