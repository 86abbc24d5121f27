/* Tiled's JSON, given the shape of its XML. Most members are attributes of the same name; this file has the rest. */
#include "base/text.h"
#include "types/tilemap/parse/document.h"

#include <math.h>

/* After an error, nothing more is added. */
typedef struct Shaper {
    LtDocument *document;
    LtError *error;
} Shaper;

enum { SPARE_ATTRIBUTES = 4 };

/* An earlier attribute of the same key wins. */
static void set(LtElement *element, const char *key, LtNode value) {
    if (!element || value.kind == LT_NODE_ABSENT) return;
    element->attributes[element->attribute_count++] = (LtAttribute){key, value.kind, value.text, value.number};
}

static void set_text(LtElement *element, const char *key, const char *text) {
    set(element, key, (LtNode){.kind = LT_NODE_STRING, .text = text});
}

static LtElement *add_bare(const Shaper *shaper, LtElement *parent, const char *name, LtNode node, size_t room) {
    if (shaper->error->status != LT_OK) return NULL;
    LtElement *element = lt_document_add(shaper->document, parent, name, room + SPARE_ATTRIBUTES, shaper->error);
    if (element && lt_node_place(node)) element->place = lt_node_place(node);
    return element;
}

static bool expect(const Shaper *shaper, const LtElement *parent, const char *name, LtNode node, LtNodeKind kind) {
    if (shaper->error->status != LT_OK) return false;
    if (node.kind == kind) return true;
    lt_fail(shaper->error, LT_BAD_DATA, "'%s' must be %s; export the file again", name,
            kind == LT_NODE_ARRAY ? "an array" : "an object");
    lt_document_locate(shaper->document, *node.key || !parent ? lt_node_place(node) : parent->place, shaper->error);
    return false;
}

/* With the object's members as its attributes. */
static LtElement *add(const Shaper *shaper, LtElement *parent, const char *name, LtNode object) {
    if (!expect(shaper, parent, name, object, LT_NODE_OBJECT)) return NULL;
    LtElement *element = add_bare(shaper, parent, name, object, object.count);
    for (LtMembers each = lt_members(object); lt_members_next(&each);) set(element, each.node.key, each.node);
    return element;
}

static void hold(const Shaper *shaper, LtElement *element, LtNode content) {
    if (!element) return;
    element->text = content.text;
    if (content.kind != LT_NODE_ARRAY) return;
    LtNode *list = lt_arena_allocate(&shaper->document->arena, 1, sizeof *list);
    if (list) *list = content;
    if (!list) lt_fail_memory(shaper->error);
    element->list = list;
}

/* ---- Properties ---- */

static void add_typed_value(const Shaper *shaper, LtElement *parent, const char *name, LtNode object);

/* A class's members are saved without their types. */
static const char *type_of(LtNode value) {
    switch (value.kind) {
    case LT_NODE_BOOL: return "bool";
    case LT_NODE_NUMBER: return floor(value.number) == value.number ? "int" : "float";
    case LT_NODE_ARRAY: return "list";
    case LT_NODE_OBJECT: return "class";
    default: return "string";
    }
}

static void add_members(const Shaper *shaper, LtElement *parent, LtNode members, LtNode types);

static void add_content(const Shaper *shaper, LtElement *property, LtNode value) {
    set_text(property, "type", type_of(value));
    if (value.kind == LT_NODE_OBJECT) add_members(shaper, property, value, (LtNode){0});
    for (LtMembers each = lt_members(value); value.kind == LT_NODE_ARRAY && lt_members_next(&each);)
        add_typed_value(shaper, property, "item", each.node);
}

/* Before Tiled 1.2, all properties were such an object, and a second one had their types in the same order. */
static void add_members(const Shaper *shaper, LtElement *parent, LtNode members, LtNode types) {
    LtElement *properties = add_bare(shaper, parent, "properties", members, 0);
    LtMembers type = lt_members(types);
    for (LtMembers each = lt_members(members); lt_members_next(&each);) {
        LtElement *property = add_bare(shaper, properties, "property", each.node, 0);
        set_text(property, "name", each.node.key);
        set(property, "value", each.node);
        if (lt_members_next(&type) && lt_text_equal(type.node.key, each.node.key)) set(property, "type", type.node);
        add_content(shaper, property, each.node);
    }
}

static void add_typed_value(const Shaper *shaper, LtElement *parent, const char *name, LtNode object) {
    add_content(shaper, add(shaper, parent, name, object), lt_node_get(object, "value"));
}

static void add_properties(const Shaper *shaper, LtElement *parent, LtNode owner) {
    const LtNode list = lt_node_get(owner, "properties");
    if (list.kind == LT_NODE_OBJECT) {
        add_members(shaper, parent, list, lt_node_get(owner, "propertytypes"));
    } else if (list.kind != LT_NODE_ABSENT && expect(shaper, parent, "properties", list, LT_NODE_ARRAY)) {
        LtElement *properties = add_bare(shaper, parent, "properties", list, 0);
        for (LtMembers each = lt_members(list); lt_members_next(&each);)
            add_typed_value(shaper, properties, "property", each.node);
    }
}

/* ---- The rest ---- */

static LtElement *add_tree(const Shaper *shaper, LtElement *parent, const char *name, LtNode object);

