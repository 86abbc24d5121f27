/* Goes through the tiles of a layer that are in view, in drawing order. Main thread. */
#ifndef LT_TYPES_TILEMAP_WALK_H
#define LT_TYPES_TILEMAP_WALK_H

#include "types/tilemap/camera.h"
#include "types/tilemap/tiles.h"

/* One tile in view. Its corners are in the caller's coordinates. */
typedef struct LtSighting {
    LtTileRef tile;
    LtTileLook look;
    Vector2 corners[4];
    const LtPiece *piece; /* NULL for a cell's tile */
    LtLinePlace place;    /* that cell's */
} LtSighting;

typedef struct LtWalk {
    const LtMapBody *map;
    const LtMapLayer *layer;
    const LtLayerBody *body;
    Vector2 origin; /* where the layer's own (0, 0) is drawn */
    float scale;
    LtArea seen; /* in the layer's own pixels */
    bool has_horizon;
    int64_t time_ms;
    bool store_is_smooth;
    void (*meet)(const struct LtWalk *walk, const LtSighting *sighting);
    void *context;
} LtWalk;

/* False if the layer is not to be drawn. Set `meet` and `context` afterwards. */
bool lt_walk_begin(LtWalk *walk, const LtTilemap *map, int layer, Vector2 position, const LtTilemapView *view,
                   const LtSight *sight);
void lt_walk_tiles(LtWalk *walk);

/* From the layer's own pixels to the caller's coordinates. Tiles that touch get the very same numbers from this, so
 * the GPU leaves no gap between them. */
static inline Vector2 lt_walk_place(const LtWalk *walk, Vector2 point) {
    return (Vector2){walk->origin.x + point.x * walk->scale, walk->origin.y + point.y * walk->scale};
}

#endif
