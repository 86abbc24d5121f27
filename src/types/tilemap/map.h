/* What a loaded map is made of, behind its public struct. */
#ifndef LT_TYPES_TILEMAP_MAP_H
#define LT_TYPES_TILEMAP_MAP_H

#include "base/arena.h"
#include "types/tilemap/boxes.h"
#include "types/tilemap/image.h"
#include "types/tilemap/runs.h"

/* A cell is Tiled's "global tile id": these flags over a number that counts through all the map's tilesets from 1. */
#define LT_FLIP_ACROSS UINT32_C(0x80000000)
#define LT_FLIP_DOWN UINT32_C(0x40000000)
#define LT_FLIP_DIAGONAL UINT32_C(0x20000000) /* on a hexagonal map, a turn of 60 degrees */
#define LT_TURN_120 UINT32_C(0x10000000)
#define LT_TILE_NUMBER UINT32_C(0x0FFFFFFF)

/* One of the map's dependencies. All but the first three are filled in `finish`. */
typedef struct LtMapImage {
    const char *path;
    size_t dependency;
    bool is_plain; /* it is an ordinary texture, and not one of lt_tile_image_type */
    LtTileImage loaded;
    LtFilter filter; /* its own, if it has one */
    bool repeats;
} LtMapImage;

typedef struct LtTileFrame {
    int id;
    int64_t end_ms;
} LtTileFrame;

/* What a file says of one tile. */
typedef struct LtTileDetails {
    const char *class_name;
    LtProperties properties;
    const LtMapObject *shapes;
    const LtTileFrame *frames;
    int shape_count, frame_count;
    const LtMapImage *image; /* in a collection of images */
    Rectangle part;          /* of that image; a side of 0 reaches to its edge */
    Vector2 declared_size;   /* for use before the image has loaded */
} LtTileDetails;

typedef struct LtTilesetBody {
    LtTileset tileset;
    LtTileCut cut;
    const LtMapImage *image; /* NULL for a collection of images */
    int columns, tile_count; /* that its ids count through. Tiled's come from the image, in `finish` */
    LtTileDetails **details; /* by id; each may be NULL */
    int detail_count;
    Vector2 offset;
    Vector2 alignment; /* the point of a tile object that its position names, from (0, 0) to (1, 1) */
    bool fills_cell, keeps_aspect;
    int highest_used; /* -1 if no layer has any of its tiles */
    bool is_in_cells;
} LtTilesetBody;

typedef struct LtTileRange {
    uint32_t first_number;
    LtTilesetBody *tileset;
} LtTileRange;

/* A tile of a known tileset. */
typedef struct LtTileRef {
    const LtTilesetBody *tileset; /* NULL for none */
    uint32_t bits;                /* the flags, over an id */
} LtTileRef;

/* A tile that is placed by its pixels: an object's, or one of LDtk's. */
typedef struct LtPiece {
    LtTileRef tile;
    Rectangle box; /* from the layer's own (0, 0), before the object is turned */
    float opacity;
    int object; /* or -1 */
} LtPiece;

typedef struct LtBackdrop {
    const LtMapImage *image; /* NULL if the layer has none */
    Rectangle part;          /* a width of 0 is the whole image */
    Vector2 position, scale;
    Vector2 pivot; /* the point of it that lies at the position, from (0, 0) to (1, 1) */
    bool repeats_across, repeats_down;
    bool stays_in_picture;
} LtBackdrop;

typedef struct LtLayerBody {
    LtCellGrid grid;
    LtRuns runs;
    bool draws_runs;    /* or else they only answer questions */
    Vector2 tile_shift; /* in that case: from a cell's top left to its tile's */
    const uint32_t *values;
    const LtPiece *pieces; /* in drawing order */
    const LtEdges *piece_tree;
    size_t piece_count;
    size_t first_object;
    LtBackdrop backdrop;
    Vector2 parallax_origin; /* with the view's centre here, the layer does not move */
    float parallax_scale;
} LtLayerBody;

typedef struct LtObjectBody {
    Vector2 *points;
    LtPiece piece; /* its tileset is NULL unless the object is a tile */
} LtObjectBody;

typedef struct LtMapBody {
    LtTilemap map;
    LtStore *store;
    LtCellGrid grid;
    Vector2 origin; /* where the editor's (0, 0) lies in the picture */
    float reach;    /* how far a tile may reach from its cell's bottom left */
    bool has_parts; /* some tile is a part of a larger image */
    LT_ARRAY(LtMapLayer) layers;
    LT_ARRAY(LtLayerBody) layer_bodies;
    LT_ARRAY(LtMapObject) objects;
    LT_ARRAY(LtObjectBody) object_bodies;
    LT_ARRAY(LtTileRange) ranges; /* sorted */
    LT_ARRAY(LtTilesetBody *) tilesets;
    LT_ARRAY(LtMapImage *) images;
    const char *missing_file; /* the first that a property names, or NULL */
    Texture2D checker;        /* the placeholder's */
    LtArena arena;
} LtMapBody;

/* NULL if there is no such layer. */
static inline const LtLayerBody *lt_layer_body(const LtTilemap *map, int layer) {
    return layer >= 0 && layer < map->layer_count ? &map->body->layer_bodies.items[layer] : NULL;
}

#endif
