/* Which file of a multipack stands for all of them. */
#ifndef LT_TYPES_SHEET_TOOL_MULTIPACK_H
#define LT_TYPES_SHEET_TOOL_MULTIPACK_H

#include "formats/name.h"

#include <lantern/type.h>

/* Gives the path of the multipack's first file by name, if that is another than the load's own and lists the same
 * files. A faulty file is left for `decode` to report. */
bool lt_multipack_find_first(LtLoad *load, char first[LT_NAME_SIZE]);

#endif
