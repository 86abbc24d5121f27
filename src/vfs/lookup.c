#include "vfs/lookup.h"

#include "base/hash.h"
#include "vfs/mounts.h"

uint64_t lt_mount_stamp(const LtMount *mount, uint64_t source_stamp) {
    return lt_hash_mix(source_stamp, mount->serial) | 1;
}

LtMount *lt_mount_find(const LtVfs *vfs, const char *path, uint64_t *stamp) {
    for (LtMount *mount = lt_mount_at(vfs->mounts.last); mount; mount = lt_mount_at(mount->link.previous)) {
        const char *inside = lt_path_within(path, mount->at);
        *stamp = inside ? mount->source->kind->stamp(mount->source, inside) : 0;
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

bool lt_vfs_is_being_written(LtVfs *vfs, const char *path, LtWriters *writers) {
    uint64_t stamp = 0;
    lt_mounts_begin_lookup(vfs);
    const LtMount *mount = lt_mount_find(vfs, path, &stamp);
    const bool busy = mount && mount->source->kind->is_being_written &&
                      mount->source->kind->is_being_written(mount->source, lt_path_within(path, mount->at), writers);
    lt_mounts_end_lookup(vfs);
    return busy;
}
