/* The parts of reading Tiled's files. */
#ifndef LT_TYPES_TILEMAP_TILED_H
#define LT_TYPES_TILEMAP_TILED_H

#include "types/tilemap/building.h"

/* As lt_reader_open, for XML or JSON. Returns its root, or NULL after a fault, as when the root has another name. */
const LtElement *lt_tiled_open(LtMapReader *reader, const char *path, const char *root_name, LtMapFile *file);

/* The root of the current file, which is open already. */
const LtElement *lt_tiled_root(LtMapReader *reader, const char *root_name);

LtProperties lt_tiled_properties(LtMapReader *reader, const LtElement *owner);

/* The class of an object or a tile, which only Tiled 1.9 saves as `class`. */
const char *lt_tiled_class(LtMapReader *reader, const LtElement *element, const char *fallback);

/* The file that an <image> names. NULL if there is none. */
const char *lt_tiled_image_source(LtMapReader *reader, const LtElement *image);

/* Reads a <tileset>, or the file that it names. NULL after a fault. */
typedef LtTilesetBody *LtTilesetReader(LtMapReader *reader, const LtElement *element);
LtTilesetReader lt_tiled_tileset;

/* Notes that a tile is used, and warns if there is none such. `range` may be NULL. */
void lt_tiled_use_tile(LtMapReader *reader, const char *place, const LtTileRange *range, uint32_t cell);

/* Each reads an <objectgroup>: as a layer's objects, or as a tile's collision shapes. Only the first may read
 * a template's tileset, so that no tileset leads back to itself. */
void lt_tiled_objects(LtMapReader *reader, const LtElement *group, LtTilesetReader *read_tileset, LtLayerBody *layer);
void lt_tiled_shapes(LtMapReader *reader, const LtElement *group, LtTileDetails *details);

#endif
