/* What a game asks of a map. */
#include "base/text.h"
#include "types/tilemap/tiles.h"

/* ---- Properties ---- */

LtProperty lt_property(LtProperties properties, const char *name) {
    for (const LtProperties *list = &properties; name && list; list = list->inherited) {
        for (int i = 0; i < list->count; i++) {
            if (lt_text_equal(list->items[i].name, name)) return list->items[i];
        }
    }
    return (LtProperty){.name = "", .type_name = "", .text = ""};
}

double lt_property_number(LtProperties properties, const char *name, double fallback) {
    const LtProperty property = lt_property(properties, name);
    const LtPropertyKind kind = property.kind;
    const bool has_number = kind == LT_PROPERTY_BOOL || kind == LT_PROPERTY_INT || kind == LT_PROPERTY_FLOAT ||
                            (kind == LT_PROPERTY_OBJECT && !*property.text);
    return has_number ? property.number : fallback;
}

const char *lt_property_text(LtProperties properties, const char *name, const char *fallback) {
    const LtProperty property = lt_property(properties, name);
    return property.kind == LT_PROPERTY_STRING || *property.text ? property.text : fallback;
}

/* ---- Layers and objects ---- */

static const LtMapObject no_object = {.name = "", .class_name = "", .iid = "", .number = -1, .layer = -1};

int lt_tilemap_layer(LtTilemap map, const char *name) {
    for (int i = 0; name && i < map.layer_count; i++) {
        if (lt_text_equal(map.layers[i].name, name)) return i;
    }
    return -1;
}

LtMapObject lt_tilemap_object(LtTilemap map, const char *name) {
    for (int i = 0; name && *name && i < map.object_count; i++) {
        if (lt_text_equal(map.objects[i].name, name) || lt_text_equal(map.objects[i].iid, name)) return map.objects[i];
    }
    return no_object;
}

LtMapObject lt_tilemap_object_with_id(LtTilemap map, int id) {
    for (int i = 0; id != 0 && i < map.object_count; i++) {
        if (map.objects[i].id == id) return map.objects[i];
    }
    return no_object;
}

/* ---- Cells ---- */

/* A layer's grid and where that lies, or else the map's own. */
typedef struct PlacedGrid {
    const LtCellGrid *grid;
    Vector2 offset;
} PlacedGrid;

static PlacedGrid grid_of(const LtTilemap *map, int layer) {
    const LtLayerBody *body = lt_layer_body(map, layer);
    return body ? (PlacedGrid){&body->grid, map->layers[layer].offset}
                : (PlacedGrid){&map->body->grid, map->body->origin};
}

LtCell lt_tilemap_cell_at(LtTilemap map, int layer, Vector2 point) {
    if (!map.body) return (LtCell){0};
    const PlacedGrid placed = grid_of(&map, layer);
    return lt_grid_cell_at(placed.grid, (Vector2){point.x - placed.offset.x, point.y - placed.offset.y});
}

Rectangle lt_tilemap_cell_bounds(LtTilemap map, int layer, LtCell cell) {
    if (!map.body) return (Rectangle){0};
    const PlacedGrid placed = grid_of(&map, layer);
    const Rectangle box = lt_grid_cell_bounds(placed.grid, cell);
    return (Rectangle){box.x + placed.offset.x, box.y + placed.offset.y, box.width, box.height};
}

int lt_tilemap_value(LtTilemap map, int layer, LtCell cell) {
    const LtLayerBody *body = lt_layer_body(&map, layer);
    if (!body || !body->values) return 0;
    const int columns = map.layers[layer].columns;
    if (cell.column < 0 || cell.column >= columns || cell.row < 0 || cell.row >= map.layers[layer].rows) return 0;
    return (int)body->values[(size_t)cell.row * (size_t)columns + (size_t)cell.column];
}

int lt_tilemap_value_at(LtTilemap map, int layer, Vector2 point) {
    return lt_tilemap_value(map, layer, lt_tilemap_cell_at(map, layer, point));
}

/* ---- Tiles ---- */

static LtTile no_tile(LtCell cell) {
    static const LtTileset no_tileset = {.name = "", .class_name = ""};
    return (LtTile){.id = -1, .tileset = &no_tileset, .class_name = "", .cell = cell};
}

