/* A Tiled map and its layers. */
#include "types/tilemap/tiled.h"
#include "base/text.h"
#include "types/tilemap/tiles.h"

#include <math.h>
#include <string.h>

/* Columns and rows, with both ends included. */
typedef struct Extent {
    bool has_cells;
    LtCell first, last;
} Extent;

typedef struct Tiled {
    LtMapReader *reader;
    int columns, rows;
    bool is_infinite;
    float left; /* where Tiled's own pixels start: on an isometric map, that is its left corner */
    Vector2 parallax_origin;
    Extent used; /* by all the layers */
} Tiled;

static void include(Extent *extent, LtCell cell) {
    if (!extent->has_cells) *extent = (Extent){true, cell, cell};
    extent->first = (LtCell){LT_MIN(extent->first.column, cell.column), LT_MIN(extent->first.row, cell.row)};
    extent->last = (LtCell){LT_MAX(extent->last.column, cell.column), LT_MAX(extent->last.row, cell.row)};
}

/* An infinite map grows by squares of 16 cells, whatever the size of the chunks in its file. */
static Extent in_whole_chunks(Extent extent) {
    enum { MASK = 15 };
    return (Extent){extent.has_cells,
                    {extent.first.column & ~MASK, extent.first.row & ~MASK},
                    {extent.last.column | MASK, extent.last.row | MASK}};
}

static void note_tiles(LtMapReader *reader, const char *place, LtCellBlock block, Extent *used) {
    const uint32_t *cell = block.cells;
    uint32_t latest = 0;
    for (int row = 0; row < block.rows; row++) {
        for (int column = 0; column < block.columns; column++, cell++) {
            if ((*cell & LT_TILE_NUMBER) == 0) continue;
            include(used, (LtCell){block.first.column + column, block.first.row + row});
            if (*cell == latest) continue;
            latest = *cell;
            const LtTileRange *range = lt_range_of(reader->body, *cell);
            if (range) range->tileset->is_in_cells = true;
            lt_tiled_use_tile(reader, place, range, *cell);
        }
    }
}

static LtCellBlock read_block_shape(const Tiled *tiled, const LtElement *element) {
    LtMapReader *reader = tiled->reader;
    return (LtCellBlock){
        .first = {lt_read_int(reader, lt_attribute(element, "x"), -LT_FARTHEST_CELL, LT_FARTHEST_CELL, 0),
                  lt_read_int(reader, lt_attribute(element, "y"), -LT_FARTHEST_CELL, LT_FARTHEST_CELL, 0)},
        .columns = lt_read_int(reader, lt_attribute(element, "width"), 0, LT_FARTHEST_CELL, tiled->columns),
        .rows = lt_read_int(reader, lt_attribute(element, "height"), 0, LT_FARTHEST_CELL, tiled->rows),
    };
}

/* `holder` is the layer's <data>, or one of its chunks. */
static void read_block(LtMapReader *reader, const LtElement *data, const LtElement *holder, LtCellBlock block,
                       LtLayerDraft *draft, Extent *used) {
    const LtCellData cells = {lt_attribute(data, "encoding").value.text, lt_attribute(data, "compression").value.text,
                              holder->text, holder->list};
    if (block.columns == 0 || block.rows == 0) return;
    if (!lt_reader_cells(reader, holder->place, draft->layer.name, &cells, &block)) return;
    note_tiles(reader, holder->place, block, used);
    lt_add_runs(reader, holder->place, &draft->body, block);
}

static bool is_empty(const LtElement *data) {
    return !data->list && !data->text[strspn(data->text, " \t\r\n")];
}

static void read_cells(Tiled *tiled, const LtElement *element, LtLayerDraft *draft) {
    LtMapReader *reader = tiled->reader;
    const LtElement *data = lt_element_child(element, "data"), *chunk = lt_element_child(data, "chunk");
    const LtCellBlock whole = read_block_shape(tiled, element);
    Extent used = {0};
    draft->body.draws_runs = true;
    if (!data && !tiled->is_infinite) {
        lt_reader_fail(reader, element->place, LT_BAD_DATA, "the layer '%s' has no data; save the map again",
                       draft->layer.name);
    }
    if (data && !chunk && !(tiled->is_infinite && is_empty(data))) read_block(reader, data, data, whole, draft, &used);
    for (; chunk && lt_reader_is_fine(reader); chunk = lt_element_next(chunk))
        read_block(reader, data, chunk, read_block_shape(tiled, chunk), draft, &used);

    LtMapLayer *layer = &draft->layer;
    if (!tiled->is_infinite) {
        layer->first_cell = whole.first;
        layer->columns = whole.columns;
        layer->rows = whole.rows;
    } else if (used.has_cells) {
        used = in_whole_chunks(used);
        include(&tiled->used, used.first);
        include(&tiled->used, used.last);
        layer->first_cell = used.first;
        layer->columns = used.last.column - used.first.column + 1;
        layer->rows = used.last.row - used.first.row + 1;
    }
}

