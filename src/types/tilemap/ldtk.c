/* One level of an LDtk project, and its place among the others. */
#include "types/tilemap/ldtk.h"

#include "base/text.h"
#include "types/tilemap/parse/levels.h"

#include <limits.h>
#include <stdio.h>

static bool is_called(LtNode node, const char *wanted) {
    return !wanted || lt_text_equal(lt_node_get(node, "identifier").text, wanted) ||
           lt_text_equal(lt_node_get(node, "iid").text, wanted);
}

/* Stops at the level that the options name, and gives its number. Fails if there is none. */
static int find_level(LtMapReader *reader, LtLevels *each) {
    const char *level = lt_load_option(reader->load, "level"), *world = lt_load_option(reader->load, "world");
    LtNearest nearest = {.wanted = level ? level : ""};
    const char *first = NULL;
    for (int number = 0; lt_levels_next(each); number++) {
        if (!is_called(each->world, world)) continue;
        if (is_called(each->level, level)) return number;
        lt_nearest_offer(&nearest, each->name);
        if (!first) first = each->name;
    }
    if (first) {
        reader->status = lt_load_fail(reader->load, LT_BAD_NAME, "there is no level '%s'; did you mean '%s'?",
                                      nearest.wanted, nearest.best ? nearest.best : first);
    } else if (world) {
        reader->status = lt_load_fail(reader->load, LT_BAD_NAME, "no level is in a world '%s'; check the name", world);
    } else {
        lt_reader_fail(reader, NULL, LT_BAD_DATA, "the project has no levels; save it again in LDtk");
    }
    return -1;
}

/* ---- The list of levels ---- */

static Vector2 read_size(LtMapReader *reader, LtNode level) {
    return (Vector2){(float)lt_require_int(reader, lt_member(level, "pxWid"), 0, LT_LARGEST_PICTURE),
                     (float)lt_require_int(reader, lt_member(level, "pxHei"), 0, LT_LARGEST_PICTURE)};
}

/* In a linear layout the levels have no positions of their own, so each follows the one before. */
static Rectangle read_bounds(LtMapReader *reader, const LtLevels *each, Rectangle before) {
    const Vector2 size = read_size(reader, each->level);
    const char *layout = lt_node_get(each->world, "worldLayout").text;
    if (each->levels.position == 0) before = (Rectangle){0};
    if (lt_text_equal(layout, "LinearHorizontal")) return (Rectangle){before.x + before.width, 0, size.x, size.y};
    if (lt_text_equal(layout, "LinearVertical")) return (Rectangle){0, before.y + before.height, size.x, size.y};
    return (Rectangle){lt_read_float(reader, lt_member(each->level, "worldX"), 0),
                       lt_read_float(reader, lt_member(each->level, "worldY"), 0), size.x, size.y};
}

static const char *asset_name_of(LtMapReader *reader, const LtLevels *each) {
    LtLevelName level;
    char name[LT_NAME_SIZE + LT_LEVEL_TEXT_SIZE];
    if (!lt_level_name(each, &level)) return "";
    snprintf(name, sizeof name, "%s?%s", lt_load_path(reader->load), level.options);
    return lt_reader_keep(reader, name);
}

static void list_levels(LtMapReader *reader, LtNode root) {
    LtTilemap *map = &reader->body->map;
    size_t count = 0;
    for (LtLevels each = lt_levels(root); lt_levels_next(&each);) count++;
    LtMapLevel *levels = lt_reader_allocate(reader, count, sizeof *levels);
    Rectangle before = {0};
    map->levels = levels;
    for (LtLevels each = lt_levels(root); levels && lt_levels_next(&each);) {
        LtMapLevel *level = &levels[map->level_count++];
        *level = (LtMapLevel){
            .name = lt_reader_keep(reader, each.name),
            .iid = lt_read_text(reader, lt_member(each.level, "iid"), ""),
            .asset_name = asset_name_of(reader, &each),
            .bounds = read_bounds(reader, &each, before),
            .depth = lt_read_int(reader, lt_member(each.level, "worldDepth"), INT_MIN, INT_MAX, 0),
            .direction = "",
        };
        before = level->bounds;
        void **known = lt_reader_recall(reader, 'l', level->iid);
        if (known) *known = level;
    }
}

static void mark_neighbours(LtMapReader *reader, LtNode level) {
    for (LtMembers each = lt_members(lt_node_get(level, "__neighbours")); lt_members_next(&each);) {
        const char *iid = lt_node_get(each.node, "levelIid").text;
        void **known = *iid ? lt_reader_recall(reader, 'l', iid) : NULL;
        LtMapLevel *neighbour = known ? *known : NULL;
        if (neighbour) neighbour->direction = lt_read_text(reader, lt_member(each.node, "dir"), "");
    }
}

