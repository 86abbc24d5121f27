/* The patterns in lantern.toml that match nothing. */
#ifndef LANTERN_GEN_DEAD_PATTERNS_H
#define LANTERN_GEN_DEAD_PATTERNS_H

#include "command.h"
#include "gen/ids.h"

/* Prints each, under a path that starts with `root`. One in an `ignore` rule is only a warning, and the others are
 * faults unless `only_warns`. */
ExitStatus lt_check_patterns(const Ids *ids, const char *root, bool only_warns);

#endif
