/* The list of mounts. */
#include "vfs/mounts.h"

#include "base/defaults.h"
#include "vfs/folder_names.h"
#include "vfs/manifest.h"

#include <string.h>

void lt_vfs_init(LtVfs *vfs, const LtAllocator *allocator, const LtLimits *limits) {
    static const LtTypeTable no_types = {0};
    *vfs = (LtVfs){.allocator = allocator, .types = &no_types, .limits = lt_limits_or_defaults(limits)};
    if (limits) vfs->given_limits = *limits;
    lt_mutex_init(&vfs->mutex);
    lt_mutex_init(&vfs->hints_mutex);
    lt_condition_init(&vfs->idle);
}

void lt_vfs_destroy(LtVfs *vfs) {
    while (vfs->mounts.last) lt_vfs_unmount(vfs, LT_OWNER(vfs->mounts.last, LtMount, link));
    lt_condition_destroy(&vfs->idle);
    lt_mutex_destroy(&vfs->hints_mutex);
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

/* What lookups read may change between these two. */
static void begin_change(LtVfs *vfs) {
    lt_mutex_lock(&vfs->mutex);
    vfs->changing = true;
    while (vfs->lookups > 0) lt_condition_wait(&vfs->idle, &vfs->mutex);
}

static void end_change(LtVfs *vfs) {
    vfs->changing = false;
    lt_condition_broadcast(&vfs->idle);
    lt_mutex_unlock(&vfs->mutex);
}

void lt_vfs_set_overlay(LtVfs *vfs, const LtOverlay *overlay) {
    begin_change(vfs);
    vfs->overlay = *overlay;
    end_change(vfs);
}

static LtLimits limits_under(const LtVfs *vfs, const LtConfig *root_config) {
    const LtLimits stated = lt_limits_or(vfs->given_limits, root_config->limits);
    return lt_limits_or_defaults(&stated);
}

LtStatus lt_vfs_read_config(LtVfs *vfs, LtMount *mount, LtError *error) {
    const LtSource *source = mount->source;
    mount->config_stamp = mount->config_seen = source->kind->stamp(source, LT_CONFIG_FILE);
    LtConfig config;
    LT_TRY(lt_source_read_config(source, vfs->types, &config, error));
    begin_change(vfs);
    LtConfig old = mount->config;
    mount->config = config;
    if (mount->is_root) vfs->limits = limits_under(vfs, &config);
    end_change(vfs);
    lt_config_free(&old);
    return LT_OK;
}

void lt_mount_retain(LtVfs *vfs, LtMount *mount) {
    lt_mutex_lock(&vfs->mutex);
    mount->users++;
    lt_mutex_unlock(&vfs->mutex);
}

void lt_mount_drop_charge(LtVfs *vfs, LtMount *mount, uint64_t bytes) {
    lt_mutex_lock(&vfs->mutex);
    mount->charged_bytes -= bytes;
    const bool was_last = --mount->charges == 0;
    lt_mutex_unlock(&vfs->mutex);
    if (!was_last) return;
    lt_free(vfs->allocator, mount->label);
    lt_free(vfs->allocator, mount->patch_label);
    lt_free(vfs->allocator, mount->at);
    lt_free(vfs->allocator, mount);
}

/* The source holds a charge of no bytes. */
void lt_mount_release(LtVfs *vfs, LtMount *mount) {
    lt_mutex_lock(&vfs->mutex);
    const bool was_last = --mount->users == 0;
    lt_mutex_unlock(&vfs->mutex);
    if (!was_last) return;
    lt_folder_names_free(mount);
    mount->source->kind->destroy(mount->source);
    lt_config_free(&mount->config);
    if (mount->unpatched) lt_mount_release(vfs, mount->unpatched);
    lt_mount_drop_charge(vfs, mount, 0);
}

/* Unless a mod's files all come with their rules, they would be drawn or played wrongly. */
static LtStatus read_later_config(LtVfs *vfs, LtMount *mount, LtError *error) {
    if (lt_vfs_read_config(vfs, mount, error) == LT_OK) return LT_OK;
    if (error->line == 0) return lt_fail(error, error->status, LT_CONFIG_FILE ": %s", error->cause);
    return lt_fail(error, error->status, LT_CONFIG_FILE ":%d:%d: %s", error->line, error->column, error->cause);
}

/* Takes the source, even if it fails. `at` is normalized. NULL if memory ran out. */
static LtMount *create(LtVfs *vfs, LtSource *source, const char *label, const char *at) {
    LtMount *made = lt_allocate(vfs->allocator, sizeof *made);
    if (!made) {
        source->kind->destroy(source);
        return NULL;
    }
    const bool is_folder = source->kind->folder_stamp != NULL;
    vfs->mounts_made++;
    *made = (LtMount){.source = source,
                      .label = lt_duplicate_string(vfs->allocator, label),
                      .at = lt_duplicate_string(vfs->allocator, at),
                      .serial = vfs->mounts_made,
                      .version = vfs->mounts_made,
                      .is_root = vfs->mounts.count == 0,
                      .is_folder = is_folder,
                      .is_pack = !is_folder && source->kind->stamp(source, LT_MANIFEST_FILE) != 0,
                      .users = 1,
                      .charges = 1,
                      .size = source->size,
                      .hints_by_folder.allocator = vfs->allocator};
    if (made->label && made->at) return made;
    lt_mount_release(vfs, made);
    return NULL;
}

LtStatus lt_vfs_mount_source(LtVfs *vfs, LtSource *source, const char *label, const char *at, LtMount **mount,
                             LtError *error) {
    char folder[LT_NAME_SIZE];
    if (lt_path_normalize(at ? at : "", folder, error) != LT_OK) {
        source->kind->destroy(source);
        return error->status;
    }
    LtMount *made = create(vfs, source, label, folder);
    if (!made) return lt_fail_memory(error);
    if (!made->is_root && read_later_config(vfs, made, error) != LT_OK) {
        lt_mount_release(vfs, made);
        return error->status;
    }
    begin_change(vfs);
    lt_list_append(&vfs->mounts, &made->link);
    end_change(vfs);
    *mount = made;
    return LT_OK;
}

/* ---- Patches ---- */

uint64_t lt_mount_identity(LtMount *mount) {
    if (mount->is_pack && mount->identity == 0) mount->identity = lt_source_identity(mount->source);
    return mount->identity;
}

static LtMount *pack_for(const LtVfs *vfs, const LtManifest *patch) {
    LtMount *mount = LT_OWNER(vfs->mounts.last, LtMount, link);
    while (mount && lt_mount_identity(mount) != patch->since) mount = LT_OWNER(mount->link.previous, LtMount, link);
    return mount;
}

/* The mount that already is what the patch would make of it, or has been patched further from there. */
static LtMount *find_patched(const LtVfs *vfs, const LtManifest *patch) {
    LT_EACH (LtMount, mount, &vfs->mounts, link) {
        for (const LtMount *stage = mount; stage->unpatched; stage = stage->unpatched) {
            if (stage->identity == patch->gives) return mount;
        }
    }
    return NULL;
}

static void replace(LtVfs *vfs, LtMount *old, LtMount *replacement) {
    begin_change(vfs);
    lt_list_replace(&vfs->mounts, &old->link, &replacement->link);
    if (replacement->is_root) vfs->limits = limits_under(vfs, &replacement->config);
    end_change(vfs);
}

/* Takes the source. */
static LtStatus patch_pack(LtVfs *vfs, LtMount *pack, LtSource *patch, uint64_t gives, const char *label,
                           LtMount **mount, LtError *error) {
    LtSource *source = NULL;
    LT_TRY(lt_patched_source_open(pack->source, patch, gives, &source, error));
    LtMount *made = create(vfs, source, pack->label, pack->at);
    if (!made) return lt_fail_memory(error);
    made->patch_label = lt_duplicate_string(vfs->allocator, label);
    if ((made->patch_label ? read_later_config(vfs, made, error) : lt_fail_memory(error)) != LT_OK) {
        lt_mount_release(vfs, made);
        return error->status;
    }
    /* With the same serial, the files that the patch leaves alone keep their stamps. */
    made->serial = pack->serial;
    made->is_root = pack->is_root;
    made->identity = gives;
    made->unpatched = pack;
    replace(vfs, pack, made);
    *mount = made;
    return LT_OK;
}

/* Takes the source. */
static LtStatus mount_patch(LtVfs *vfs, LtSource *source, const LtManifest *patch, const char *label, LtMount **mount,
                            LtError *error) {
    LtMount *pack = pack_for(vfs, patch);
    if (pack) return patch_pack(vfs, pack, source, patch->gives, label, mount, error);
    source->kind->destroy(source);
    *mount = find_patched(vfs, patch);
    return *mount ? LT_OK : lt_fail(error, LT_BAD_DATA, LT_WRONG_PACK_CAUSE);
}

LtMount *lt_vfs_unpatch(LtVfs *vfs, LtMount *mount) {
    LtMount *pack = mount->unpatched;
    lt_mount_retain(vfs, pack);
    pack->version = ++vfs->mounts_made;
    replace(vfs, mount, pack);
    lt_mount_release(vfs, mount);
    return pack;
}

/* ---- Folders and archives ---- */

/* A root with too many entries may raise that limit itself, in a lantern.toml that is one of them. */
static LtStatus open_zip(const LtVfs *vfs, const char *path, LtSource **source, LtError *error) {
    const LtStatus status = lt_zip_source_open(path, NULL, vfs->allocator, &vfs->limits, source, error);
    if (status != LT_TOO_LARGE || vfs->mounts.count > 0) return status;

    LtSource *lone = NULL;
    LtConfig config = {0};
    LtError ignored;
    if (lt_zip_source_open(path, LT_CONFIG_FILE, vfs->allocator, &vfs->limits, &lone, &ignored) != LT_OK) return status;
    lt_source_read_config(lone, vfs->types, &config, &ignored);
    const LtLimits limits = limits_under(vfs, &config);
    const bool is_stated = config.limits.mount_entries > 0;
    lt_config_free(&config);
    lone->kind->destroy(lone);
    if (!is_stated) return status;
    return lt_zip_source_open(path, NULL, vfs->allocator, &limits, source, error);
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
        LT_TRY(lt_folder_source_open(absolute, vfs->mounts.count == 0, vfs->allocator, &vfs->limits, &source, error));
    } else {
        LT_TRY(open_zip(vfs, absolute, &source, error));
    }
    LtManifest manifest;
    const LtStatus status = lt_manifest_read(source, &manifest, error);
    if (status != LT_OK) {
        source->kind->destroy(source);
        return status;
    }
    if (manifest.since) return mount_patch(vfs, source, &manifest, label, mount, error);
    return lt_vfs_mount_source(vfs, source, label, at, mount, error);
}

void lt_vfs_unmount(LtVfs *vfs, LtMount *mount) {
    begin_change(vfs);
    lt_list_remove(&vfs->mounts, &mount->link);
    end_change(vfs);
    lt_mount_release(vfs, mount);
}
