/* The `lantern` command as a library, so that it can run a game's own types. Link lantern::commands. */
#ifndef LANTERN_TOOL_H
#define LANTERN_TOOL_H

#include "type.h"

/* Runs the command that `argv` names, and returns its exit status. Call it from `main`, with the arguments of `main`.
 * `types` are the game's own, and may be NULL if there are none. They are loaded in a headless store, with none of the
 * game's code around them. */
LT_API int lt_tool_main(int argc, char **argv, const LtType *const *types, size_t type_count);

#endif