static LtBackdrop read_backdrop(LtMapReader *reader, const LtElement *element, float left) {
    const LtElement *image = lt_element_child(element, "image");
    const char *source = lt_tiled_image_source(reader, image);
    const Color clear = lt_read_color(reader, lt_attribute(image, "trans"), BLANK);
    return (LtBackdrop){
        .image = source ? lt_reader_backdrop(reader, reader->file, source, clear) : NULL,
        .position = {left + lt_read_float(reader, lt_attribute(element, "x"), 0), /* before Tiled 0.15 */
                     lt_read_float(reader, lt_attribute(element, "y"), 0)},
        .scale = {1, 1},
        .repeats_across = lt_read_flag(reader, lt_attribute(element, "repeatx"), false),
        .repeats_down = lt_read_flag(reader, lt_attribute(element, "repeaty"), false),
    };
}

static float read_parallax(LtMapReader *reader, const LtElement *element, const char *key, float of_group) {
    enum { MOST = 1 << 16 };
    return fminf(fmaxf(of_group * lt_read_float(reader, lt_attribute(element, key), 1), -MOST), MOST);
}

static void read_common(LtMapReader *reader, const LtElement *element, LtMapLayer group, LtMapLayer *layer) {
    layer->name = lt_read_text(reader, lt_attribute(element, "name"), "");
    layer->class_name = lt_read_text(reader, lt_attribute(element, "class"), "");
    layer->properties = lt_tiled_properties(reader, element);
    layer->visible = lt_read_flag(reader, lt_attribute(element, "visible"), true) && group.visible;
    layer->opacity = group.opacity * lt_read_opacity(reader, lt_attribute(element, "opacity"), 1);
    group.opacity = 1;
    layer->tint = lt_layer_color(&group, lt_read_color(reader, lt_attribute(element, "tintcolor"), WHITE));
    layer->offset = (Vector2){group.offset.x + lt_read_float(reader, lt_attribute(element, "offsetx"), 0),
                              group.offset.y + lt_read_float(reader, lt_attribute(element, "offsety"), 0)};
    layer->parallax = (Vector2){read_parallax(reader, element, "parallaxx", group.parallax.x),
                                read_parallax(reader, element, "parallaxy", group.parallax.y)};
    const char *mode = lt_attribute(element, "mode").value.text;
    if (*mode && !lt_text_equal(mode, "normal")) {
        lt_reader_warn(reader, element->place, "the blend mode '%.40s' is not supported, so '%s' is drawn as usual",
                       mode, layer->name);
    }
}

static void read_layers(Tiled *tiled, const LtElement *owner, int parent, LtMapLayer group);

static void read_layer(Tiled *tiled, const LtElement *element, LtLayerKind kind, int parent, LtMapLayer group) {
    LtMapReader *reader = tiled->reader;
    LtLayerDraft draft = lt_layer_draft(reader, kind);
    draft.layer.parent = parent;
    draft.body.parallax_origin = tiled->parallax_origin;
    read_common(reader, element, group, &draft.layer);
    if (kind == LT_LAYER_TILES) read_cells(tiled, element, &draft);
    if (kind == LT_LAYER_OBJECTS) lt_tiled_objects(reader, element, lt_tiled_tileset, &draft.body);
    if (kind == LT_LAYER_IMAGE) draft.body.backdrop = read_backdrop(reader, element, tiled->left);

    const int number = (int)reader->body->layers.count;
    if (!lt_add_layer(reader, &draft) || kind != LT_LAYER_GROUP) return;
    read_layers(tiled, element, number, draft.layer);
    reader->body->layers.items[number].end = (int)reader->body->layers.count;
}

static void read_layers(Tiled *tiled, const LtElement *owner, int parent, LtMapLayer group) {
    static const LtLayerKind kinds[] = {LT_LAYER_TILES, LT_LAYER_OBJECTS, LT_LAYER_IMAGE, LT_LAYER_GROUP};
    for (const LtElement *each = owner->first; each && lt_reader_is_fine(tiled->reader); each = each->next) {
        const int kind = lt_word_index("layer objectgroup imagelayer group", each->name);
        if (kind >= 0) {
            read_layer(tiled, each, kinds[kind], parent, group);
        } else if (lt_word_index("tileset properties editorsettings", each->name) < 0) {
            lt_reader_warn(tiled->reader, each->place,
                           "a layer of the kind '%.40s' is not supported, so it is left out", each->name);
        }
    }
}

