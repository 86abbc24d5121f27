/* What an LDtk project defines for all its levels. A fault here is in the project's file, whichever is being read. */
#include "types/tilemap/ldtk.h"

#include <limits.h>
#include <stdio.h>

static void **recall(const LtProject *project, const char *kind, LtField uid) {
    char name[64];
    snprintf(name, sizeof name, "%s %d", kind, lt_read_int(project->reader, uid, INT_MIN, INT_MAX, -1));
    return lt_reader_recall(project->reader, 'd', name);
}

void lt_ldtk_index(const LtProject *project) {
    static const char *const kinds[] = {"layers", "tilesets"};
    LtMapReader *reader = project->reader;
    const LtNode definitions = lt_node_get(project->file->document.json.root, "defs");
    for (size_t i = 0; i < LT_COUNT(kinds); i++) {
        for (LtMembers each = lt_members(lt_node_get(definitions, kinds[i])); lt_members_next(&each);) {
            void **known = recall(project, kinds[i], lt_member(each.node, "uid"));
            LtDefinition *definition = lt_arena_allocate(&reader->scratch, 1, sizeof *definition);
            if (!lt_reader_has(reader, definition != NULL) || !known || !definition) return;
            definition->node = each.node;
            *known = definition;
        }
    }
}

LtDefinition *lt_ldtk_definition(const LtProject *project, const char *kind, LtField uid) {
    void **known = lt_field_is_given(uid) ? recall(project, kind, uid) : NULL;
    return known ? *known : NULL;
}

/* ---- Tilesets ---- */

typedef void Annotator(LtMapReader *reader, LtTilesetBody *tileset, int id, LtProperty property);

/* A tile's custom data is its property "data", and each of its enum tags is a property that is true. */
static void visit_annotations(LtMapReader *reader, LtNode definition, LtTilesetBody *tileset, Annotator *annotate) {
    const int last_id = tileset->detail_count - 1;
    for (LtMembers each = lt_members(lt_node_get(definition, "customData")); lt_members_next(&each);) {
        const LtProperty data = {"data", LT_PROPERTY_STRING, "", .text = lt_node_get(each.node, "data").text};
        const int id = lt_require_int(reader, lt_member(each.node, "tileId"), 0, INT_MAX);
        if (id <= last_id) annotate(reader, tileset, id, data);
    }
    for (LtMembers each = lt_members(lt_node_get(definition, "enumTags")); lt_members_next(&each);) {
        const char *name = lt_read_text(reader, lt_member(each.node, "enumValueId"), "");
        const LtNode ids = lt_node_get(each.node, "tileIds");
        for (LtMembers tagged = lt_members(ids); lt_members_next(&tagged);) {
            const int id = lt_require_int(reader, lt_field_of(tagged.node, ids), 0, INT_MAX);
            if (id <= last_id) annotate(reader, tileset, id, (LtProperty){name, LT_PROPERTY_BOOL, "", "", .number = 1});
        }
    }
}

static void count_annotation(LtMapReader *reader, LtTilesetBody *tileset, int id, LtProperty property) {
    (void)property;
    LtTileDetails *details = lt_details_for(reader, tileset, id);
    if (details) details->properties.count++;
}

static void add_annotation(LtMapReader *reader, LtTilesetBody *tileset, int id, LtProperty property) {
    if (!lt_reader_is_fine(reader)) return;
    LtProperties *properties = &tileset->details[id]->properties;
    if (!properties->items) {
        properties->items = lt_reader_allocate(reader, (size_t)properties->count, sizeof property);
        properties->count = 0;
    }
    property.text = lt_reader_keep(reader, property.text);
    if (properties->items) ((LtProperty *)properties->items)[properties->count++] = property;
}

/* LDtk counts the tiles that the image's edge cuts short. */
static int count_tiles(LtMapReader *reader, LtNode definition, const char *count_key, const char *pixels_key,
                       LtTileCut cut) {
    const int pitch = cut.width + cut.spacing;
    const int pixels = lt_read_int(reader, lt_member(definition, pixels_key), 0, LT_LARGEST_TILE, 0);
    const int count = (pixels - 2 * cut.margin + pitch - 1) / pitch;
    const int given = lt_read_int(reader, lt_member(definition, count_key), 0, LT_LARGEST_TILE, count);
    return LT_MAX(given, 1);
}

static void read_tileset(LtProject *project, LtDefinition *definition) {
    LtMapReader *reader = project->reader;
    const LtNode node = definition->node;
    LtTilesetBody *tileset = lt_add_tileset(reader);
    LtTileRange *range = lt_reader_allocate(reader, 1, sizeof *range);
    if (!tileset || !range) return;
    const int side = lt_require_int(reader, lt_member(node, "tileGridSize"), 1, LT_LARGEST_TILE);
    tileset->tileset.name = lt_read_text(reader, lt_member(node, "identifier"), "");
    tileset->cut = (LtTileCut){side, side, lt_read_int(reader, lt_member(node, "padding"), 0, LT_LARGEST_TILE, 0),
                               lt_read_int(reader, lt_member(node, "spacing"), 0, LT_LARGEST_TILE, 0)};
    tileset->image = lt_reader_image(reader, project->file, lt_node_get(node, "relPath").text, tileset->cut, BLANK);
    tileset->columns = count_tiles(reader, node, "__cWid", "pxWid", tileset->cut);
    const int count = tileset->columns * count_tiles(reader, node, "__cHei", "pxHei", tileset->cut);
    if ((uint32_t)count > LT_TILE_NUMBER - project->next_number)
        lt_reader_fail(reader, lt_node_place(node), LT_TOO_LARGE, "the tilesets have too many tiles; use larger tiles");
    if (!lt_reserve_details(reader, lt_node_place(node), tileset, count)) return;
    visit_annotations(reader, node, tileset, count_annotation);
    visit_annotations(reader, node, tileset, add_annotation);

    *range = (LtTileRange){project->next_number, tileset};
    project->next_number += (uint32_t)count;
    if (lt_add_range(reader, lt_node_place(node), range->first_number, tileset)) definition->range = range;
}

const LtTileRange *lt_ldtk_tileset(LtProject *project, LtDefinition *definition) {
    if (definition->range || !*lt_node_get(definition->node, "relPath").text) return definition->range;
    LtMapFile *current = project->reader->file;
    project->reader->file = project->file;
    read_tileset(project, definition);
    project->reader->file = current;
    return definition->range;
}

/* ---- Layers ---- */

LtProperties lt_ldtk_value_names(const LtProject *project, LtDefinition *layer) {
    if (layer->value_names.items) return layer->value_names;
    const LtNode values = lt_node_get(layer->node, "intGridValues");
    LtProperty *names = lt_reader_allocate(project->reader, values.count, sizeof *names);
    layer->value_names.items = names;
    for (LtMembers each = lt_members(values); names && lt_members_next(&each);) {
        const char *name = lt_reader_keep(project->reader, lt_node_get(each.node, "identifier").text);
        const LtProperty property = {name, LT_PROPERTY_INT, "", "", .number = lt_node_get(each.node, "value").number};
        if (*name) names[layer->value_names.count++] = property;
    }
    return layer->value_names;
}
