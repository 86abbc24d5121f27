/* The public calls that take a pattern. */
#include "store/pending_globs.h"
#include "store/report.h"
#include "vfs/shipping.h"

void lt_acquire_glob(LtScope *scope, const char *pattern) {
    if (!lt_check_scope(scope, __func__) || !lt_check_argument(scope->store, pattern, __func__, "pattern")) return;
    lt_pending_globs_add(scope, pattern);
}

LtStatus lt_store_list(LtStore *store, const char *pattern, void (*visit)(const char *path, void *user), void *user) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, pattern, __func__, "pattern")) return LT_MISUSE;
    LtPaths paths;
    LtError error = {0};
    const LtStatus status = lt_vfs_glob(&store->vfs, pattern, &paths, &error);
    for (size_t i = 0; visit && status == LT_OK && i < paths.list.count; i++) {
        const char *path = paths.list.items[i];
        const LtSettings settings = lt_vfs_settings(&store->vfs, path);
        if (settings.ignore != LT_ON && !lt_private_by_name(&store->vfs, path, &settings)) visit(path, user);
    }
    lt_report_listing(store, "", pattern, &paths, &error);
    lt_paths_free(&paths);
    return status;
}
