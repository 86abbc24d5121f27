/* What Tiled's maps, tilesets and templates all have. */
#include "base/text.h"
#include "types/loading.h"
#include "types/tilemap/tiled.h"
#include "types/tilemap/tiles.h"

#include <float.h>

const LtElement *lt_tiled_root(LtMapReader *reader, const char *root_name) {
    LtDocument *document = &reader->file->document;
    LtError error;
    if (!document->root && lt_document_from_tiled_json(document, &error) != LT_OK)
        reader->status =
            lt_pass_on(reader->load, reader->file->outer ? reader->file->path : NULL, error.status, &error);
    if (!lt_reader_is_fine(reader) || !document->root) return NULL;
    const LtElement *root = document->root;
    if (lt_text_equal(root->name, root_name)) return root;
    if (lt_word_index("map tileset template world", root->name) >= 0) {
        lt_reader_fail(reader, root->place, LT_BAD_DATA, "this is a Tiled %s, not a %s; check the name", root->name,
                       root_name);
    }
    lt_reader_fail(reader, root->place, LT_BAD_DATA, "this is not a %s from Tiled%s; check the name", root_name,
                   reader->file->outer ? "" : " or a project from LDtk");
    return NULL;
}

const LtElement *lt_tiled_open(LtMapReader *reader, const char *path, const char *root_name, LtMapFile *file) {
    return lt_reader_open(reader, path, file) ? lt_tiled_root(reader, root_name) : NULL;
}

const char *lt_tiled_class(LtMapReader *reader, const LtElement *element, const char *fallback) {
    return lt_read_text(reader, lt_attribute(element, "type"),
                        lt_read_text(reader, lt_attribute(element, "class"), fallback));
}

const char *lt_tiled_image_source(LtMapReader *reader, const LtElement *image) {
    const char *source = lt_attribute(image, "source").value.text;
    if (lt_element_child(image, "data") || lt_text_starts_with(source, "data:")) {
        lt_reader_warn(reader, image->place, "an embedded image is not supported, so it is not drawn; use a file");
        return NULL;
    }
    return *source ? source : NULL;
}

static LtProperties read_list(LtMapReader *reader, const LtElement *list, const char *item_name);

static LtProperty read_property(LtMapReader *reader, const LtElement *element) {
    static const LtPropertyKind kinds[] = {LT_PROPERTY_STRING, LT_PROPERTY_BOOL,  LT_PROPERTY_INT,
                                           LT_PROPERTY_FLOAT,  LT_PROPERTY_COLOR, LT_PROPERTY_FILE,
                                           LT_PROPERTY_OBJECT, LT_PROPERTY_CLASS, LT_PROPERTY_LIST};
    const char *const types = "string bool int float color file object class list";
    LtProperty property = {
        .name = lt_read_text(reader, lt_attribute(element, "name"), ""),
        .kind = kinds[lt_read_choice(reader, lt_attribute(element, "type"), types)],
        .type_name = lt_read_text(reader, lt_attribute(element, "propertytype"), ""),
        .text = "",
    };
    const LtField value = lt_attribute(element, "value");
    switch (property.kind) {
    case LT_PROPERTY_BOOL: property.number = lt_read_flag(reader, value, false); break;
    case LT_PROPERTY_INT:
    case LT_PROPERTY_FLOAT:
    case LT_PROPERTY_OBJECT: property.number = lt_read_number(reader, value, -DBL_MAX, DBL_MAX, 0); break;
    case LT_PROPERTY_COLOR: property.color = lt_read_color(reader, value, BLANK); break;
    case LT_PROPERTY_FILE: property.text = lt_reader_mention(reader, reader->file, value.value.text); break;
    case LT_PROPERTY_CLASS: property.members = lt_tiled_properties(reader, element); break;
    case LT_PROPERTY_LIST: property.members = read_list(reader, element, "item"); break;
    default: property.text = lt_reader_keep(reader, lt_field_is_given(value) ? value.value.text : element->text);
    }
    return property;
}

static LtProperties read_list(LtMapReader *reader, const LtElement *list, const char *item_name) {
    const size_t count = lt_element_count(list, item_name);
    LtProperty *items = count > 0 ? lt_reader_allocate(reader, count, sizeof *items) : NULL;
    LtProperties properties = {.items = items};
    for (const LtElement *item = lt_element_child(list, item_name); items && item; item = lt_element_next(item))
        items[properties.count++] = read_property(reader, item);
    return properties;
}

LtProperties lt_tiled_properties(LtMapReader *reader, const LtElement *owner) {
    return read_list(reader, lt_element_child(owner, "properties"), "property");
}

/* How many tiles an image has is known only when it has loaded. */
void lt_tiled_use_tile(LtMapReader *reader, const char *place, const LtTileRange *range, uint32_t cell) {
    if (range) {
        LtTilesetBody *tileset = range->tileset;
        const int id = lt_tile_id(lt_tile_in_range(range, cell));
        tileset->highest_used = LT_MAX(tileset->highest_used, id);
        if (tileset->image) return;
        const LtTileDetails *details = lt_tile_details(tileset, id);
        if (details && details->image) return;
    }
    lt_reader_warn(reader, place, "no tileset has the tile %u, so it is not drawn", (unsigned)(cell & LT_TILE_NUMBER));
}
