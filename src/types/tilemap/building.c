#include "types/tilemap/building.h"

#include "types/gl/upload.h"
#include "types/loading.h"
#include "types/tilemap/tiles.h"

#include <math.h>

LtLayerDraft lt_layer_draft(const LtMapReader *reader, LtLayerKind kind) {
    const LtMapBody *body = reader->body;
    return (LtLayerDraft){
        {.name = "", .class_name = "", kind, .parent = -1, .visible = true, .opacity = 1, WHITE, .parallax = {1, 1}},
        {.grid = body->grid, .first_object = body->objects.count, .parallax_scale = 1},
    };
}

bool lt_add_layer(LtMapReader *reader, LtLayerDraft *draft) {
    LtMapBody *body = reader->body;
    const LtAllocator *allocator = body->arena.allocator;
    draft->layer.end = (int)body->layers.count + 1;
    draft->layer.tile_width = draft->body.grid.desc.tile_width;
    draft->layer.tile_height = draft->body.grid.desc.tile_height;
    draft->layer.object_count = (int)(body->objects.count - draft->body.first_object);
    lt_runs_sort(&draft->body.runs);
    reader->bytes += sizeof *draft + draft->body.runs.capacity * sizeof(LtRun);
    const bool is_taken = LT_PUSH(allocator, &body->layer_bodies, draft->body);
    if (!is_taken) lt_free(allocator, draft->body.runs.items);
    return lt_reader_has(reader, is_taken && LT_PUSH(allocator, &body->layers, draft->layer));
}

bool lt_add_runs(LtMapReader *reader, const char *place, LtLayerBody *body, LtCellBlock block) {
    /* In a thin block, the runs take more memory than the cells. Then they are what counts. */
    const uint64_t most_runs = 2 * (uint64_t)block.rows + (body->grid.step.row ? (uint64_t)block.columns : 0);
    const uint64_t as_cells = most_runs * sizeof(LtRun) / sizeof *block.cells / 2;
    const uint64_t counted = (uint64_t)block.columns * (uint64_t)block.rows;
    return lt_reader_count_cells(reader, place, as_cells - LT_MIN(as_cells, counted)) &&
           lt_reader_has(reader, lt_runs_add(&body->runs, &body->grid, block, reader->body->arena.allocator));
}

void lt_set_pieces(LtMapReader *reader, LtLayerBody *body, const LtPiece *pieces, size_t count) {
    LtEdges *tree = lt_reader_allocate(reader, lt_box_tree_size(count), sizeof *tree);
    if (!tree) return;
    for (size_t i = 0; i < count; i++) {
        const LtPiece *piece = &pieces[i];
        const Rectangle box = piece->box;
        tree[i] = piece->object < 0 ? (LtEdges){box.x, box.y, box.x + box.width, box.y + box.height}
                                    : lt_edges_around(reader->body->object_bodies.items[piece->object].points, 4);
    }
    lt_box_tree_build(tree, count);
    body->pieces = pieces;
    body->piece_tree = tree;
    body->piece_count = count;
}

bool lt_add_object(LtMapReader *reader, LtMapObject object, LtObjectBody object_body) {
    LtMapBody *body = reader->body;
    object.layer = (int)body->layers.count;
    object.number = object_body.piece.object = (int)body->objects.count;
    reader->bytes += sizeof object + sizeof object_body;
    return lt_reader_has(reader, LT_PUSH(body->arena.allocator, &body->object_bodies, object_body) &&
                                     LT_PUSH(body->arena.allocator, &body->objects, object));
}

LtTilesetBody *lt_add_tileset(LtMapReader *reader) {
    LtMapBody *body = reader->body;
    LtTilesetBody *tileset = lt_reader_allocate(reader, 1, sizeof *tileset);
    if (!tileset || !lt_reader_has(reader, LT_PUSH(body->arena.allocator, &body->tilesets, tileset))) return NULL;
    *tileset = (LtTilesetBody){.tileset = {.name = "", .class_name = ""}, .highest_used = -1};
    return tileset;
}

bool lt_reserve_details(LtMapReader *reader, const char *place, LtTilesetBody *tileset, int count) {
    if (!lt_reader_count_cells(reader, place, (uint64_t)count)) return false;
    tileset->details = lt_reader_allocate(reader, (size_t)count, sizeof(LtTileDetails *));
    if (tileset->details) tileset->detail_count = count;
    return tileset->details != NULL;
}

LtTileDetails *lt_details_for(LtMapReader *reader, LtTilesetBody *tileset, int id) {
    if (tileset->details[id]) return tileset->details[id];
    LtTileDetails *details = lt_reader_allocate(reader, 1, sizeof *details);
    if (details) details->class_name = "";
    return tileset->details[id] = details;
}

bool lt_add_range(LtMapReader *reader, const char *place, uint32_t first_number, LtTilesetBody *tileset) {
    LtMapBody *body = reader->body;
    if (body->ranges.count > 0 && first_number < body->ranges.items[body->ranges.count - 1].first_number)
        lt_reader_fail(reader, place, LT_BAD_DATA, "the tilesets are not in the order of their 'firstgid'; sort them");
    return lt_reader_has(reader, LT_PUSH(body->arena.allocator, &body->ranges, (LtTileRange){first_number, tileset}));
}

/* ---- The picture ---- */

static Vector2 moved(Vector2 point, Vector2 by) {
    return (Vector2){point.x + by.x, point.y + by.y};
}

static void move_object(LtMapObject *object, Vector2 *points, Vector2 by) {
    for (int i = 0; i < object->point_count; i++) points[i] = moved(points[i], by);
    object->position = moved(object->position, by);
    object->bounds.x += by.x;
    object->bounds.y += by.y;
}

