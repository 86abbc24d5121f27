/* The commonest mistake in a mod: it was zipped, or unzipped, together with the folder that holds it. */
#ifndef LT_VFS_TOP_FOLDER_H
#define LT_VFS_TOP_FOLDER_H

#include "vfs/vfs.h"

/* True, with the warning, if a later mount's files would fit the game only without a folder that they all lie in. For
 * the thread that mounts. */
bool lt_mount_has_top_folder(const LtVfs *vfs, const LtMount *mount, LtError *warning);

#endif
