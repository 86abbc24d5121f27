/* How the files of src/vfs share the list of mounts between threads. */
#ifndef LT_VFS_MOUNTS_H
#define LT_VFS_MOUNTS_H

#include "vfs/vfs.h"

/* Between these two the list does not change. They do not nest. */
void lt_mounts_begin_lookup(LtVfs *vfs);
void lt_mounts_end_lookup(LtVfs *vfs);

/* A mount's source lives until its last user lets go. */
void lt_mount_retain(LtVfs *vfs, LtMount *mount);
void lt_mount_release(LtVfs *vfs, LtMount *mount);

/* The rest of it lives until its last charge has ended too. */
void lt_mount_drop_charge(LtVfs *vfs, LtMount *mount, uint64_t bytes);

/* That of a pack, as its patches have made it. 0 for any other mount. For the thread that mounts. */
uint64_t lt_mount_identity(LtMount *mount);

/* A source's lantern.toml. The config is empty if there is none, and on failure. */
LtStatus lt_source_read_config(const LtSource *source, const LtTypeTable *types, LtConfig *config, LtError *error);

#endif
