/* The layers of one LDtk level. */
#include "base/text.h"
#include "types/tilemap/ldtk.h"
#include "types/tilemap/tiles.h"

#include <math.h>

typedef struct Layer {
    LtProject *project;
    LtNode node;
    LtNode definition;
    LtLayerDraft draft;
} Layer;

static Vector2 read_pair(LtMapReader *reader, LtNode owner, const char *key) {
    return (Vector2){lt_read_float(reader, lt_item(owner, key, 0), 0),
                     lt_read_float(reader, lt_item(owner, key, 1), 0)};
}

/* A definition is in the project's file, where the reader may not be. A value that is no number counts as 0. */
static float fraction_in(LtNode definition, const char *key) {
    return (float)fmin(fmax(lt_node_get(definition, key).number, -1), 1);
}

static LtCellBlock block_of(const Layer *layer) {
    return (LtCellBlock){.columns = layer->draft.layer.columns, .rows = layer->draft.layer.rows};
}

/* ---- Tiles ---- */

/* False if its pixels are not one of the tileset's tiles. */
static bool read_piece(const Layer *layer, LtNode tile, const LtTilesetBody *tileset, Vector2 shift, LtPiece *piece) {
    LtMapReader *reader = layer->project->reader;
    const LtTileCut cut = tileset->cut;
    const int pitch = cut.width + cut.spacing;
    const int x = lt_require_int(reader, lt_item(tile, "src", 0), 0, LT_LARGEST_TILE) - cut.margin;
    const int y = lt_require_int(reader, lt_item(tile, "src", 1), 0, LT_LARGEST_TILE) - cut.margin;
    const int id = y / pitch * tileset->columns + x / pitch;
    if (x < 0 || y < 0 || x % pitch || y % pitch || x / pitch >= tileset->columns || id >= tileset->detail_count) {
        lt_reader_warn(reader, lt_node_place(tile), "a tile is not on the grid of '%s', so it is not drawn",
                       tileset->tileset.name);
        return false;
    }
    const int flips = lt_read_int(reader, lt_member(tile, "f"), 0, 3, 0);
    const Vector2 at = read_pair(reader, tile, "px");
    *piece = (LtPiece){
        .tile = {tileset, (uint32_t)id | (flips & 1 ? LT_FLIP_ACROSS : 0) | (flips & 2 ? LT_FLIP_DOWN : 0)},
        .box = {at.x + shift.x, at.y + shift.y, (float)cut.width, (float)cut.height},
        .opacity = lt_read_opacity(reader, lt_member(tile, "a"), 1),
        .object = -1,
    };
    return true;
}

/* Each cell keeps the top tile that is placed nearest to it, for questions. */
static void note_in_cell(const Layer *layer, LtCellBlock block, Vector2 at, uint32_t number) {
    const float half = (float)layer->draft.body.grid.size.x / 2;
    const LtCell cell = lt_grid_cell_at(&layer->draft.body.grid, (Vector2){at.x + half, at.y + half});
    if (cell.column < 0 || cell.column >= block.columns || cell.row < 0 || cell.row >= block.rows) return;
    block.cells[(size_t)cell.row * (size_t)block.columns + (size_t)cell.column] = number;
}

static const LtTileRange *tileset_of(const Layer *layer) {
    LtMapReader *reader = layer->project->reader;
    LtField uid = lt_member(layer->node, "overrideTilesetUid");
    if (!lt_field_is_given(uid)) uid = lt_member(layer->node, "__tilesetDefUid");
    LtDefinition *definition = lt_ldtk_definition(layer->project, "tilesets", uid);
    const LtTileRange *range = definition ? lt_ldtk_tileset(layer->project, definition) : NULL;
    if (range) return range;
    lt_reader_warn(reader, uid.place,
                   "the layer '%s' is not drawn, because its tileset has no file, as LDtk's icons have none",
                   layer->draft.layer.name);
    return NULL;
}

static void read_tiles(Layer *layer, LtNode tiles) {
    LtMapReader *reader = layer->project->reader;
    const LtTileRange *range = tiles.count > 0 ? tileset_of(layer) : NULL;
    LtCellBlock block = block_of(layer);
    if (!range || !lt_reader_cells(reader, tiles.key, layer->draft.layer.name, NULL, &block)) return;
    LtPiece *pieces = lt_reader_allocate(reader, tiles.count, sizeof *pieces);
    if (!pieces) return;

    /* Where tiles and cells differ in size, the layer's pivot says how they line up. */
    LtTilesetBody *tileset = range->tileset;
    const float spare = (float)(layer->draft.body.grid.size.x - tileset->cut.width);
    const Vector2 shift = {spare * fraction_in(layer->definition, "tilePivotX"),
                           spare * fraction_in(layer->definition, "tilePivotY")};
    layer->draft.body.tile_shift = shift;
    size_t count = 0;
    for (LtMembers each = lt_members(tiles); lt_reader_is_fine(reader) && lt_members_next(&each);) {
        if (!read_piece(layer, each.node, tileset, shift, &pieces[count])) continue;
        const LtPiece *piece = &pieces[count++];
        tileset->highest_used = LT_MAX(tileset->highest_used, lt_tile_id(piece->tile));
        note_in_cell(layer, block, (Vector2){piece->box.x - shift.x, piece->box.y - shift.y},
                     piece->tile.bits + range->first_number);
    }
    lt_set_pieces(reader, &layer->draft.body, pieces, count);
    if (block.columns > 0) lt_add_runs(reader, tiles.key, &layer->draft.body, block);
}

/* ---- The other kinds ---- */

