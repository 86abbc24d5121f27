#include "store/mount.h"

#include "base/text.h"
#include "store/model.h"
#include "store/pending_globs.h"
#include "store/reload.h"
#include "store/report.h"
#include "vfs/lookup.h"
#include "vfs/mounts.h"
#include "vfs/patches.h"
#include "vfs/place.h"
#include "vfs/shipping.h"
#include "vfs/top_folder.h"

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

static void warn_of_mount(const LtStore *store, const char *label, const char *warning) {
    lt_report_cause(store, (LtReport){.kind = LT_REPORT_WARNING, .type = "mount", .name = label}, warning);
}

/* The root stays mounted with a mistake in its lantern.toml, so that a hot reload can mend that. */
static LtStatus take_into_use(LtStore *store, LtMount *mount, const char *label) {
    LtError error, top_folder;
    const LtStatus status = mount->is_root ? read_config(store, mount, &error) : LT_OK;
    const bool has_top_folder = lt_mount_has_top_folder(&store->vfs, mount, &top_folder);
    /* A callback may unmount it. */
    lt_mount_retain(&store->vfs, mount);
    lt_reload_after_mount(store, mount);
    if (mount->source->warning) warn_of_mount(store, label, mount->source->warning);
    if (has_top_folder) warn_of_mount(store, label, top_folder.cause);
    lt_mount_release(&store->vfs, mount);
    if (status != LT_OK) report_config(store, label, LT_REPORT_FAILURE, &error);
    return status;
}

/* The patches that cannot be used are only warnings, since the game runs without them. */
static void report_patches(const LtStore *store, const LtPatches *patches) {
    if (patches->broken) {
        lt_report(store, (LtReport){LT_REPORT_WARNING, patches->error.status, "mount", .name = patches->broken->name},
                  "%s (the game runs without this patch, and those after it)", patches->error.cause);
    }
    for (size_t i = 0; i < patches->files.count; i++) {
        if (!patches->files.items[i].is_explained)
            warn_of_mount(store, patches->files.items[i].name, LT_WRONG_PACK_CAUSE);
    }
}

/* Puts the patches that lie beside a pack over it, and then takes it into use. */
static LtStatus patch_and_use(LtStore *store, LtMount *mount, const char *path, const char *label) {
    LtPatches patches;
    const bool has_looked = lt_patches_mount(&store->vfs, &mount, path, &patches) == LT_OK;
    if (patches.last) lt_store_log(store, "mounted its patches, up to '%s'", patches.last->name);
    const LtStatus status = take_into_use(store, mount, label);
    if (has_looked) report_patches(store, &patches);
    lt_patches_free(&patches);
    if (!has_looked) lt_report_out_of_memory(store, "looking for patches");
    return status;
}

static LtStatus open_mount(LtStore *store, const char *path, const char *label, const char *at, LtMount **mount) {
    LtError error;
    lt_pending_globs_join(store);
    if (lt_vfs_mount(&store->vfs, path, label, at, mount, &error) != LT_OK) return report_mount(store, label, &error);
    lt_store_log(store, "mounted '%s' at '%s/'", path, (*mount)->at);
    return LT_OK;
}

bool lt_is_mounted(const LtStore *store, const char *label, const char *at) {
    char place[LT_NAME_SIZE];
    LtError error;
    if (lt_path_normalize(at, place, &error) != LT_OK) return false;
    LT_EACH (const LtMount, mount, &store->vfs.mounts, link) {
        if (lt_text_equal(mount->label, label) && lt_text_equal(mount->at, place)) return true;
    }
    return false;
}

LtStatus lt_mount_as(LtStore *store, const char *path, const char *label, const char *at) {
    LtMount *mount = NULL;
    LT_TRY(open_mount(store, path, label, at, &mount));
    return take_into_use(store, mount, label);
}

LtStatus lt_mount(LtStore *store, const char *folder_or_archive, const char *at) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, folder_or_archive, __func__, "path")) {
        return LT_MISUSE;
    }
    const bool is_release = lt_mount_is_release(lt_mount_root(&store->vfs));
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
    LtMount *mount = NULL;
    LT_TRY(open_mount(store, place.path, folder_or_archive, at, &mount));
    const bool stands_for_folder = mount->is_pack && !lt_text_ends_with(place.path, folder_or_archive);
    if (mount->unpatched || !(stands_for_folder || lt_mount_is_release(mount)))
        return take_into_use(store, mount, folder_or_archive);
    return patch_and_use(store, mount, place.path, folder_or_archive);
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
    return take_into_use(store, mount, label);
}

/* Takes the patch of this label off, and those over it. */
static void unpatch(LtStore *store, LtMount *mount, const char *label) {
    for (bool is_off = false; !is_off; mount = lt_vfs_unpatch(&store->vfs, mount))
        is_off = lt_text_equal(mount->patch_label, label);
    LtError error;
    if (mount->is_root && read_config(store, mount, &error) != LT_OK)
        report_config(store, label, LT_REPORT_FAILURE, &error);
}

LtStatus lt_unmount(LtStore *store, const char *path_or_label) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, path_or_label, __func__, "path"))
        return LT_MISUSE;
    LtMount *mount = lt_mount_labelled(&store->vfs, path_or_label);
    if (!mount) return LT_NOT_FOUND;
    lt_store_log(store, "unmounted '%s'", path_or_label);
    lt_pending_globs_join(store);
    lt_mount_retain(&store->vfs, mount);
    if (lt_text_equal(mount->label, path_or_label)) {
        lt_vfs_unmount(&store->vfs, mount);
    } else {
        unpatch(store, mount, path_or_label);
    }
    lt_reload_after_unmount(store, mount);
    lt_mount_release(&store->vfs, mount);
    return LT_OK;
}

const char *lt_mount_of(LtStore *store, const char *path) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, path, __func__, "path")) return NULL;
    LtName name;
    LtError error;
    uint64_t stamp = 0;
    const LtMount *mount =
        lt_name_parse(path, &name, &error) == LT_OK ? lt_mount_find(&store->vfs, name.path, &stamp) : NULL;
    return mount ? mount->label : NULL;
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
