/* The steps that put a map together, whichever editor it is from. */
#ifndef LT_TYPES_TILEMAP_BUILDING_H
#define LT_TYPES_TILEMAP_BUILDING_H

#include "types/tilemap/reader.h"

/* Each reads the current file, which is the map's own. */
void lt_read_tiled(LtMapReader *reader);
void lt_read_ldtk(LtMapReader *reader);

/* What is being built, until it is added. */
typedef struct LtLayerDraft {
    LtMapLayer layer;
    LtLayerBody body;
} LtLayerDraft;

/* A visible layer with nothing in it, on the map's grid. Its objects are those that are added from now on. */
LtLayerDraft lt_layer_draft(const LtMapReader *reader, LtLayerKind kind);

/* Takes the draft's runs, even if it fails. */
bool lt_add_layer(LtMapReader *reader, LtLayerDraft *draft);

bool lt_add_runs(LtMapReader *reader, const char *place, LtLayerBody *body, LtCellBlock block);

/* Gives a layer its pieces, which must last. */
void lt_set_pieces(LtMapReader *reader, LtLayerBody *body, const LtPiece *pieces, size_t count);

/* For the layer that will be added next. */
bool lt_add_object(LtMapReader *reader, LtMapObject object, LtObjectBody body);

/* An empty one, or NULL. */
LtTilesetBody *lt_add_tileset(LtMapReader *reader);

/* Makes room for the details of that many tiles, and gives one tile's. */
bool lt_reserve_details(LtMapReader *reader, const char *place, LtTilesetBody *tileset, int count);
LtTileDetails *lt_details_for(LtMapReader *reader, LtTilesetBody *tileset, int id);

/* Gives a tileset the numbers from `first_number` on. */
bool lt_add_range(LtMapReader *reader, const char *place, uint32_t first_number, LtTilesetBody *tileset);

/* The last step of reading: moves everything so that this area of the editor's is the picture. */
void lt_set_picture(LtMapReader *reader, const char *place, LtArea picture);

/* In `finish`: takes the images, and settles what depends on their sizes. */
void lt_take_images(LtLoad *load, LtMapBody *body);

void lt_map_body_free(LtMapBody *body);

#endif
