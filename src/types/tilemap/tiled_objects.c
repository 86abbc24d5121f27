#include "base/text.h"
#include "formats/words.h"
#include "types/tilemap/tiled.h"
#include "types/tilemap/tiles.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* An object as it is saved. An instance of a template starts as a copy of the template's. */
typedef struct Saved {
    LtMapObject object; /* its position and points are in the editor's coordinates */
    LtTileRef tile;
} Saved;

static const Saved blank = {
    .object = {"", "", .iid = "", .number = -1, .layer = -1, .shape = LT_SHAPE_RECTANGLE, .visible = true,
               .opacity = 1},
};

static const LtMapText *read_text(LtMapReader *reader, const LtElement *element) {
    LtMapText *text = lt_reader_allocate(reader, 1, sizeof *text);
    if (!text) return NULL;
    enum { JUSTIFY = 3 };
    const int across = lt_read_choice(reader, lt_attribute(element, "halign"), "left center right justify");
    const int down = lt_read_choice(reader, lt_attribute(element, "valign"), "top center bottom");
    *text = (LtMapText){
        .text = lt_reader_keep(reader, element->text),
        .font_family = lt_read_text(reader, lt_attribute(element, "fontfamily"), "sans-serif"),
        .size_pixels = lt_read_float(reader, lt_attribute(element, "pixelsize"), 16),
        .color = lt_read_color(reader, lt_attribute(element, "color"), (Color){0, 0, 0, UINT8_MAX}),
        .alignment = {across == JUSTIFY ? 0 : (float)across / 2, (float)down / 2},
        .justified = across == JUSTIFY,
        .wraps = lt_read_flag(reader, lt_attribute(element, "wrap"), false),
        .bold = lt_read_flag(reader, lt_attribute(element, "bold"), false),
        .italic = lt_read_flag(reader, lt_attribute(element, "italic"), false),
        .underlined = lt_read_flag(reader, lt_attribute(element, "underline"), false),
        .struck_out = lt_read_flag(reader, lt_attribute(element, "strikeout"), false),
        .kerned = lt_read_flag(reader, lt_attribute(element, "kerning"), true),
    };
    return text;
}

static bool to_coordinate(LtBytes word, float *coordinate) {
    double number = 0;
    const bool fits = lt_word_to_number(word, &number) && fabs(number) <= LT_LARGEST_PICTURE;
    if (fits) *coordinate = (float)number;
    return fits;
}

/* Takes one "x,y". */
static bool take_point(LtCursor *text, Vector2 *point) {
    LtCursor pair = lt_cursor(lt_take_word(text));
    return to_coordinate(lt_take_until(&pair, ","), &point->x) && lt_cursor_accept(&pair, ",", 1) &&
           to_coordinate(lt_take_rest(&pair), &point->y);
}

static void read_points(LtMapReader *reader, const LtElement *element, LtMapObject *object) {
    const char *written = lt_attribute(element, "points").value.text;
    LtCursor text = lt_cursor((LtBytes){(const unsigned char *)written, strlen(written)});
    LtMembers each = lt_members(element->list ? *element->list : (LtNode){0});
    size_t count = each.count;
    for (LtCursor words = text; lt_take_word(&words).size > 0;) count++;

    Vector2 *points = lt_arena_allocate(&reader->scratch, count, sizeof *points);
    if (!lt_reader_has(reader, points != NULL) || !points) return;
    for (size_t i = 0; i < count; i++) {
        if (lt_members_next(&each)) {
            points[i] = (Vector2){lt_read_float(reader, lt_member(each.node, "x"), 0),
                                  lt_read_float(reader, lt_member(each.node, "y"), 0)};
        } else if (!take_point(&text, &points[i])) {
            lt_reader_fail(reader, element->place, LT_BAD_DATA,
                           "point %zu must be two numbers, as in '4,8.5'; correct it", i + 1);
        }
    }
    object->points = points;
    object->point_count = (int)count;
}

static void read_shape(LtMapReader *reader, const LtElement *element, LtMapObject *object) {
    for (const LtElement *child = element->first; child; child = child->next) {
        const int shape = lt_word_index("ellipse capsule point polygon polyline text", child->name);
        if (shape < 0) continue;
        object->shape = (LtMapShape)(LT_SHAPE_ELLIPSE + shape);
        object->text = object->shape == LT_SHAPE_TEXT ? read_text(reader, child) : NULL;
        if (object->shape == LT_SHAPE_POLYGON || object->shape == LT_SHAPE_POLYLINE) read_points(reader, child, object);
    }
}

/* Returns the properties, with the others behind them. */
static LtProperties inheriting(LtMapReader *reader, LtProperties own, const LtProperties *inherited) {
    if (own.inherited) {
        LtProperties *copy = lt_reader_allocate(reader, 1, sizeof *copy);
        if (copy) *copy = inheriting(reader, *own.inherited, inherited);
        inherited = copy;
    }
    own.inherited = inherited;
    return own;
}

