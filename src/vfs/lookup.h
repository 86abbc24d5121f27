/* Which mount has a file, and whether that file has changed. */
#ifndef LT_VFS_LOOKUP_H
#define LT_VFS_LOOKUP_H

#include "base/hash.h"
#include "vfs/vfs.h"

static inline LtMount *lt_mount_at(const LtLink *link) {
    return LT_OWNER(link, LtMount, link);
}

/* NULL if it has been unmounted. */
static inline const LtMount *lt_mount_root(const LtVfs *vfs) {
    const LtMount *first = lt_mount_at(vfs->mounts.first);
    return first && first->is_root ? first : NULL;
}

/* The latest mount that was made with this label, or that has a patch with it. NULL if there is none. */
LtMount *lt_mount_labelled(const LtVfs *vfs, const char *label);

/* Whether the mount has a file of just this path, whatever the language is. */
bool lt_mount_has(const LtMount *mount, const char *path);

/* The latest mount that has the file, with its source's stamp, or NULL. Call it after lt_mounts_begin_lookup. */
LtMount *lt_mount_find(const LtVfs *vfs, const char *path, uint64_t *stamp);

/* The same, with the file's path within that mount as the current one of `found`. */
LtMount *lt_mount_find_inside(const LtVfs *vfs, const char *path, uint64_t *stamp, LtCandidates *found);

/* What a source's stamp becomes for one of a path's candidates. */
static inline uint64_t lt_candidate_stamp(const LtCandidates *candidates, uint64_t source_stamp) {
    return source_stamp != 0 && candidates->salt != 0 ? lt_hash_mix(source_stamp, candidates->salt) | 1 : source_stamp;
}

/* lt_vfs_stamp_layers, for the same time. It adds the bits of the mounts that have the file. */
uint64_t lt_layers_stamp(const LtVfs *vfs, const char *path, uint64_t *giver_bits);

/* Turns a source's stamp into one that no other mount gives. It is never 0. */
uint64_t lt_mount_stamp(const LtMount *mount, uint64_t source_stamp);

/* Adds the name of a later mount to a cause that is about it. */
void lt_mount_add_name(const LtMount *mount, LtError *error);

#endif
