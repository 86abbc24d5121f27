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

bool lt_mount_has(const LtMount *mount, const char *path) {
    const char *inside = lt_path_within(path, mount->at);
    return inside && mount->source->kind->stamp(mount->source, inside) != 0;
}

static uint64_t source_stamp_of(const LtVfs *vfs, const LtMount *mount, const char *path, LtCandidates *found) {
    lt_candidates_start(found, &vfs->overlay, lt_path_within(path, mount->at));
    uint64_t stamp = 0;
    while (stamp == 0 && lt_candidates_next(found)) stamp = mount->source->kind->stamp(mount->source, found->path);
    return lt_candidate_stamp(found, stamp);
}

LtMount *lt_mount_find_inside(const LtVfs *vfs, const char *path, uint64_t *stamp, LtCandidates *found) {
    for (LtMount *mount = lt_mount_at(vfs->mounts.last); mount; mount = lt_mount_at(mount->link.previous)) {
        *stamp = source_stamp_of(vfs, mount, path, found);
        if (*stamp) return mount;
    }
    return NULL;
}

LtMount *lt_mount_find(const LtVfs *vfs, const char *path, uint64_t *stamp) {
    LtCandidates found;
    return lt_mount_find_inside(vfs, path, stamp, &found);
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
        LtCandidates found;
        const uint64_t own = source_stamp_of(vfs, mount, path, &found);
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
    LtCandidates found;
    const LtMount *mount = lt_mount_find_inside(vfs, path, &stamp, &found);
    const bool busy = mount && mount->source->kind->is_being_written &&
                      mount->source->kind->is_being_written(mount->source, found.path, writers);
    lt_mounts_end_lookup(vfs);
    return busy;
}

void lt_vfs_listen(LtVfs *vfs, const char *path) {
    lt_mounts_begin_lookup(vfs);
    const LtMount *root = lt_mount_root(vfs);
    LtCandidates each;
    lt_candidates_start(&each, &vfs->overlay, root ? lt_path_within(path, root->at) : NULL);
    while (root && root->source->kind->listen && lt_candidates_next(&each)) {
        root->source->kind->listen(root->source, each.path);
    }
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
