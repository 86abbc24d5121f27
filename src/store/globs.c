/* The public calls that list files. */
#include "store/pending_globs.h"
#include "store/report.h"
#include "vfs/lookup.h"
#include "vfs/shipping.h"

void lt_acquire_glob(LtScope *scope, const char *pattern) {
    if (!lt_check_scope(scope, __func__) || !lt_check_argument(scope->store, pattern, __func__, "pattern")) return;
    lt_pending_globs_add(scope, pattern);
}

static void visit_paths(const LtPaths *paths, void (*visit)(const char *path, void *user), void *user) {
    for (size_t i = 0; visit && i < paths->list.count; i++) visit(paths->list.items[i], user);
}

LtStatus lt_store_list(LtStore *store, const char *pattern, void (*visit)(const char *path, void *user), void *user) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, pattern, __func__, "pattern")) return LT_MISUSE;
    LtPaths paths;
    LtError error = {0};
    const LtStatus status = lt_vfs_list(&store->vfs, pattern, &paths, &error);
    if (status == LT_OK) visit_paths(&paths, visit, user);
    lt_report_listing(store, "", pattern, &paths, &error);
    lt_paths_free(&paths);
    return status;
}

LtStatus lt_mount_overlap(LtStore *store, const char *one, const char *other,
                          void (*visit)(const char *path, void *user), void *user) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, one, __func__, "first mount") ||
        !lt_check_argument(store, other, __func__, "second mount")) {
        return LT_MISUSE;
    }
    const LtMount *first = lt_mount_labelled(&store->vfs, one), *second = lt_mount_labelled(&store->vfs, other);
    if (!first || !second) return LT_NOT_FOUND;
    LtPaths paths;
    LtError error = {0};
    const LtStatus status = lt_mounts_overlap(&store->vfs, first, second, &paths, &error);
    if (status == LT_OK) visit_paths(&paths, visit, user);
    lt_report_listing(store, "", "**", &paths, &error);
    lt_paths_free(&paths);
    return status;
}
