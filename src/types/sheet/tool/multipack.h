/* Which file of a multipack stands for all of them. */
#ifndef LT_TYPES_SHEET_TOOL_MULTIPACK_H
#define LT_TYPES_SHEET_TOOL_MULTIPACK_H

#include "vfs/vfs.h"

/* Each file of a multipack loads all the others. This gives the path of the first by name, if that is another file and
 * lists the same ones. A faulty file is left for its own load to report. */
bool lt_multipack_find_first(LtVfs *vfs, const char *path, char first[LT_NAME_SIZE]);

#endif
