/* The parts of reading an LDtk project. */
#ifndef LT_TYPES_TILEMAP_LDTK_H
#define LT_TYPES_TILEMAP_LDTK_H

#include "types/tilemap/building.h"

/* A tileset or a layer, as the project defines it. */
typedef struct LtDefinition {
    LtNode node;
    const LtTileRange *range; /* a tileset's, once a layer has used it */
    LtProperties value_names; /* an IntGrid layer's, likewise */
} LtDefinition;

typedef struct LtProject {
    LtMapReader *reader;
    LtMapFile *file; /* paths start from here, even in a level's own file */
    uint32_t next_number;
} LtProject;

/* Makes the definitions known to lt_ldtk_definition. */
void lt_ldtk_index(const LtProject *project);

/* `kind` is the list that has it: "layers" or "tilesets". NULL if there is none with that uid. */
LtDefinition *lt_ldtk_definition(const LtProject *project, const char *kind, LtField uid);

/* Adds a tileset to the map when it is first used. NULL after a fault, or if it has no image. */
const LtTileRange *lt_ldtk_tileset(LtProject *project, LtDefinition *definition);

LtProperties lt_ldtk_value_names(const LtProject *project, LtDefinition *layer);

/* The fields of a level or an entity, and then its tags and its tile. `cell` is the first of the grid that its points
 * count in. */
LtProperties lt_ldtk_fields(const LtProject *project, LtNode owner, Rectangle cell);

/* Adds one of a level's layers to the map. */
void lt_ldtk_layer(LtProject *project, LtNode node, Vector2 level_size);

#endif
