/* A game's assets and code, as `gen` and `why` see them. */
#ifndef LANTERN_GEN_PROJECT_H
#define LANTERN_GEN_PROJECT_H

#include "command.h"
#include "gen/catalog.h"

/* It must not move. */
typedef struct Project {
    LtVfs vfs;
    LtInventory inventory;
    Ids ids;
    Catalog catalog;
} Project;

/* Prints what goes wrong. Close the project even then. `own_types` and `allocator` may be NULL. */
ExitStatus lt_project_open(Project *project, const char *root, const LtStoreTypes *own_types, Words sources,
                           const LtAllocator *allocator);
void lt_project_close(Project *project);

#endif
