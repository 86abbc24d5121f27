#include "types/tilemap/walk.h"

#include <limits.h>
#include <math.h>

static int64_t to_milliseconds(double seconds) {
    const double most = 1e18;
    return (int64_t)floor(fmin(fmax(seconds * 1000 + 1e-6, -most), most));
}

bool lt_walk_begin(LtWalk *walk, const LtTilemap *map, int layer, Vector2 position, const LtTilemapView *view,
                   const LtSight *sight) {
    const LtTilemapView options = view ? *view : (LtTilemapView){0};
    const LtLayerBody *body = lt_layer_body(map, layer);
    if (!body || !(map->layers[layer].visible || options.show_hidden)) return false;
    *walk = (LtWalk){map->body,
                     &map->layers[layer],
                     body,
                     .scale = 1,
                     .has_horizon = sight->has_horizon,
                     .time_ms = to_milliseconds(options.seconds)};
    if (map->body->has_parts) walk->store_is_smooth = lt_texture_filtering(map->body->store).filter > LT_FILTER_POINT;

    LtPair origin = {(double)position.x + walk->layer->offset.x, (double)position.y + walk->layer->offset.y};
    if (!options.no_parallax && !sight->has_horizon) {
        origin.x += (1.0 - walk->layer->parallax.x) * (sight->centre.x - position.x - body->parallax_origin.x);
        origin.y += (1.0 - walk->layer->parallax.y) * (sight->centre.y - position.y - body->parallax_origin.y);
        walk->scale = body->parallax_scale;
    }
    walk->origin = (Vector2){(float)origin.x, (float)origin.y};
    walk->seen = (LtArea){(sight->area.left - origin.x) / walk->scale, (sight->area.top - origin.y) / walk->scale,
                          (sight->area.right - origin.x) / walk->scale, (sight->area.bottom - origin.y) / walk->scale};
    return true;
}

static LtEdges edges_of(LtArea area) {
    return (LtEdges){(float)area.left, (float)area.top, (float)area.right, (float)area.bottom};
}

/* A part of an image has no border, so it stops short of its neighbours by as much as the filter reaches. */
static void keep_within_part(const LtWalk *walk, LtTileLook *look) {
    const LtFilter filter = look->image->filter;
    const bool is_smooth = filter == LT_FILTER_DEFAULT ? walk->store_is_smooth : filter > LT_FILTER_POINT;
    const float inset = is_smooth ? 0.5F : 1.0F / 32;
    const Rectangle part = look->source;
    look->source = (Rectangle){part.x + inset, part.y + inset, part.width - 2 * inset, part.height - 2 * inset};
}

static void meet(const LtWalk *walk, LtSighting *sighting) {
    for (int i = 0; i < 4; i++) sighting->corners[i] = lt_walk_place(walk, sighting->corners[i]);
    if (sighting->look.is_part) keep_within_part(walk, &sighting->look);
    walk->meet(walk, sighting);
}

/* ---- Cells ---- */

/* Fills the corners, and says whether they are in view. Most tiles need neither to be scaled nor to be flipped. */
static bool place_in_cell(const LtWalk *walk, LtEdges seen, LtSighting *sighting) {
    const LtTileRef tile = sighting->tile;
    Rectangle box = lt_tile_box_in_cell(tile, sighting->look.size, lt_grid_box(&walk->body->grid, sighting->place));
    if (tile.bits > LT_TILE_NUMBER || tile.tileset->fills_cell) {
        lt_tile_corners(walk->map, tile, sighting->look.size, box, sighting->corners);
        return lt_edges_overlap(lt_edges_around(sighting->corners, 4), seen);
    }
    box.x += tile.tileset->offset.x;
    box.y += tile.tileset->offset.y;
    lt_corners_of(box, sighting->corners);
    return lt_edges_overlap((LtEdges){box.x, box.y, box.x + box.width, box.y + box.height}, seen);
}

static void walk_run(const LtWalk *walk, const LtRun *run, LtSpan steps) {
    const LtEdges seen = edges_of(walk->seen);
    const int last = LT_MIN(steps.last, run->start.step + run->count - 1);
    LtSighting sighting = {.place = {run->start.line, LT_MAX(steps.first, run->start.step)}};
    for (; sighting.place.step <= last; sighting.place.step++) {
        const uint32_t cell = lt_run_cell(run, sighting.place.step);
        if (cell == 0) continue;
        sighting.tile = lt_tile_in_range(lt_range_of(walk->map, cell), cell);
        if (lt_tile_look(sighting.tile, walk->time_ms, &sighting.look) && place_in_cell(walk, seen, &sighting))
            meet(walk, &sighting);
    }
}

static void walk_runs(const LtWalk *walk) {
    const LtCellGrid *grid = &walk->body->grid;
    const LtRuns *runs = &walk->body->runs;
    const double reach = walk->map->reach, height = grid->size.y;
    const LtArea nearby = {walk->seen.left - reach, walk->seen.top - height - reach, walk->seen.right + reach,
                           walk->seen.bottom - height + reach};
    const LtSpan lines = lt_grid_lines_in(grid, nearby);
    size_t at = lt_runs_seek(runs, 0, (LtLinePlace){lines.first, INT_MIN});
    while (at < runs->count && runs->items[at].start.line <= lines.last) {
        const int line = runs->items[at].start.line;
        const LtSpan steps = lt_grid_steps_in(grid, line, nearby);
        const size_t end = lt_runs_seek(runs, at, (LtLinePlace){line + 1, INT_MIN});
        for (at = lt_runs_seek(runs, at, (LtLinePlace){line, steps.first}); at < end; at++) {
            if (runs->items[at].start.step > steps.last) break;
            walk_run(walk, &runs->items[at], steps);
        }
        at = end;
    }
}

/* ---- Pieces ---- */

/* An edge through the centres of pixels may go either way on a GPU. Tiled rounds it up. */
static float off_the_tie(float edge) {
    return edge - floorf(edge) == 0.5F ? edge + 1.0F / 64 : edge;
}

static void walk_piece(size_t number, void *context) {
    const LtWalk *walk = context;
    const LtPiece *piece = &walk->body->pieces[number];
    LtSighting sighting = {.tile = piece->tile, .piece = piece};
    if (!lt_tile_look(piece->tile, walk->time_ms, &sighting.look)) return;
    lt_piece_corners(walk->map, piece, sighting.look.size, sighting.corners);
    for (Vector2 *corner = sighting.corners; piece->object >= 0 && corner < sighting.corners + 4; corner++)
        *corner = (Vector2){off_the_tie(corner->x), off_the_tie(corner->y)};
    meet(walk, &sighting);
}

void lt_walk_tiles(LtWalk *walk) {
    const LtLayerBody *body = walk->body;
    if (body->draws_runs) walk_runs(walk);
    lt_box_tree_visit(body->piece_tree, body->piece_count, edges_of(walk->seen), walk_piece, walk);
}
