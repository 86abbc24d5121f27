/* Which assets are in the list, and in what order. */
#include "game/inspector/inspector.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

const char *const lt_standing_names[] = {"failed", "missed", "loading", "held", "warm", "unloaded"};

static const LtAllocator *allocator_of(const LtInspector *inspector) {
    return &lt_store_desc(inspector->store)->allocator;
}

LtStanding lt_standing_of(const LtAssetInfo *info) {
    if (*info->error) return LT_FAILED;
    if (info->missed) return LT_MISSED;
    if (info->state == LT_STATE_LOADING) return LT_LOADING;
    if (info->state == LT_STATE_HELD) return LT_HELD;
    return info->state == LT_STATE_WARM ? LT_WARM : LT_UNLOADED;
}

size_t lt_inspector_find_holders(LtInspector *inspector, size_t number) {
    const size_t count = lt_store_asset_info(inspector->store, number).holders;
    if (!LT_RESERVE(allocator_of(inspector), &inspector->holders, count)) return 0;
    return lt_store_asset_holders(inspector->store, number, inspector->holders.items, count);
}

const char *lt_holder_name(LtHolder holder) {
    return holder.scope ? lt_scope_name(holder.scope) : holder.asset->name;
}

/* ---- The filter -------------------------------------------------------------------------------------------------- */

static bool a_holder_contains(LtInspector *inspector, size_t number, const char *word, size_t length) {
    const size_t count = lt_inspector_find_holders(inspector, number);
    for (size_t i = 0; i < count; i++) {
        if (lt_text_contains_caseless(lt_holder_name(inspector->holders.items[i]), word, length)) return true;
    }
    return false;
}

static bool passes_filter(LtInspector *inspector, size_t number, const LtAssetInfo *info) {
    for (const char *word = inspector->filter; *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        if (!lt_text_contains_caseless(info->id->name, word, length) &&
            !lt_text_contains_caseless(info->id->type, word, length) &&
            !lt_text_contains_caseless(lt_standing_names[lt_standing_of(info)], word, length) &&
            !a_holder_contains(inspector, number, word, length)) {
            return false;
        }
        word += length;
    }
    return true;
}

/* ---- The order --------------------------------------------------------------------------------------------------- */

static LtAssetRow row_for(LtColumn column, size_t number, const LtAssetInfo *info) {
    LtAssetRow row = {number, "", 0, info->bytes};
    if (column == LT_COLUMN_STATE) row.rank = lt_standing_of(info);
    if (column == LT_COLUMN_NAME) row.text = info->id->name;
    if (column == LT_COLUMN_TYPE) row.text = info->id->type;
    if (column == LT_COLUMN_TIME) row.rank = -info->load_ms;
    if (column == LT_COLUMN_HOLDERS) row.rank = -(double)info->holders;
    return row;
}

static int compare_rows(const void *left, const void *right) {
    const LtAssetRow *a = left;
    const LtAssetRow *b = right;
    const int order = strcmp(a->text, b->text);
    if (order != 0) return order;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->bytes != b->bytes) return a->bytes > b->bytes ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

static int compare_reversed(const void *first, const void *second) {
    return -compare_rows(first, second);
}

static void sort(LtAssetRows *rows, bool is_reversed) {
    if (rows->count == 0) return;
    if (is_reversed) {
        qsort(rows->items, rows->count, sizeof *rows->items, compare_reversed);
    } else {
        qsort(rows->items, rows->count, sizeof *rows->items, compare_rows);
    }
}

void lt_inspector_gather(LtInspector *inspector) {
    LtAssetRows *rows = &inspector->rows, *troubles = &inspector->troubles;
    const size_t count = lt_store_asset_count(inspector->store);
    rows->count = troubles->count = 0;
    if (!LT_RESERVE(allocator_of(inspector), rows, count) || !LT_RESERVE(allocator_of(inspector), troubles, count))
        return;

    for (size_t number = 0; number < count; number++) {
        const LtAssetInfo info = lt_store_asset_info(inspector->store, number);
        if (lt_standing_of(&info) <= LT_MISSED)
            troubles->items[troubles->count++] = row_for(LT_COLUMN_STATE, number, &info);
        if (passes_filter(inspector, number, &info))
            rows->items[rows->count++] = row_for(inspector->sorted_by, number, &info);
    }
    sort(rows, inspector->is_reversed);
    sort(troubles, false);
}

void lt_inspector_start_over(LtInspector *inspector) {
    inspector->first_row = 0;
    inspector->gathered_at_ms = 0;
}