static void add_image(const Shaper *shaper, LtElement *parent, LtNode owner) {
    const LtNode source = lt_node_get(owner, "image");
    if (!*source.text) return;
    LtElement *image = add_bare(shaper, parent, "image", source, 0);
    set(image, "source", source);
    set(image, "trans", lt_node_get(owner, "transparentcolor"));
    set(image, "width", lt_node_get(owner, "imagewidth"));
    set(image, "height", lt_node_get(owner, "imageheight"));
}

static void add_data(const Shaper *shaper, LtElement *parent, LtNode layer) {
    const LtNode cells = lt_node_get(layer, "data"), chunks = lt_node_get(layer, "chunks");
    if (cells.kind == LT_NODE_ABSENT && chunks.kind == LT_NODE_ABSENT) return;
    LtElement *data = add_bare(shaper, parent, "data", cells.kind != LT_NODE_ABSENT ? cells : chunks, 0);
    set(data, "encoding", lt_node_get(layer, "encoding"));
    set(data, "compression", lt_node_get(layer, "compression"));
    hold(shaper, data, cells);
    for (LtMembers each = lt_members(chunks); lt_members_next(&each);)
        hold(shaper, add(shaper, data, "chunk", each.node), lt_node_get(each.node, "data"));
}

/* With a NULL name, each is a layer and is named after its type. */
static void add_each(const Shaper *shaper, LtElement *parent, const char *name, LtNode list) {
    if (!expect(shaper, parent, list.key, list, LT_NODE_ARRAY)) return;
    for (LtMembers each = lt_members(list); lt_members_next(&each);) {
        const char *type = lt_node_get(each.node, "type").text;
        add_tree(shaper, parent, name ? name : lt_text_equal(type, "tilelayer") ? "layer" : type, each.node);
    }
}

/* Before Tiled 1.2, tiles and their properties were two objects whose keys were the tiles' ids. */
static void add_old_tiles(const Shaper *shaper, LtElement *tileset, LtNode tiles, LtNode types) {
    LtMembers type = lt_members(types);
    for (LtMembers each = lt_members(tiles); lt_members_next(&each);) {
        if (lt_text_equal(tiles.key, "tiles")) {
            set_text(add_tree(shaper, tileset, "tile", each.node), "id", each.node.key);
        } else if (expect(shaper, tileset, tiles.key, each.node, LT_NODE_OBJECT)) {
            LtElement *tile = add_bare(shaper, tileset, "tile", each.node, 0);
            set_text(tile, "id", each.node.key);
            add_members(shaper, tile, each.node, lt_members_next(&type) ? type.node : (LtNode){0});
        }
    }
}

static void add_member(const Shaper *shaper, LtElement *element, LtNode member, LtNode old_tile_types) {
    static const char *const singulars[] = {NULL, "tileset", "object", "tile"};
    const char *key = member.key;
    const int plural = lt_word_index("layers tilesets objects tiles", key);
    if (member.kind == LT_NODE_OBJECT && lt_word_index("tiles tileproperties", key) >= 0) {
        add_old_tiles(shaper, element, member, old_tile_types);
    } else if (plural >= 0) {
        add_each(shaper, element, singulars[plural], member);
    } else if (lt_word_index("objectgroup tileoffset tileset object", key) >= 0) {
        add_tree(shaper, element, key, member);
    } else if (lt_text_equal(key, "animation")) {
        add_each(shaper, add_bare(shaper, element, key, member, 0), "frame", member);
    } else if (lt_word_index("ellipse capsule point", key) >= 0 && member.number != 0) {
        add_bare(shaper, element, key, member, 0);
    } else if (lt_word_index("polygon polyline", key) >= 0 && expect(shaper, element, key, member, LT_NODE_ARRAY)) {
        hold(shaper, add_bare(shaper, element, key, member, 0), member);
    } else if (lt_text_equal(key, "text")) {
        hold(shaper, add(shaper, element, key, member), lt_node_get(member, "text"));
    }
}

static LtElement *add_tree(const Shaper *shaper, LtElement *parent, const char *name, LtNode object) {
    LtElement *element = add(shaper, parent, name, object);
    if (!element) return NULL;
    add_properties(shaper, element, object);
    add_image(shaper, element, object);
    add_data(shaper, element, object);
    const LtNode old_tile_types = lt_node_get(object, "tilepropertytypes");
    for (LtMembers each = lt_members(object); lt_members_next(&each);) {
        if (each.node.kind != LT_NODE_ABSENT) add_member(shaper, element, each.node, old_tile_types);
    }
    return element;
}

/* Old files do not say what they are. */
static const char *kind_of_file(LtNode root) {
    if (lt_node_get(root, "layers").kind != LT_NODE_ABSENT) return "map";
    if (lt_node_get(root, "object").kind != LT_NODE_ABSENT) return "template";
    if (*lt_node_get(root, "type").text) return lt_node_get(root, "type").text;
    return lt_node_get(root, "tilewidth").kind != LT_NODE_ABSENT ? "tileset" : "";
}

LtStatus lt_document_from_tiled_json(LtDocument *document, LtError *error) {
    error->status = LT_OK;
    add_tree(&(Shaper){document, error}, NULL, kind_of_file(document->json.root), document->json.root);
    return error->status;
}
