#include "store/mount.h"

#include "base/text.h"
#include "store/model.h"
#include "store/reload.h"
#include "store/report.h"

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
    lt_store_log(store, "mounted '%s' at '/%s'", path, mount->at);
    const LtReport about = {.kind = LT_REPORT_WARNING, .type = "mount", .name = label};
    if (mount->source->warning) lt_report_cause(store, about, mount->source->warning);
    return take_into_use(store, mount);
}

/* Tries the name and then the name's pack, in a folder that is "" or ends in a slash. */
static bool find_in(const char *folder, const char *name, char path[LT_SYSTEM_PATH_SIZE]) {
    static const char *const endings[] = {"", ".pack"};
    for (size_t i = 0; i < LT_COUNT(endings); i++) {
        const bool fits = snprintf(path, LT_SYSTEM_PATH_SIZE, "%s%s%s", folder, name, endings[i]) < LT_SYSTEM_PATH_SIZE;
        if (fits && lt_file_info(path).kind != LT_FILE_MISSING) return true;
    }
    return false;
}

/* A macOS application has its executable in Contents/MacOS, and its data in Contents/Resources. */
static bool find_bundle_resources(const char *executable_folder, char resources[LT_SYSTEM_PATH_SIZE]) {
    if (!lt_text_ends_with(executable_folder, "/Contents/MacOS/")) return false;
    const int contents_length = (int)(strlen(executable_folder) - strlen("MacOS/"));
    return snprintf(resources, LT_SYSTEM_PATH_SIZE, "%.*sResources/", contents_length, executable_folder) <
           LT_SYSTEM_PATH_SIZE;
}

LtStatus lt_mount(LtStore *store, const char *folder_or_archive, const char *at) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, folder_or_archive, __func__, "path")) {
        return LT_MISUSE;
    }
    char beside[LT_SYSTEM_PATH_SIZE];
    char resources[LT_SYSTEM_PATH_SIZE];
    const bool look_beside = !lt_path_is_absolute(folder_or_archive) && lt_executable_path(beside);
    if (look_beside) beside[lt_path_file_name(beside) - beside] = '\0';
    const bool is_bundle = look_beside && find_bundle_resources(beside, resources);

    char path[LT_SYSTEM_PATH_SIZE];
    if ((look_beside && find_in(beside, folder_or_archive, path)) ||
        (is_bundle && find_in(resources, folder_or_archive, path)) || find_in("", folder_or_archive, path)) {
        return lt_mount_as(store, path, folder_or_archive, at);
    }
    LtError error;
    if (look_beside) {
        lt_fail(&error, LT_NOT_FOUND, "not found beside the executable (%s)%s or in the working directory", beside,
                is_bundle ? ", in the bundle's Contents/Resources," : "");
    } else {
        lt_fail(&error, LT_NOT_FOUND, "not found");
    }
    return report_mount(store, folder_or_archive, &error);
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
    lt_store_log(store, "mounted '%s' from memory at '/%s'", label, mount->at);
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
