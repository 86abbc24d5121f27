/* Follows mentions from some definitions to all that they reach. */
#ifndef LANTERN_SCAN_REACH_H
#define LANTERN_SCAN_REACH_H

#include "scan/program.h"

/* `nodes` has the roots, and gains all that they reach, the nearest first. A scene that is not a root is added, but not
 * followed. Until the next search, each node's `from` and `at` lead back to a root. */
void lt_reach(Program *program, Nodes *nodes);

/* Adds `main` and its likes. */
void lt_add_entry_points(Program *program, Nodes *nodes);

#endif
