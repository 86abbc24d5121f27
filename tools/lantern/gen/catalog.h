/* What each scene preloads: what its code reaches, and what lantern.toml adds. */
#ifndef LANTERN_GEN_CATALOG_H
#define LANTERN_GEN_CATALOG_H

#include "command.h"
#include "gen/ids.h"
#include "scan/program.h"

typedef struct CatalogScene {
    const char *name;
    const struct CatalogScene *parent; /* or NULL */
    const LtNamedPatterns *listed;     /* its key in [scenes], or NULL */
    Nodes roots;                       /* its definitions in the code */
    Nodes reached;
    Numbers assets; /* sorted; without groups and lazy assets */
    Numbers next;   /* places among the scenes */
    bool mentions_group, acquires_by_pattern;
} CatalogScene;

typedef struct Catalog {
    Ids *ids;
    Program program;
    LT_ARRAY(CatalogScene) scenes;
    Map by_name;
    CatalogScene game; /* what `main` reaches */
} Catalog;

/* Scans the sources, if there are any. Prints what goes wrong; free the catalog even then. */
ExitStatus lt_catalog_make(Catalog *catalog, Ids *ids, Words sources);
void lt_catalog_free(Catalog *catalog);

/* The two halves of lt_catalog_make, between which sources are added to the program. False if memory ran out. */
void lt_catalog_init(Catalog *catalog, Ids *ids);
bool lt_catalog_fill(Catalog *catalog);

/* NULL if there is none. */
CatalogScene *lt_catalog_scene(const Catalog *catalog, const char *name);

/* The nearest spelling among the scenes that the code defines, or NULL. */
const char *lt_catalog_nearest_scene(const Catalog *catalog, const char *name);

/* Whether the asset is preloaded by the scene, a parent, or the game. */
bool lt_catalog_holds(const Catalog *catalog, const CatalogScene *scene, size_t asset);

/* Adds the assets that these nodes are, or have as members, but for the lazy ones. False if memory ran out. */
bool lt_catalog_assets_among(const Catalog *catalog, const Nodes *nodes, Numbers *assets);

/* Whether the game has taken charge of what the scene, or a parent, chooses at run time: by [scenes], a group or
 * lt_acquire_glob. */
bool lt_scene_has_additions(const CatalogScene *scene);

#endif