/* ---- The level ---- */

static void add_background(const LtProject *project, LtNode level) {
    LtMapReader *reader = project->reader;
    const char *written = lt_node_get(level, "bgRelPath").text;
    if (!*written) return;
    LtLayerDraft draft = lt_layer_draft(reader, LT_LAYER_IMAGE);
    LtBackdrop *backdrop = &draft.body.backdrop;
    const LtNode at = lt_node_get(level, "__bgPos");
    draft.layer.name = "__background";
    *backdrop = (LtBackdrop){.scale = {1, 1}, .stays_in_picture = true};
    if (lt_text_equal(lt_node_get(level, "bgPos").text, "Repeat")) {
        backdrop->repeats_across = backdrop->repeats_down = true;
        backdrop->pivot = (Vector2){lt_read_float(reader, lt_member(level, "bgPivotX"), 0),
                                    lt_read_float(reader, lt_member(level, "bgPivotY"), 0)};
        const Vector2 size = read_size(reader, level);
        backdrop->position = (Vector2){backdrop->pivot.x * size.x, backdrop->pivot.y * size.y};
    } else {
        backdrop->part = (Rectangle){
            lt_read_float(reader, lt_item(at, "cropRect", 0), 0), lt_read_float(reader, lt_item(at, "cropRect", 1), 0),
            lt_read_float(reader, lt_item(at, "cropRect", 2), 0), lt_read_float(reader, lt_item(at, "cropRect", 3), 0)};
        backdrop->position = (Vector2){lt_read_float(reader, lt_item(at, "topLeftPx", 0), 0),
                                       lt_read_float(reader, lt_item(at, "topLeftPx", 1), 0)};
        backdrop->scale = (Vector2){lt_read_float(reader, lt_item(at, "scale", 0), 1),
                                    lt_read_float(reader, lt_item(at, "scale", 1), 1)};
    }
    backdrop->image = lt_reader_backdrop(reader, project->file, written, BLANK);
    lt_add_layer(reader, &draft);
}

static void read_level(LtProject *project, LtNode level) {
    LtMapReader *reader = project->reader;
    LtMapBody *body = reader->body;
    const LtNode list = lt_node_get(level, "layerInstances");
    if (list.kind != LT_NODE_ARRAY) {
        lt_reader_fail(reader, lt_member(level, "layerInstances").place, LT_BAD_DATA,
                       "the level has no 'layerInstances'; save it again in LDtk");
    }
    const Vector2 size = read_size(reader, level);
    const float side = (float)body->grid.size.x;
    body->map.background = lt_read_color(reader, lt_member(level, "__bgColor"), BLANK);
    body->map.properties = lt_ldtk_fields(project, level, (Rectangle){0, 0, side, side});
    mark_neighbours(reader, level);
    add_background(project, level);

    LtNodeIndex layers = {0}; /* from the top down */
    lt_reader_has(reader, lt_node_index(list, &reader->scratch, &layers));
    for (size_t i = layers.count; lt_reader_is_fine(reader) && i-- > 0;)
        lt_ldtk_layer(project, lt_node_at(layers, i), size);
    lt_set_picture(reader, lt_node_place(level), (LtArea){0, 0, size.x, size.y});
}

static void read_level_file(LtProject *project, LtField written) {
    LtMapReader *reader = project->reader;
    char path[LT_NAME_SIZE];
    if (!lt_reader_find(reader, written.place, written.value.text, "level", path)) return;
    LtMapFile file;
    if (lt_reader_open(reader, path, &file) && file.document.root)
        lt_reader_fail(reader, NULL, LT_BAD_DATA, "this is XML, not a level from LDtk; save the project again");
    if (lt_reader_is_fine(reader)) read_level(project, file.document.json.root);
    lt_reader_close(reader, &file);
}

void lt_read_ldtk(LtMapReader *reader) {
    const LtNode root = reader->file->document.json.root;
    LtProject project = {reader, reader->file, .next_number = 1};
    LtLevels found = lt_levels(root);
    reader->body->map.level = find_level(reader, &found);
    if (!lt_reader_is_fine(reader)) return;

    const int side = lt_read_int(reader, lt_member(root, "defaultGridSize"), 1, LT_LARGEST_TILE, 16);
    reader->body->grid = lt_grid_make((LtGridDesc){LT_MAP_ORTHOGONAL, side, .tile_height = side});
    list_levels(reader, root);
    lt_ldtk_index(&project);
    const LtField own_file = lt_member(found.level, "externalRelPath");
    if (*own_file.value.text) {
        read_level_file(&project, own_file);
    } else {
        read_level(&project, found.level);
    }
}
