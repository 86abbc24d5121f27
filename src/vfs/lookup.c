#include "vfs/lookup.h"

#include "base/hash.h"
#include "base/text.h"
#include "vfs/givers.h"
#include "vfs/mounts.h"

size_t lt_mount_group(const LtMount *mount) {
    return mount->is_root ? 1 : 2 + (size_t)(mount->serial % (LT_MOUNT_GROUPS - 2));
}

uint64_t lt_mount_stamp(const LtMount *mount, uint64_t source_stamp) {
    return lt_hash_mix(source_stamp, mount->serial) * LT_MOUNT_GROUPS + lt_mount_group(mount);
}

static bool has_label(const LtMount *mount, const char *label) {
    while (mount->unpatched && !lt_text_equal(mount->patch_label, label)) mount = mount->unpatched;
    return mount->unpatched || lt_text_equal(mount->label, label);
}

LtMount *lt_mount_labelled(const LtVfs *vfs, const char *label) {
    LtMount *mount = lt_mount_at(vfs->mounts.last);
    while (mount && !has_label(mount, label)) mount = lt_mount_at(mount->link.previous);
    return mount;
}

static uint64_t source_stamp_of(const LtMount *mount, const char *path) {
    const char *inside = lt_path_within(path, mount->at);
    return inside ? mount->source->kind->stamp(mount->source, inside) : 0;
}

bool lt_mount_has(const LtMount *mount, const char *path) {
    return source_stamp_of(mount, path) != 0;
}

LtMount *lt_mount_find(const LtVfs *vfs, const char *path, uint64_t *stamp) {
    for (LtMount *mount = lt_mount_at(vfs->mounts.last); mount; mount = lt_mount_at(mount->link.previous)) {
        *stamp = source_stamp_of(mount, path);
        if (*stamp) return mount;
    }
    return NULL;
}

uint64_t lt_vfs_stamp(LtVfs *vfs, const char *path) {
    uint64_t stamp = 0;
    lt_mounts_begin_lookup(vfs);
    const LtMount *mount = lt_mount_find(vfs, path, &stamp);
    stamp = mount ? lt_mount_stamp(mount, stamp) : 0;
    lt_mounts_end_lookup(vfs);
    return stamp;
}

uint64_t lt_layers_stamp(const LtVfs *vfs, const char *path, uint64_t *giver_bits) {
    uint64_t stamp = 0;
    LT_EACH (const LtMount, mount, &vfs->mounts, link) {
        const uint64_t own = source_stamp_of(mount, path);
        if (own == 0) continue;
        stamp = lt_hash_mix(stamp, lt_mount_stamp(mount, own)) | 1;
        *giver_bits |= lt_giver_bit(mount);
    }
    return stamp;
}

uint64_t lt_vfs_stamp_layers(LtVfs *vfs, const char *path) {
    uint64_t giver_bits = 0;
    lt_mounts_begin_lookup(vfs);
    const uint64_t stamp = lt_layers_stamp(vfs, path, &giver_bits);
    lt_mounts_end_lookup(vfs);
    return stamp;
}

bool lt_vfs_is_being_written(LtVfs *vfs, const char *path, LtWriters *writers) {
    uint64_t stamp = 0;
    lt_mounts_begin_lookup(vfs);
    const LtMount *mount = lt_mount_find(vfs, path, &stamp);
    const bool busy = mount && mount->source->kind->is_being_written &&
                      mount->source->kind->is_being_written(mount->source, lt_path_within(path, mount->at), writers);
    lt_mounts_end_lookup(vfs);
    return busy;
}

void lt_vfs_listen(LtVfs *vfs, const char *path) {
    lt_mounts_begin_lookup(vfs);
    const LtMount *root = lt_mount_root(vfs);
    const char *inside = root ? lt_path_within(path, root->at) : NULL;
    if (inside && root->source->kind->listen) root->source->kind->listen(root->source, inside);
    lt_mounts_end_lookup(vfs);
}

bool lt_vfs_has_news(LtVfs *vfs) {
    lt_mounts_begin_lookup(vfs);
    const LtMount *root = lt_mount_root(vfs);
    const bool has_news = root && root->source->kind->has_news && root->source->kind->has_news(root->source);
    lt_mounts_end_lookup(vfs);
    return has_news;
}

void lt_mount_add_name(const LtMount *mount, LtError *error) {
    if (mount->is_root || error->status == LT_OUT_OF_MEMORY) return;
    lt_fail(error, error->status, "%s (in the mount '%s')", error->cause, mount->label);
}