/* `only` is a template's one tileset, or NULL for the map's. */
static void read_over(LtMapReader *reader, const LtElement *element, const LtTileRange *only, Saved *saved) {
    LtMapObject *object = &saved->object;
    object->id = lt_read_int(reader, lt_attribute(element, "id"), 0, INT_MAX, 0);
    object->name = lt_read_text(reader, lt_attribute(element, "name"), object->name);
    object->class_name = lt_tiled_class(reader, element, object->class_name);
    object->position = (Vector2){lt_read_float(reader, lt_attribute(element, "x"), 0),
                                 lt_read_float(reader, lt_attribute(element, "y"), 0)};
    object->size = (Vector2){lt_read_float(reader, lt_attribute(element, "width"), object->size.x),
                             lt_read_float(reader, lt_attribute(element, "height"), object->size.y)};
    object->rotation = lt_read_float(reader, lt_attribute(element, "rotation"), object->rotation);
    object->opacity = lt_read_opacity(reader, lt_attribute(element, "opacity"), object->opacity);
    object->visible = lt_read_flag(reader, lt_attribute(element, "visible"), object->visible);
    object->properties = lt_tiled_properties(reader, element);
    read_shape(reader, element, object);

    const uint32_t cell = (uint32_t)lt_read_whole(reader, lt_attribute(element, "gid"), 0, UINT32_MAX, 0);
    if ((cell & LT_TILE_NUMBER) == 0) return;
    const LtTileRange *range = only ? only : lt_range_of(reader->body, cell);
    if (range && range->first_number > (cell & LT_TILE_NUMBER)) range = NULL;
    lt_tiled_use_tile(reader, element->place, range, cell);
    saved->tile = lt_tile_in_range(range, cell);
}

static Saved *read_template(LtMapReader *reader, const LtElement *root, LtTilesetReader *read_tileset) {
    Saved *saved = root ? lt_reader_allocate(reader, 1, sizeof *saved) : NULL;
    if (!saved) return NULL;
    const LtElement *tileset = lt_element_child(root, "tileset"), *object = lt_element_child(root, "object");
    LtTileRange only = {UINT32_MAX, NULL};
    if (tileset && !read_tileset) {
        lt_reader_fail(reader, tileset->place, LT_BAD_DATA, "a collision shape cannot be a tile; use a plain shape");
    } else if (tileset) {
        only.first_number = (uint32_t)lt_read_int(reader, lt_attribute(tileset, "firstgid"), 1, LT_TILE_NUMBER, 1);
        only.tileset = read_tileset(reader, tileset);
    }
    if (!object) lt_reader_fail(reader, root->place, LT_BAD_DATA, "the template has no object; save it again");
    *saved = blank;
    if (object && lt_reader_is_fine(reader)) read_over(reader, object, &only, saved);
    return saved;
}

/* NULL if it has none. */
static const Saved *template_of(LtMapReader *reader, const LtElement *element, LtTilesetReader *read_tileset) {
    const char *written = lt_attribute(element, "template").value.text;
    char path[LT_NAME_SIZE];
    if (!*written || !lt_reader_find(reader, element->place, written, "template", path)) return NULL;
    void **known = lt_reader_recall(reader, 't', path);
    if (!known) return NULL;
    if (*known) return *known;
    LtMapFile file;
    *known = read_template(reader, lt_tiled_open(reader, path, "template", &file), read_tileset);
    lt_reader_close(reader, &file);
    return *known;
}

static Vector2 declared_size_of(LtTileRef tile) {
    const LtTileDetails *details = lt_tile_details(tile.tileset, lt_tile_id(tile));
    if (details && details->image) return details->declared_size;
    return (Vector2){(float)LT_MAX(tile.tileset->cut.width, 1), (float)LT_MAX(tile.tileset->cut.height, 1)};
}

static Saved read_object(LtMapReader *reader, const LtElement *element, const Saved *model) {
    Saved saved = model ? *model : blank;
    LtMapObject *object = &saved.object;
    read_over(reader, element, NULL, &saved);
    if (model) object->properties.inherited = &model->object.properties;
    if (!saved.tile.tileset) return saved;

    object->shape = LT_SHAPE_TILE;
    object->text = NULL;
    if (object->size.x == 0) object->size.x = declared_size_of(saved.tile).x;
    if (object->size.y == 0) object->size.y = declared_size_of(saved.tile).y;
    const LtTileDetails *details = lt_tile_details(saved.tile.tileset, lt_tile_id(saved.tile));
    if (details) object->properties = inheriting(reader, object->properties, &details->properties);
    if (details && !*object->class_name) object->class_name = details->class_name;
    return saved;
}

/* ---- From the editor's coordinates to pixels ---- */

static int count_points(const LtMapObject *object) {
    if (object->shape == LT_SHAPE_POLYGON || object->shape == LT_SHAPE_POLYLINE) return object->point_count;
    return object->shape == LT_SHAPE_POINT ? 1 : 4;
}

