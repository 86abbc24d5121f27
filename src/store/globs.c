/* Acquiring and listing files by pattern. */
#include "store/acquire.h"
#include "store/model.h"
#include "store/report.h"
#include "store/slots.h"
#include "vfs/inventory.h"
#include "vfs/shipping.h"

static void report_pattern(const LtStore *store, const char *scope, const char *pattern, const LtError *error) {
    const LtReportKind kind = error->status == LT_NOT_FOUND ? LT_REPORT_WARNING : LT_REPORT_FAILURE;
    lt_report_cause(store, (LtReport){kind, error->status, "pattern", pattern, scope, NULL, NULL}, error->cause);
}

static LtStatus take_inventory(LtStore *store, const char *pattern, LtInventory *inventory, LtError *error) {
    *inventory = (LtInventory){0};
    LtStoreTypes types = {0};
    if (!LT_RESERVE(store->allocator, &types, store->types.count)) return lt_fail_memory(error);
    for (; types.count < store->types.count; types.count++)
        types.items[types.count] = store->types.items[types.count].type;
    const LtStatus status = lt_inventory_take(&store->vfs, &types, pattern, inventory, error);
    lt_free(store->allocator, types.items);
    return status;
}

void lt_acquire_glob(LtScope *scope, const char *pattern) {
    if (!lt_check_scope(scope, __func__) || !lt_check_argument(scope->store, pattern, __func__, "pattern")) return;
    LtStore *store = scope->store;
    LtInventory inventory;
    LtError error;
    LtStatus status = take_inventory(store, pattern, &inventory, &error);
    if (status == LT_OK && inventory.files.list.count == 0) status = lt_fail(&error, LT_NOT_FOUND, "matches no file");

    for (size_t i = 0; status == LT_OK && i < inventory.list.count; i++) {
        const LtInventoryItem *item = &inventory.list.items[i];
        if (item->lazy) continue;
        LtSlot *slot = lt_slot_for_name(store, item->type, item->name);
        if (!slot || !lt_hold_for_scope(scope, slot)) status = lt_fail_memory(&error);
    }
    lt_inventory_free(&inventory);
    if (status == LT_OUT_OF_MEMORY) scope->out_of_memory = true;
    if (status != LT_OK) report_pattern(store, scope->name, pattern, &error);
}

LtStatus lt_store_list(LtStore *store, const char *pattern, void (*visit)(const char *path, void *user), void *user) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, pattern, __func__, "pattern")) return LT_MISUSE;
    LtPaths paths;
    LtError error;
    const LtStatus status = lt_vfs_glob(&store->vfs, pattern, &paths, &error);
    for (size_t i = 0; visit && status == LT_OK && i < paths.list.count; i++) {
        const char *path = paths.list.items[i];
        const LtSettings settings = lt_vfs_settings(&store->vfs, path);
        if (settings.ignore != LT_ON && !lt_private_by_name(&store->vfs, path, &settings)) visit(path, user);
    }
    lt_paths_free(&paths);
    if (status != LT_OK) report_pattern(store, "", pattern, &error);
    return status;
}
