/* What a pattern that matches nothing was meant to be. */
#ifndef LANTERN_GEN_NEAREST_PATTERN_H
#define LANTERN_GEN_NEAREST_PATTERN_H

#include "vfs/vfs.h"

/* Finds a pattern that is nearly the same and matches one of the files. False if there is none. */
bool lt_nearest_pattern(const char *pattern, const LtPaths *files, char nearest[LT_NAME_SIZE]);

#endif
