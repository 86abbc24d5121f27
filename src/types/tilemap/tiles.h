/* From a cell's number to its pixels and its corners. Drawing does this for every tile, so it is inline. */
#ifndef LT_TYPES_TILEMAP_TILES_H
#define LT_TYPES_TILEMAP_TILES_H

#include "types/tilemap/map.h"

/* What a tile shows at one moment. */
typedef struct LtTileLook {
    const LtMapImage *image;
    Rectangle source;
    Vector2 size; /* of the tile itself, whichever frame it shows */
    bool is_part; /* of a larger image, with no border */
} LtTileLook;

/* The range that a cell's number is in, or NULL. */
const LtTileRange *lt_range_of(const LtMapBody *body, uint32_t cell);

static inline LtTileRef lt_tile_in_range(const LtTileRange *range, uint32_t cell) {
    return range ? (LtTileRef){range->tileset, cell - range->first_number} : (LtTileRef){0};
}

static inline int lt_tile_id(LtTileRef tile) {
    return (int)(tile.bits & LT_TILE_NUMBER);
}

/* NULL if the file says nothing of that tile. */
static inline const LtTileDetails *lt_tile_details(const LtTilesetBody *tileset, int id) {
    return id < tileset->detail_count ? tileset->details[id] : NULL;
}

/* The two halves of lt_tile_look. */
bool lt_described_tile_look(const LtTilesetBody *tileset, int id, int64_t time_ms, LtTileLook *look);

static inline bool lt_cut_tile_look(const LtTilesetBody *tileset, int id, LtTileLook *look) {
    const LtTileImage *image = &tileset->image->loaded;
    const LtTileCut *cut = &tileset->cut;
    *look = (LtTileLook){tileset->image, .size = {(float)cut->width, (float)cut->height}};
    if (image->width == 0) {
        look->source = (Rectangle){0, 0, (float)image->texture.width, (float)image->texture.height};
        return true;
    }
    if (id >= tileset->tile_count || id % tileset->columns >= image->columns) return false;
    const int x = id % tileset->columns * (cut->width + 2 * LT_TILE_BORDER) + LT_TILE_BORDER;
    const int y = id / tileset->columns * (cut->height + 2 * LT_TILE_BORDER) + LT_TILE_BORDER;
    look->source = (Rectangle){(float)x, (float)y, look->size.x, look->size.y};
    return true;
}

/* False if there is no such tile. One whose image failed to load shows the whole placeholder. */
static inline bool lt_tile_look(LtTileRef tile, int64_t time_ms, LtTileLook *look) {
    if (!tile.tileset) return false;
    const int id = lt_tile_id(tile);
    if (lt_tile_details(tile.tileset, id)) return lt_described_tile_look(tile.tileset, id, time_ms, look);
    return tile.tileset->image && lt_cut_tile_look(tile.tileset, id, look);
}

/* The box that a tile of that size fills when it stands in a cell. */
static inline Rectangle lt_tile_box_in_cell(LtTileRef tile, Vector2 size, Rectangle cell) {
    return tile.tileset->fills_cell ? cell : (Rectangle){cell.x, cell.y + cell.height - size.y, size.x, size.y};
}

static inline Vector2 lt_centre_of(Rectangle box) {
    return (Vector2){box.x + box.width / 2, box.y + box.height / 2};
}

static inline void lt_corners_of(Rectangle box, Vector2 corners[4]) {
    corners[0] = (Vector2){box.x, box.y};
    corners[1] = (Vector2){box.x + box.width, box.y};
    corners[2] = (Vector2){box.x + box.width, box.y + box.height};
    corners[3] = (Vector2){box.x, box.y + box.height};
}

/* As LtTile's, for a tile of that size in that box: with its tileset's offset, and its flips. */
void lt_tile_corners(const LtMapBody *body, LtTileRef tile, Vector2 size, Rectangle box, Vector2 corners[4]);

/* The same for a piece, which its object may turn. They count from the layer's own (0, 0). */
void lt_piece_corners(const LtMapBody *body, const LtPiece *piece, Vector2 size, Vector2 corners[4]);

/* Clockwise. */
void lt_turn_points(Vector2 *points, int count, Vector2 about, float degrees);

/* All of an LtTile that does not depend on where it is. */
LtTile lt_tile_describe(LtTileRef tile, const LtTileLook *look);

/* What a layer's tint and opacity make of a colour. */
Color lt_layer_color(const LtMapLayer *layer, Color tint);
Color lt_color_faded(Color color, float opacity);

#endif
