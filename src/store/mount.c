#include "store/mount.h"

#include "base/text.h"
#include "store/model.h"
#include "store/reload.h"
#include "store/report.h"
#include "vfs/place.h"
#include "vfs/shipping.h"

#include <string.h>

enum { CONFIG_CHECK_INTERVAL_MS = 100 };

static LtStatus report_mount(const LtStore *store, const char *label, const LtError *error) {
    const LtReport about = {.kind = LT_REPORT_FAILURE, .status = error->status, .type = "mount", .name = label};
    lt_report_cause(store, about, error->cause);
    return error->status;
}

/* False if memory ran out. */
static bool follow_limits(LtStore *store) {
    const LtLimits *limits = &store->vfs.limits;
    if (memcmp(limits, &lt_descs_current(&store->descs)->limits, sizeof *limits) == 0) return true;
    lt_reload_retry_too_large(store);
    return lt_descs_set_limits(&store->descs, limits);
}

static LtStatus read_config(LtStore *store, LtMount *mount, LtReportKind kind) {
    LtError error;
    if (lt_vfs_read_config(&store->vfs, mount, &error) == LT_OK) {
        if (follow_limits(store)) return LT_OK;
        lt_fail_memory(&error);
    }
    const LtReport about = {.kind = kind, .status = error.status, .type = "mount", .name = mount->label};
    if (error.line > 0) {
        lt_report(store, about, LT_CONFIG_FILE ":%d:%d: %s", error.line, error.column, error.cause);
    } else {
        lt_report(store, about, LT_CONFIG_FILE ": %s", error.cause);
    }
    return error.status;
}

static LtStatus take_into_use(LtStore *store, LtMount *mount) {
    const LtStatus status = read_config(store, mount, LT_REPORT_FAILURE);
    lt_reload_check_all(store);
    return status;
}

LtStatus lt_mount_as(LtStore *store, const char *path, const char *label, const char *at) {
    LtMount *mount = NULL;
    LtError error;
    if (lt_vfs_mount(&store->vfs, path, label, at, &mount, &error) != LT_OK) return report_mount(store, label, &error);
    lt_store_log(store, "mounted '%s' at '%s/'", path, mount->at);
    const LtReport about = {.kind = LT_REPORT_WARNING, .type = "mount", .name = label};
    if (mount->source->warning) lt_report_cause(store, about, mount->source->warning);
    return take_into_use(store, mount);
}

LtStatus lt_mount(LtStore *store, const char *folder_or_archive, const char *at) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, folder_or_archive, __func__, "path")) {
        return LT_MISUSE;
    }
    const bool is_release = lt_vfs_stamp(&store->vfs, LT_RELEASE_FILE) != 0;
    LtPlace place;
    LtError error;
    if (lt_place_find(folder_or_archive, is_release, store->allocator, &place, &error) != LT_OK) {
        return report_mount(store, folder_or_archive, &error);
    }
    if (place.hides_pack) {
        lt_report(store, (LtReport){.kind = LT_REPORT_WARNING, .type = "mount", .name = folder_or_archive},
                  "this folder hides the pack of the same name beside it; remove one of them, or make the pack with "
                  "--release so that it wins");
    }
    return lt_mount_as(store, place.path, folder_or_archive, at);
}

bool lt_is_release(const char *root) {
    LtPlace place;
    LtError error;
    return lt_place_find(root ? root : "assets", false, NULL, &place, &error) == LT_OK &&
           lt_file_info(place.path).kind == LT_FILE_REGULAR;
}

LtStatus lt_mount_memory(LtStore *store, const char *label, const LtMemoryFile *files, size_t count, const char *at) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, label, __func__, "label") ||
        (count > 0 && !lt_check_argument(store, files, __func__, "list of files"))) {
        return LT_MISUSE;
    }
    LtSource *source = NULL;
    LtMount *mount = NULL;
    LtError error;
    if (lt_memory_source_open(files, count, store->allocator, &source, &error) != LT_OK ||
        lt_vfs_mount_source(&store->vfs, source, label, at, &mount, &error) != LT_OK) {
        return report_mount(store, label, &error);
    }
    lt_store_log(store, "mounted '%s' from memory at '%s/'", label, mount->at);
    return take_into_use(store, mount);
}

LtStatus lt_unmount(LtStore *store, const char *path_or_label) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, path_or_label, __func__, "path"))
        return LT_MISUSE;
    LtMount *latest = NULL;
    LT_EACH (LtMount, mount, &store->vfs.mounts, link) {
        if (lt_text_equal(mount->label, path_or_label)) latest = mount;
    }
    if (!latest) return LT_NOT_FOUND;
    lt_store_log(store, "unmounted '%s'", latest->label);
    lt_vfs_unmount(&store->vfs, latest);
    lt_reload_check_all(store);
    return LT_OK;
}

void lt_mounts_poll_configs(LtStore *store) {
    const double now_ms = lt_clock_ms();
    if (now_ms < store->next_config_check_ms) return;
    store->next_config_check_ms = now_ms + CONFIG_CHECK_INTERVAL_MS;
    LT_EACH (LtMount, mount, &store->vfs.mounts, link) {
        if (!lt_vfs_config_was_saved(mount)) continue;
        /* The report's callback may have changed the list, so any other mount has to wait its turn. */
        if (read_config(store, mount, LT_REPORT_WARNING) == LT_OK) lt_reload_check_all(store);
        return;
    }
}