static void move_into_layer(const LtMapLayer *layer, LtTile *tile) {
    for (int i = 0; i < 4; i++)
        tile->corners[i] = (Vector2){tile->corners[i].x + layer->offset.x, tile->corners[i].y + layer->offset.y};
    tile->color = lt_layer_color(layer, WHITE);
}

LtTile lt_tilemap_tile(LtTilemap map, int layer, LtCell cell) {
    const LtLayerBody *body = lt_layer_body(&map, layer);
    if (!body) return no_tile(cell);
    const uint32_t number = lt_runs_cell(&body->runs, &body->grid, cell);
    const LtTileRef found = lt_tile_in_range(lt_range_of(map.body, number), number);
    LtTileLook look;
    if (!lt_tile_look(found, 0, &look)) return no_tile(cell);

    LtTile tile = lt_tile_describe(found, &look);
    const Rectangle box = lt_grid_box(&body->grid, lt_grid_place_of(&body->grid, cell));
    const Vector2 shift = body->tile_shift;
    const Rectangle shown = body->draws_runs ? lt_tile_box_in_cell(found, look.size, box)
                                             : (Rectangle){box.x + shift.x, box.y + shift.y, look.size.x, look.size.y};
    lt_tile_corners(map.body, found, look.size, shown, tile.corners);
    move_into_layer(&map.layers[layer], &tile);
    tile.cell = cell;
    tile.foot = lt_centre_of(lt_tilemap_cell_bounds(map, layer, cell));
    return tile;
}

LtTile lt_tilemap_tile_at(LtTilemap map, int layer, Vector2 point) {
    return lt_tilemap_tile(map, layer, lt_tilemap_cell_at(map, layer, point));
}

/* NULL for an object that is not this map's, as one kept from before a reload is not. */
static const LtPiece *piece_of(const LtTilemap *map, const LtMapObject *object) {
    const bool is_ours = object->number >= 0 && object->number < map->object_count &&
                         map->objects[object->number].points == object->points;
    return is_ours ? &map->body->object_bodies.items[object->number].piece : NULL;
}

LtTile lt_tilemap_object_tile(LtTilemap map, LtMapObject object) {
    const LtPiece *piece = piece_of(&map, &object);
    LtTileLook look;
    if (!piece || !lt_tile_look(piece->tile, 0, &look)) return no_tile((LtCell){0});

    LtTile tile = lt_tile_describe(piece->tile, &look);
    tile.object = &map.objects[piece->object];
    lt_piece_corners(map.body, piece, look.size, tile.corners);
    move_into_layer(&map.layers[tile.object->layer], &tile);
    tile.color = lt_color_faded(tile.color, piece->opacity);
    tile.foot = tile.object->position;
    tile.cell = lt_tilemap_cell_at(map, tile.object->layer, tile.foot);
    return tile;
}

Vector2 lt_tile_place(LtTile tile, Vector2 point) {
    if (!tile.exists) return point;
    const Vector2 *corners = tile.corners;
    const Vector2 across = {(corners[1].x - corners[0].x) / tile.size.x, (corners[1].y - corners[0].y) / tile.size.x};
    const Vector2 down = {(corners[3].x - corners[0].x) / tile.size.y, (corners[3].y - corners[0].y) / tile.size.y};
    return (Vector2){corners[0].x + point.x * across.x + point.y * down.x,
                     corners[0].y + point.x * across.y + point.y * down.y};
}

Rectangle lt_tile_shape_bounds(LtTile tile, int shape) {
    if (shape < 0 || shape >= tile.shape_count) return (Rectangle){0};
    const LtMapObject *own = &tile.shapes[shape];
    const Vector2 first = lt_tile_place(tile, own->point_count > 0 ? own->points[0] : own->position);
    LtEdges edges = lt_edges_around(&first, 1);
    for (int i = 1; i < own->point_count; i++) {
        const Vector2 points[] = {
            {edges.left, edges.top}, {edges.right, edges.bottom}, lt_tile_place(tile, own->points[i])};
        edges = lt_edges_around(points, 3);
    }
    return lt_edges_rectangle(edges);
}
