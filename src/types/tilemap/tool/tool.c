#include "types/tool.h"
#include "types/tilemap/tool/image_tool.h"

#include "base/hash.h"
#include "types/gl/tool/frame_tool.h"
#include "types/tilemap/map.h"

#include <stdio.h>

static void write_box(LtJson *json, const char *key, Rectangle box) {
    const float numbers[] = {box.x, box.y, box.width, box.height};
    lt_json_begin_array(json, key);
    for (size_t i = 0; i < LT_COUNT(numbers); i++) lt_json_number(json, NULL, numbers[i]);
    lt_json_end(json);
}

static void write_color(LtJson *json, const char *key, Color color) {
    char text[16];
    snprintf(text, sizeof text, "#%02x%02x%02x%02x", color.a, color.r, color.g, color.b);
    lt_json_string(json, key, text);
}

static void write_if_given(LtJson *json, const char *key, const char *text) {
    if (*text) lt_json_string(json, key, text);
}

static void write_members(LtJson *json, const char *key, LtProperties properties, bool is_list);

static void write_value(LtJson *json, const char *key, const LtProperty *property) {
    switch (property->kind) {
    case LT_PROPERTY_NONE: break;
    case LT_PROPERTY_BOOL: lt_json_bool(json, key, property->number != 0); break;
    case LT_PROPERTY_COLOR: write_color(json, key, property->color); break;
    case LT_PROPERTY_POINT: write_box(json, key, property->area); break;
    case LT_PROPERTY_CLASS:
    case LT_PROPERTY_LIST: write_members(json, key, property->members, property->kind == LT_PROPERTY_LIST); break;
    case LT_PROPERTY_INT:
    case LT_PROPERTY_FLOAT: lt_json_number(json, key, property->number); break;
    default:
        if (property->kind == LT_PROPERTY_OBJECT && !*property->text) {
            lt_json_number(json, key, property->number);
        } else {
            lt_json_string(json, key, property->text);
        }
    }
}

/* Only its own, and not those that it inherits. */
static void write_members(LtJson *json, const char *key, LtProperties properties, bool is_list) {
    if (json->depth == LT_JSON_MOST_OPEN - 1) {
        lt_json_string(json, key, "...");
        return;
    }
    if (is_list) {
        lt_json_begin_array(json, key);
    } else {
        lt_json_begin_object(json, key);
    }
    for (int i = 0; i < properties.count; i++)
        write_value(json, is_list ? NULL : properties.items[i].name, &properties.items[i]);
    lt_json_end(json);
}

static void write_properties(LtJson *json, LtProperties properties) {
    if (properties.count > 0) write_members(json, "properties", properties, false);
}

static void write_object(LtJson *json, const LtMapObject *object) {
    static const char *const shapes[] = {"",        "rectangle", "ellipse", "capsule", "point",
                                         "polygon", "polyline",  "text",    "tile"};
    lt_json_begin_object(json, NULL);
    write_if_given(json, "name", object->name);
    write_if_given(json, "class", object->class_name);
    write_if_given(json, "iid", object->iid);
    if (object->id != 0) lt_json_integer(json, "id", object->id);
    lt_json_string(json, "shape", shapes[object->shape]);
    lt_pair_describe(json, "position", object->position);
    write_box(json, "bounds", object->bounds);
    if (object->rotation != 0) lt_json_number(json, "rotation", object->rotation);
    if (object->text) lt_json_string(json, "text", object->text->text);
    write_properties(json, object->properties);
    lt_json_end(json);
}

/* The checksum tells whether two files hold the same tiles, however they are encoded. */
static void write_tiles(LtJson *json, const LtLayerBody *body) {
    int64_t count = 0;
    uint64_t hash = 0;
    for (size_t i = 0; i < body->runs.count; i++) {
        const LtRun *run = &body->runs.items[i];
        for (int step = run->start.step; step < run->start.step + run->count; step++) {
            const uint32_t cell = lt_run_cell(run, step);
            if (cell == 0) continue;
            hash = lt_hash_mix(lt_hash_mix(hash, (uint64_t)(uint32_t)run->start.line << 32 | (uint32_t)step), cell);
            count++;
        }
    }
    char checksum[16];
    snprintf(checksum, sizeof checksum, "%08lx", (unsigned long)(uint32_t)hash);
    lt_json_integer(json, "tiles", body->draws_runs ? count : (int64_t)body->piece_count);
    lt_json_string(json, "checksum", checksum);
}

static void write_layer(LtJson *json, const LtMapLayer *layer, const LtLayerBody *body) {
    static const char *const kinds[] = {"tiles", "int_grid", "objects", "image", "group"};
    lt_json_begin_object(json, NULL);
    lt_json_string(json, "name", layer->name);
    lt_json_string(json, "kind", kinds[layer->kind]);
    write_if_given(json, "class", layer->class_name);
    if (layer->parent >= 0) lt_json_integer(json, "parent", layer->parent);
    lt_json_bool(json, "visible", layer->visible);
    lt_json_number(json, "opacity", layer->opacity);
    write_color(json, "tint", layer->tint);
    lt_pair_describe(json, "offset", layer->offset);
    lt_pair_describe(json, "parallax", layer->parallax);
    write_properties(json, layer->properties);
    if (layer->kind == LT_LAYER_TILES || layer->kind == LT_LAYER_INT_GRID) {
        lt_json_integer(json, "columns", layer->columns);
        lt_json_integer(json, "rows", layer->rows);
        write_tiles(json, body);
    }
    if (body->backdrop.image) lt_json_string(json, "image", body->backdrop.image->path);
    if (layer->kind == LT_LAYER_OBJECTS) {
        lt_json_begin_array(json, "objects");
        for (int i = 0; i < layer->object_count; i++) write_object(json, &layer->objects[i]);
        lt_json_end(json);
    }
    lt_json_end(json);
}

static void write_levels(LtJson *json, const LtTilemap *map) {
    lt_json_string(json, "level", map->levels[map->level].name);
    lt_json_begin_array(json, "levels");
    for (int i = 0; i < map->level_count; i++) lt_json_string(json, NULL, map->levels[i].name);
    lt_json_end(json);
}

static LtStatus describe(LtLoad *load, LtJson *json) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    LtMapBody *body = lt_load_value(load);
    const LtTilemap *map = &body->map;
    if (body->missing_file)
        lt_load_warn(load, "a property names '%s', which is not among the assets", body->missing_file);
    body->missing_file = NULL; /* `show` describes a map twice */
    lt_json_string(json, "orientation", orientations[map->orientation]);
    lt_json_integer(json, "width_pixels", map->width_pixels);
    lt_json_integer(json, "height_pixels", map->height_pixels);
    lt_json_integer(json, "tile_width", map->tile_width);
    lt_json_integer(json, "tile_height", map->tile_height);
    write_if_given(json, "class", map->class_name);
    write_color(json, "background", map->background);
    write_properties(json, map->properties);
    if (map->level_count > 0) write_levels(json, map);
    lt_json_begin_array(json, "images");
    for (size_t i = 0; i < body->images.count; i++) lt_json_string(json, NULL, body->images.items[i]->path);
    lt_json_end(json);
    lt_json_begin_array(json, "layers");
    for (int i = 0; i < map->layer_count; i++) write_layer(json, &map->layers[i], &body->layer_bodies.items[i]);
    lt_json_end(json);
    return LT_OK;
}

const LtTypeTool lt_tilemap_tool = {
    .type = &lt_tilemap_type, .describe = describe, .uses_other_files = true, .helper = &lt_tile_image_tool};
