/* What can be wrong with a folder's ids and its lantern.toml. Each function prints all the faults that it finds, under
 * paths that start with `root`. */
#ifndef LANTERN_GEN_FAULTS_H
#define LANTERN_GEN_FAULTS_H

#include "command.h"
#include "gen/ids.h"

typedef struct CollisionOptions {
    bool with_raylib, with_aliases;
} CollisionOptions;

/* Two ids with one symbol, alias or hash, and symbols that the language or raylib has already. */
ExitStatus lt_check_collisions(const Ids *ids, const char *root, CollisionOptions options);

/* Prints "ROOT/lantern.toml:LINE:COLUMN: cause". Returns EXIT_FAULTS. */
ExitStatus lt_print_config_error(const char *root, const LtError *error);

/* Says that memory ran out. Returns EXIT_FAULTS. */
ExitStatus lt_print_out_of_memory(void);

#endif
