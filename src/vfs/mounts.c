/* The list of mounts. */
#include "vfs/mounts.h"

#include "base/defaults.h"

#include <string.h>

void lt_vfs_init(LtVfs *vfs, const LtAllocator *allocator, const LtLimits *limits) {
    *vfs = (LtVfs){.allocator = allocator, .limits = lt_limits_or_defaults(limits)};
    lt_mutex_init(&vfs->mutex);
    lt_condition_init(&vfs->idle);
}

void lt_vfs_destroy(LtVfs *vfs) {
    while (vfs->mounts.last) lt_vfs_unmount(vfs, LT_OWNER(vfs->mounts.last, LtMount, link));
    lt_condition_destroy(&vfs->idle);
    lt_mutex_destroy(&vfs->mutex);
}

void lt_mounts_begin_lookup(LtVfs *vfs) {
    lt_mutex_lock(&vfs->mutex);
    while (vfs->changing) lt_condition_wait(&vfs->idle, &vfs->mutex);
    vfs->lookups++;
    lt_mutex_unlock(&vfs->mutex);
}

void lt_mounts_end_lookup(LtVfs *vfs) {
    lt_mutex_lock(&vfs->mutex);
    if (--vfs->lookups == 0 && vfs->changing) lt_condition_broadcast(&vfs->idle);
    lt_mutex_unlock(&vfs->mutex);
}

static void change_list(LtVfs *vfs, void (*change)(LtList *, LtLink *), LtMount *mount) {
    lt_mutex_lock(&vfs->mutex);
    vfs->changing = true;
    while (vfs->lookups > 0) lt_condition_wait(&vfs->idle, &vfs->mutex);
    change(&vfs->mounts, &mount->link);
    vfs->changing = false;
    lt_condition_broadcast(&vfs->idle);
    lt_mutex_unlock(&vfs->mutex);
}

void lt_mount_retain(LtVfs *vfs, LtMount *mount) {
    lt_mutex_lock(&vfs->mutex);
    mount->users++;
    lt_mutex_unlock(&vfs->mutex);
}

void lt_mount_release(LtVfs *vfs, LtMount *mount) {
    lt_mutex_lock(&vfs->mutex);
    const bool was_last = --mount->users == 0;
    lt_mutex_unlock(&vfs->mutex);
    if (!was_last) return;

    mount->source->kind->destroy(mount->source);
    lt_config_free(&mount->config);
    lt_free(vfs->allocator, mount->label);
    lt_free(vfs->allocator, mount->at);
    lt_free(vfs->allocator, mount);
}

LtStatus lt_vfs_mount_source(LtVfs *vfs, LtSource *source, const char *label, const char *at, LtMount **mount,
                             LtError *error) {
    LtMount *made = lt_allocate(vfs->allocator, sizeof *made);
    if (!made) {
        source->kind->destroy(source);
        return lt_fail_memory(error);
    }
    *made = (LtMount){.source = source, .serial = ++vfs->mounts_made, .users = 1};

    char folder[LT_NAME_SIZE];
    LtStatus status = lt_path_normalize(at ? at : "", folder, error);
    if (status == LT_OK) {
        made->label = lt_duplicate_string(vfs->allocator, label);
        made->at = lt_duplicate_string(vfs->allocator, folder);
        if (!made->label || !made->at) status = lt_fail_memory(error);
    }
    if (status != LT_OK) {
        lt_mount_release(vfs, made);
        return status;
    }
    change_list(vfs, lt_list_append, made);
    *mount = made;
    return LT_OK;
}

LtStatus lt_vfs_mount(LtVfs *vfs, const char *path, const char *label, const char *at, LtMount **mount,
                      LtError *error) {
    /* The working directory can change under a mount: raylib's OBJ loader changes it, for one. */
    char start[LT_SYSTEM_PATH_SIZE] = "";
    char absolute[LT_SYSTEM_PATH_SIZE];
    if (!lt_path_is_absolute(path) && !lt_working_folder(start)) return lt_fail(error, LT_NOT_FOUND, "not found");
    if (snprintf(absolute, sizeof absolute, "%s%s%s", start, *start ? "/" : "", path) >= (int)sizeof absolute) {
        return lt_fail(error, LT_BAD_NAME, "the path is too long");
    }

    LtSource *source = NULL;
    if (lt_file_info(absolute).kind == LT_FILE_FOLDER) {
        LT_TRY(lt_folder_source_open(absolute, vfs->allocator, &vfs->limits, &source, error));
    } else {
        LT_TRY(lt_zip_source_open(absolute, vfs->allocator, &vfs->limits, &source, error));
    }
    const LtStatus status = lt_manifest_check(source, error);
    if (status == LT_OK) return lt_vfs_mount_source(vfs, source, label, at, mount, error);
    source->kind->destroy(source);
    return status;
}

void lt_vfs_unmount(LtVfs *vfs, LtMount *mount) {
    change_list(vfs, lt_list_remove, mount);
    lt_mount_release(vfs, mount);
}
