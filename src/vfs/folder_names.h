/* The names in a mount's folder that may be what a misspelt one meant.
 *
 * A large folder is listed once, and its names are kept in two orders: by their starts and by their ends. A typo leaves
 * most of one or the other whole, so only the neighbours in each order need to be compared. */
#ifndef LT_VFS_FOLDER_NAMES_H
#define LT_VFS_FOLDER_NAMES_H

#include "vfs/vfs.h"

typedef void LtNameVisitor(const char *name, void *context);

/* Visits all names of a small folder, and the likely ones of a large one, some perhaps twice. `folder` is a path
 * within the mount. Hold the mutex of the hints. */
void lt_folder_names_near(LtMount *mount, const char *folder, const char *wanted, LtNameVisitor *visit, void *context);

void lt_folder_names_free(LtMount *mount);

#endif
