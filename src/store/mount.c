#include "store/mount.h"

#include "base/text.h"
#include "store/model.h"
#include "store/pending_globs.h"
#include "store/reload.h"
#include "store/report.h"
#include "vfs/lookup.h"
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

static LtStatus read_config(LtStore *store, LtMount *mount, LtError *error) {
    LT_TRY(lt_vfs_read_config(&store->vfs, mount, error));
    return follow_limits(store) ? LT_OK : lt_fail_memory(error);
}

static void report_config(const LtStore *store, const char *label, LtReportKind kind, const LtError *error) {
    const LtReport about = {.kind = kind, .status = error->status, .type = "mount", .name = label};
    if (error->line > 0) {
        lt_report(store, about, LT_CONFIG_FILE ":%d:%d: %s", error->line, error->column, error->cause);
    } else {
        lt_report(store, about, LT_CONFIG_FILE ": %s", error->cause);
    }
}

/* The root stays mounted with a mistake in its lantern.toml, so that a hot reload can mend that. */
static LtStatus take_into_use(LtStore *store, LtMount *mount, const char *warning) {
    LtError error;
    const LtStatus status = mount->is_root ? read_config(store, mount, &error) : LT_OK;
    char label[LT_CAUSE_SIZE], words[LT_CAUSE_SIZE];
    snprintf(label, sizeof label, "%s", mount->label);
    snprintf(words, sizeof words, "%s", warning ? warning : "");
    lt_reload_after_mount(store, mount);

    /* A report's callback may unmount it. */
    if (*words) lt_report_cause(store, (LtReport){.kind = LT_REPORT_WARNING, .type = "mount", .name = label}, words);
    if (status != LT_OK) report_config(store, label, LT_REPORT_FAILURE, &error);
    return status;
}

LtStatus lt_mount_as(LtStore *store, const char *path, const char *label, const char *at) {
    LtMount *mount = NULL;
    LtError error;
    lt_pending_globs_join(store);
    if (lt_vfs_mount(&store->vfs, path, label, at, &mount, &error) != LT_OK) return report_mount(store, label, &error);
    lt_store_log(store, "mounted '%s' at '%s/'", path, mount->at);
    return take_into_use(store, mount, mount->source->warning);
}

LtStatus lt_mount(LtStore *store, const char *folder_or_archive, const char *at) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, folder_or_archive, __func__, "path")) {
        return LT_MISUSE;
    }
    const LtMount *root = lt_mount_root(&store->vfs);
    const bool is_release = root && root->source->kind->stamp(root->source, LT_RELEASE_FILE) != 0;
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
    lt_pending_globs_join(store);
    if (lt_memory_source_open(files, count, store->allocator, &source, &error) != LT_OK ||
        lt_vfs_mount_source(&store->vfs, source, label, at, &mount, &error) != LT_OK) {
        return report_mount(store, label, &error);
    }
    lt_store_log(store, "mounted '%s' from memory at '%s/'", label, mount->at);
    return take_into_use(store, mount, NULL);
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
    const size_t group = lt_mount_group(latest);
    const bool is_root = latest->is_root;
    lt_pending_globs_join(store);
    lt_vfs_unmount(&store->vfs, latest);
    lt_reload_after_unmount(store, group, is_root);
    return LT_OK;
}

void lt_mounts_poll_configs(LtStore *store) {
    const double now_ms = lt_clock_ms();
    if (now_ms < store->next_config_check_ms) return;
    store->next_config_check_ms = now_ms + CONFIG_CHECK_INTERVAL_MS;
    LT_EACH (LtMount, mount, &store->vfs.mounts, link) {
        if (!lt_vfs_config_was_saved(mount)) continue;
        LtError error;
        lt_pending_globs_join(store);
        if (read_config(store, mount, &error) == LT_OK) {
            lt_reload_after_config(store);
        } else {
            report_config(store, mount->label, LT_REPORT_WARNING, &error);
        }
        return; /* the report's callback may have changed the list, so any other mount has to wait its turn */
    }
}