static void read_values(Layer *layer) {
    LtMapReader *reader = layer->project->reader;
    const LtNode list = lt_node_get(layer->node, "intGridCsv");
    LtCellBlock block = block_of(layer);
    if (list.kind != LT_NODE_ARRAY) {
        lt_reader_warn(reader, lt_node_place(layer->node),
                       "the layer '%s' has no 'intGridCsv', so its values are 0; save it in LDtk 1.0 or later",
                       layer->draft.layer.name);
    } else if (lt_reader_cells(reader, list.key, layer->draft.layer.name, &(LtCellData){.list = &list}, &block)) {
        layer->draft.body.values = block.cells;
    }
}

static bool add_entity(const Layer *layer, LtNode entity) {
    LtMapReader *reader = layer->project->reader;
    Vector2 *corners = lt_reader_allocate(reader, 4, sizeof *corners);
    if (!corners) return false;
    const Vector2 at = read_pair(reader, entity, "px"), pivot = read_pair(reader, entity, "__pivot");
    const Vector2 offset = layer->draft.layer.offset;
    const float side = (float)layer->draft.body.grid.size.x;
    const Vector2 size = {lt_read_float(reader, lt_member(entity, "width"), side),
                          lt_read_float(reader, lt_member(entity, "height"), side)};
    const char *name = lt_read_text(reader, lt_member(entity, "__identifier"), "");
    const LtMapObject object = {
        .name = name,
        .class_name = name,
        .iid = lt_read_text(reader, lt_member(entity, "iid"), ""),
        .shape = LT_SHAPE_RECTANGLE,
        .position = at,
        .size = size,
        .bounds = {at.x - pivot.x * size.x, at.y - pivot.y * size.y, size.x, size.y},
        .points = corners,
        .point_count = 4,
        .visible = true,
        .opacity = 1,
        .properties = lt_ldtk_fields(layer->project, entity, (Rectangle){offset.x, offset.y, side, side}),
    };
    lt_corners_of(object.bounds, corners);
    return lt_add_object(reader, object, (LtObjectBody){.points = corners});
}

/* LDtk's factor is how much a layer follows the camera. A layer that it scales is pinned at its top left, and any
 * other at its centre. */
static void read_parallax(Layer *layer, Vector2 level_size) {
    const Vector2 follows = {fraction_in(layer->definition, "parallaxFactorX"),
                             fraction_in(layer->definition, "parallaxFactorY")};
    const Vector2 offset = layer->draft.layer.offset;
    layer->draft.layer.parallax = (Vector2){1 - follows.x, 1 - follows.y};
    if (lt_node_get(layer->definition, "parallaxScaling").number != 0) {
        layer->draft.body.parallax_scale = fmaxf(1 - follows.x, 0.01F);
    } else {
        layer->draft.body.parallax_origin = (Vector2){(level_size.x - offset.x) / 2, (level_size.y - offset.y) / 2};
    }
}

static void read_common(Layer *layer) {
    LtMapReader *reader = layer->project->reader;
    LtMapLayer *result = &layer->draft.layer;
    const LtNode node = layer->node;
    const int side = lt_require_int(reader, lt_member(node, "__gridSize"), 1, LT_LARGEST_TILE);
    layer->draft.body.grid = lt_grid_make((LtGridDesc){LT_MAP_ORTHOGONAL, side, .tile_height = side});
    result->name = lt_read_text(reader, lt_member(node, "__identifier"), "");
    result->columns = lt_require_int(reader, lt_member(node, "__cWid"), 0, LT_FARTHEST_CELL);
    result->rows = lt_require_int(reader, lt_member(node, "__cHei"), 0, LT_FARTHEST_CELL);
    result->visible = lt_read_flag(reader, lt_member(node, "visible"), true);
    result->opacity = lt_read_opacity(reader, lt_member(node, "__opacity"), 1);
    result->offset = (Vector2){lt_read_float(reader, lt_member(node, "__pxTotalOffsetX"), 0),
                               lt_read_float(reader, lt_member(node, "__pxTotalOffsetY"), 0)};
}

void lt_ldtk_layer(LtProject *project, LtNode node, Vector2 level_size) {
    enum { TILES, AUTO_LAYER, INT_GRID, ENTITIES };
    static const LtLayerKind kinds[] = {LT_LAYER_TILES, LT_LAYER_TILES, LT_LAYER_INT_GRID, LT_LAYER_OBJECTS};
    LtMapReader *reader = project->reader;
    const char *type = lt_node_get(node, "__type").text;
    const int kind = lt_word_index("Tiles AutoLayer IntGrid Entities", type);
    if (kind < 0) {
        lt_reader_warn(reader, lt_node_place(node), "a layer of the type '%.40s' is not supported, so it is left out",
                       type);
        return;
    }
    LtDefinition *definition = lt_ldtk_definition(project, "layers", lt_member(node, "layerDefUid"));
    Layer layer = {project, node, definition ? definition->node : (LtNode){0}, lt_layer_draft(reader, kinds[kind])};
    read_common(&layer);
    read_parallax(&layer, level_size);
    if (kind == INT_GRID) read_values(&layer);
    if (kind == INT_GRID && definition) layer.draft.layer.properties = lt_ldtk_value_names(project, definition);
    read_tiles(&layer, lt_node_get(node, kind == TILES ? "gridTiles" : "autoLayerTiles"));
    for (LtMembers each = lt_members(lt_node_get(node, "entityInstances")); lt_members_next(&each);) {
        if (!add_entity(&layer, each.node)) break;
    }
    lt_add_layer(reader, &layer.draft);
}
