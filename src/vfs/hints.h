/* The nearest spelling of a path that was not found. */
#ifndef LT_VFS_HINTS_H
#define LT_VFS_HINTS_H

#include "vfs/vfs.h"

/* The existing file whose path is nearest. False if none is near. */
bool lt_vfs_suggest(LtVfs *vfs, const char *path, char suggestion[LT_NAME_SIZE]);

#endif
