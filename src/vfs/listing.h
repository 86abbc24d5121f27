/* Listing across the mounts: globs, and the nearest spelling of a path. */
#ifndef LT_VFS_LISTING_H
#define LT_VFS_LISTING_H

#include "vfs/vfs.h"

/* The existing file whose path is nearest to one that was not found. */
bool lt_vfs_suggest(LtVfs *vfs, const char *path, char suggestion[LT_NAME_SIZE]);

#endif