static LtCellGrid read_grid(LtMapReader *reader, const LtElement *map) {
    const int order = lt_read_choice(reader, lt_attribute(map, "renderorder"), "right-down right-up left-down left-up");
    LtGridDesc desc = {
        .orientation = (LtMapOrientation)lt_read_choice(reader, lt_attribute(map, "orientation"),
                                                        "orthogonal isometric staggered hexagonal oblique"),
        .tile_width = lt_require_int(reader, lt_attribute(map, "tilewidth"), 1, LT_LARGEST_TILE),
        .tile_height = lt_require_int(reader, lt_attribute(map, "tileheight"), 1, LT_LARGEST_TILE),
        .goes_left = order & 2,
        .goes_up = order & 1,
        .skew_x = lt_read_int(reader, lt_attribute(map, "skewx"), -LT_LARGEST_TILE, LT_LARGEST_TILE, 0),
        .skew_y = lt_read_int(reader, lt_attribute(map, "skewy"), -LT_LARGEST_TILE, LT_LARGEST_TILE, 0),
        .staggers_columns = lt_read_choice(reader, lt_attribute(map, "staggeraxis"), "y x"),
        .staggers_evenly = lt_read_choice(reader, lt_attribute(map, "staggerindex"), "odd even"),
    };
    desc.side_length = lt_read_int(reader, lt_attribute(map, "hexsidelength"), 0, LT_LARGEST_TILE, 0);
    return lt_grid_make(desc);
}

static void read_tilesets(LtMapReader *reader, const LtElement *map) {
    for (const LtElement *each = lt_element_child(map, "tileset"); each; each = lt_element_next(each)) {
        const int first_number = lt_require_int(reader, lt_attribute(each, "firstgid"), 1, LT_TILE_NUMBER);
        LtTilesetBody *tileset = lt_tiled_tileset(reader, each);
        if (!tileset || !lt_add_range(reader, each->place, (uint32_t)first_number, tileset)) return;
    }
}

/* As Tiled draws it: the cells, with room for the offset of each layer. */
static LtArea picture_of(const Tiled *tiled) {
    const LtMapBody *body = tiled->reader->body;
    const Extent used = tiled->used;
    const LtArea cells = tiled->is_infinite
                             ? lt_grid_block_bounds(&body->grid, used.first, used.last.column - used.first.column + 1,
                                                    used.last.row - used.first.row + 1)
                             : lt_grid_block_bounds(&body->grid, (LtCell){0}, tiled->columns, tiled->rows);
    LtArea picture = cells;
    for (size_t i = 0; i < body->layers.count; i++) {
        const LtMapLayer *layer = &body->layers.items[i];
        if (layer->kind == LT_LAYER_GROUP) continue;
        picture = (LtArea){fmin(picture.left, cells.left + floorf(layer->offset.x)),
                           fmin(picture.top, cells.top + floorf(layer->offset.y)),
                           fmax(picture.right, cells.right + ceilf(layer->offset.x)),
                           fmax(picture.bottom, cells.bottom + ceilf(layer->offset.y))};
    }
    return picture;
}

void lt_read_tiled(LtMapReader *reader) {
    const LtElement *map = lt_tiled_root(reader, "map");
    if (!map) return;
    LtMapBody *body = reader->body;
    body->grid = read_grid(reader, map);
    Tiled tiled = {
        .reader = reader,
        .columns = lt_require_int(reader, lt_attribute(map, "width"), 0, LT_FARTHEST_CELL),
        .rows = lt_require_int(reader, lt_attribute(map, "height"), 0, LT_FARTHEST_CELL),
        .is_infinite = lt_read_flag(reader, lt_attribute(map, "infinite"), false),
    };
    if (body->grid.desc.orientation == LT_MAP_ISOMETRIC) tiled.left = (float)(-tiled.rows * body->grid.size.x / 2);
    tiled.parallax_origin = (Vector2){tiled.left + lt_read_float(reader, lt_attribute(map, "parallaxoriginx"), 0),
                                      lt_read_float(reader, lt_attribute(map, "parallaxoriginy"), 0)};
    body->map.class_name = lt_read_text(reader, lt_attribute(map, "class"), "");
    body->map.background = lt_read_color(reader, lt_attribute(map, "backgroundcolor"), BLANK);
    body->map.properties = lt_tiled_properties(reader, map);
    read_tilesets(reader, map);
    read_layers(&tiled, map, -1, lt_layer_draft(reader, LT_LAYER_GROUP).layer);
    lt_set_picture(reader, map->place, picture_of(&tiled));
}