void lt_set_picture(LtMapReader *reader, const char *place, LtArea picture) {
    const double width = picture.right - picture.left, height = picture.bottom - picture.top;
    if (width > LT_LARGEST_PICTURE || height > LT_LARGEST_PICTURE)
        lt_reader_fail(reader, place, LT_TOO_LARGE, "the map is over %d pixels across; split it", LT_LARGEST_PICTURE);
    if (!lt_reader_is_fine(reader)) return;

    LtMapBody *body = reader->body;
    body->origin = (Vector2){(float)(0 - picture.left), (float)(0 - picture.top)};
    for (size_t i = 0; i < body->layers.count; i++) {
        LtMapLayer *layer = &body->layers.items[i];
        LtLayerBody *layer_body = &body->layer_bodies.items[i];
        layer->offset = moved(layer->offset, body->origin);
        layer_body->parallax_origin = moved(layer_body->parallax_origin, body->origin);
        if (layer->object_count > 0) layer->objects = &body->objects.items[layer_body->first_object];
    }
    for (size_t i = 0; i < body->objects.count; i++) {
        LtMapObject *object = &body->objects.items[i];
        move_object(object, body->object_bodies.items[i].points, body->layers.items[object->layer].offset);
    }

    LtTilemap *map = &body->map;
    map->width_pixels = (int)width;
    map->height_pixels = (int)height;
    map->orientation = body->grid.desc.orientation;
    map->tile_width = body->grid.desc.tile_width;
    map->tile_height = body->grid.desc.tile_height;
    map->layers = body->layers.items;
    map->layer_count = (int)body->layers.count;
    map->objects = body->objects.items;
    map->object_count = (int)body->objects.count;
    map->body = body;
}

/* ---- Once the images have loaded ---- */

static void take_image(LtLoad *load, LtMapImage *image) {
    const void *value = lt_load_dependency(load, image->dependency);
    const Texture2D texture = *(const Texture2D *)value;
    image->loaded =
        image->is_plain ? (LtTileImage){texture, texture.width, .height = texture.height} : *(const LtTileImage *)value;
    LtStore *store = lt_load_store(load);
    const LtSampling sampling = lt_gl_textures_sampling(store, texture.id);
    image->filter = texture.mipmaps > 1 || sampling.smooth ? LT_FILTER_TRILINEAR : sampling.filter;
    image->repeats = sampling.wrap == LT_WRAP_REPEAT && sampling.wrap_down <= LT_WRAP_REPEAT &&
                     lt_upload_size_is_free(lt_gl(store), texture.width, texture.height);
}

/* Tiled leaves out the tiles that the image's edge cuts short. */
static void count_tiles(LtLoad *load, LtTilesetBody *tileset) {
    const LtTileImage *image = &tileset->image->loaded;
    const LtTileCut cut = tileset->cut;
    if (image->width == 0) return;
    if (tileset->columns > 0) {
        tileset->tile_count = tileset->columns * image->rows;
    } else {
        tileset->columns = LT_MAX(image->width - cut.margin + cut.spacing, 0) / (cut.width + cut.spacing);
        tileset->tile_count =
            tileset->columns * (LT_MAX(image->height - cut.margin + cut.spacing, 0) / (cut.height + cut.spacing));
    }
    if (tileset->highest_used < tileset->tile_count) return;
    lt_load_warn(load, "the map uses tile %d of '%s', which has only %d tiles, so that one is not drawn",
                 tileset->highest_used, tileset->image->path, tileset->tile_count);
}

/* A turned tile's corners lie further out than its longer side does, but by less than a quarter. */
static float reach_of(const LtMapBody *body, const LtTilesetBody *tileset, Vector2 size) {
    const float cell = (float)fmax(body->grid.size.x, body->grid.size.y);
    const float scale = tileset->fills_cell ? cell / fmaxf(fminf(size.x, size.y), 1) : 1;
    const float side = tileset->fills_cell ? cell : fmaxf(size.x, size.y);
    return 1.25F * side + scale * fmaxf(fabsf(tileset->offset.x), fabsf(tileset->offset.y));
}

static void widen_reach(LtMapBody *body, const LtTilesetBody *tileset) {
    for (int id = 0; id < (tileset->image ? 1 : tileset->detail_count); id++) {
        LtTileLook look;
        if (lt_tile_look((LtTileRef){tileset, (uint32_t)id}, 0, &look))
            body->reach = fmaxf(body->reach, reach_of(body, tileset, look.size));
    }
}

void lt_take_images(LtLoad *load, LtMapBody *body) {
    for (size_t i = 0; i < body->images.count; i++) take_image(load, body->images.items[i]);
    for (size_t i = 0; i < body->tilesets.count; i++) {
        LtTilesetBody *tileset = body->tilesets.items[i];
        if (tileset->image) count_tiles(load, tileset);
        if (tileset->is_in_cells) widen_reach(body, tileset);
    }
}

void lt_map_body_free(LtMapBody *body) {
    const LtAllocator *allocator = body->arena.allocator;
    for (size_t i = 0; i < body->layer_bodies.count; i++) lt_free(allocator, body->layer_bodies.items[i].runs.items);
    lt_free(allocator, body->layers.items);
    lt_free(allocator, body->layer_bodies.items);
    lt_free(allocator, body->objects.items);
    lt_free(allocator, body->object_bodies.items);
    lt_free(allocator, body->ranges.items);
    lt_free(allocator, (const void *)body->tilesets.items);
    lt_free(allocator, (const void *)body->images.items);
    lt_arena_free(&body->arena);
}
