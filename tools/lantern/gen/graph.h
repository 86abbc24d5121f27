/* What assets really read and need, as their loads have shown it. */
#ifndef LANTERN_GEN_GRAPH_H
#define LANTERN_GEN_GRAPH_H

#include "gen/map.h"

#include <lantern/inspect.h>

#define NO_ASSET SIZE_MAX

/* A file other than an asset's own, a pattern that it lists, or a dependency. */
typedef struct Use {
    LtInputKind kind;
    const char *path; /* or pattern */
    size_t asset;     /* a dependency's number */
} Use;

typedef struct GraphAsset {
    const LtAsset *id;
    size_t bytes;
    size_t first_use, use_count;
    size_t loads;
    bool touches_mod; /* it reads or needs something of the mod that is being checked; without a mod, all do */
    bool serves_mod;  /* such an asset needs it */
} GraphAsset;

/* Zero is empty. */
typedef struct Graph {
    LT_ARRAY(GraphAsset) assets; /* by the index of their ids */
    LT_ARRAY(Use) uses;
    Map used_paths;        /* of files and dependencies, each with the number of the first asset that uses it */
    size_t *asset_of_item; /* for each item of the inventory; NO_ASSET if it was not loaded */
} Graph;

#endif