/* Tiles and text stand upright. The other shapes lie on the grid. */
static void outline(const LtMapBody *map, const LtCellGrid *grid, const Saved *saved, Vector2 at, LtObjectBody *body) {
    const LtMapObject *object = &saved->object;
    const Vector2 size = object->size;
    if (saved->tile.tileset) {
        const Vector2 alignment = saved->tile.tileset->alignment;
        const Rectangle box = {at.x - alignment.x * size.x, at.y - alignment.y * size.y, size.x, size.y};
        body->piece = (LtPiece){saved->tile, box, .opacity = object->opacity};
        lt_tile_corners(map, saved->tile, declared_size_of(saved->tile), box, body->points);
        return;
    }
    Vector2 corners[4];
    lt_corners_of((Rectangle){0, 0, size.x, size.y}, corners);
    const bool has_own_points = object->shape == LT_SHAPE_POLYGON || object->shape == LT_SHAPE_POLYLINE;
    for (int i = 0; i < count_points(object); i++) {
        Vector2 point = has_own_points ? object->points[i] : corners[i];
        if (object->shape != LT_SHAPE_TEXT) point = lt_grid_project(grid, point);
        body->points[i] = (Vector2){at.x + point.x, at.y + point.y};
    }
}

static bool place(LtMapReader *reader, const LtElement *element, const Saved *model, const LtCellGrid *grid,
                  LtMapObject *object, LtObjectBody *body) {
    const Saved saved = read_object(reader, element, model);
    const int count = count_points(&saved.object);
    if (!lt_reader_count_cells(reader, element->place, (uint64_t)count)) return false;
    *body = (LtObjectBody){.points = lt_reader_allocate(reader, (size_t)count, sizeof(Vector2))};
    if (!body->points) return false;

    const Vector2 at = lt_grid_project(grid, saved.object.position);
    outline(reader->body, grid, &saved, at, body);
    lt_turn_points(body->points, count, at, saved.object.rotation);
    *object = saved.object;
    object->position = at;
    object->points = body->points;
    object->point_count = count;
    object->bounds = lt_edges_rectangle(count > 0 ? lt_edges_around(body->points, count) : lt_edges_around(&at, 1));
    return true;
}

void lt_tiled_shapes(LtMapReader *reader, const LtElement *group, LtTileDetails *details) {
    const LtCellGrid flat = lt_grid_make((LtGridDesc){LT_MAP_ORTHOGONAL, 1, .tile_height = 1});
    LtMapObject *shapes = lt_reader_allocate(reader, lt_element_count(group, "object"), sizeof *shapes);
    details->shapes = shapes;
    details->shape_count = 0;
    for (const LtElement *each = lt_element_child(group, "object"); shapes && each; each = lt_element_next(each)) {
        LtObjectBody body;
        if (!place(reader, each, template_of(reader, each, NULL), &flat, &shapes[details->shape_count], &body)) return;
        details->shape_count++;
    }
}

/* ---- A layer of objects ---- */

typedef struct Depth {
    float y;
    size_t object;
} Depth;

static int compare_depths(const void *left, const void *right) {
    const Depth *a = left, *b = right;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->object > b->object) - (a->object < b->object);
}

static void make_pieces(LtMapReader *reader, LtLayerBody *layer, bool sorts_by_depth) {
    const LtMapBody *map = reader->body;
    Depth *depths = lt_arena_allocate(&reader->scratch, map->objects.count - layer->first_object, sizeof *depths);
    if (!lt_reader_has(reader, depths != NULL) || !depths) return;
    size_t count = 0;
    for (size_t i = layer->first_object; i < map->objects.count; i++) {
        const LtMapObject *object = &map->objects.items[i];
        if (object->shape == LT_SHAPE_TILE && object->visible) depths[count++] = (Depth){object->position.y, i};
    }
    if (sorts_by_depth) qsort(depths, count, sizeof *depths, compare_depths);

    LtPiece *pieces = lt_reader_allocate(reader, count, sizeof *pieces);
    if (!pieces) return;
    for (size_t i = 0; i < count; i++) pieces[i] = map->object_bodies.items[depths[i].object].piece;
    lt_set_pieces(reader, layer, pieces, count);
}

void lt_tiled_objects(LtMapReader *reader, const LtElement *group, LtTilesetReader *read_tileset, LtLayerBody *layer) {
    for (const LtElement *each = lt_element_child(group, "object"); each; each = lt_element_next(each)) {
        LtMapObject object;
        LtObjectBody body;
        const Saved *model = template_of(reader, each, read_tileset);
        if (!place(reader, each, model, &layer->grid, &object, &body) || !lt_add_object(reader, object, body)) return;
    }
    make_pieces(reader, layer, lt_read_choice(reader, lt_attribute(group, "draworder"), "topdown index") == 0);
}
