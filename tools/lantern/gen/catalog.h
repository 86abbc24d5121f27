/* What each scene preloads. */
#ifndef LANTERN_GEN_CATALOG_H
#define LANTERN_GEN_CATALOG_H

#include "gen/ids.h"

typedef struct CatalogScene {
    const char *name;
    const char *parent; /* or NULL */
    Numbers assets;     /* sorted; without groups and lazy assets */
    Numbers next;       /* places among the scenes */
} CatalogScene;

typedef struct Catalog {
    const Ids *ids;
    LT_ARRAY(CatalogScene) scenes;
    CatalogScene game; /* what `main` reaches */
} Catalog;

/* False if memory ran out; free it even then. */
bool catalog_make(Catalog *catalog, const Ids *ids);
void catalog_free(Catalog *catalog);

#endif
