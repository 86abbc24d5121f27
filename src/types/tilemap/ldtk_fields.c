/* LDtk's fields, as properties. */
#include "base/text.h"
#include "types/tilemap/ldtk.h"

#include <float.h>
#include <string.h>

/* A field's type, such as "Array<LocalEnum.Item>", taken apart. */
typedef struct FieldType {
    bool is_list;
    LtPropertyKind kind;
    const char *name; /* an enum's */
} FieldType;

static FieldType read_type(LtMapReader *reader, LtNode field) {
    static const char words[] = "Bool Int Float String Multilines Color FilePath EntityRef Point Tile";
    static const LtPropertyKind kinds[] = {LT_PROPERTY_BOOL,   LT_PROPERTY_INT,   LT_PROPERTY_FLOAT, LT_PROPERTY_STRING,
                                           LT_PROPERTY_STRING, LT_PROPERTY_COLOR, LT_PROPERTY_FILE,  LT_PROPERTY_OBJECT,
                                           LT_PROPERTY_POINT,  LT_PROPERTY_TILE};
    const char *written = lt_node_get(field, "__type").text;
    FieldType type = {lt_text_starts_with(written, "Array<"), LT_PROPERTY_STRING, ""};
    const char *inner = type.is_list ? written + strlen("Array<") : written;
    char word[256] = "";
    memcpy(word, inner, LT_MIN(strcspn(inner, ">)"), sizeof word - 1));

    const int known = lt_word_index(words, word);
    const char *mark = strpbrk(word, ".(");
    if (known >= 0) {
        type.kind = kinds[known];
    } else if (mark && strstr(word, "Enum")) {
        type.name = lt_reader_keep(reader, mark + 1);
    } else {
        lt_reader_warn(reader, lt_node_place(field), "the type of field '%.60s' is not supported, so it has no value",
                       written);
        type.kind = LT_PROPERTY_NONE;
    }
    return type;
}

/* LDtk's built-in icons have no file, and so no text. */
static void read_tile(const LtProject *project, LtNode tile, LtProperty *property) {
    LtMapReader *reader = project->reader;
    const LtDefinition *tileset = lt_ldtk_definition(project, "tilesets", lt_member(tile, "tilesetUid"));
    if (tileset) property->text = lt_reader_mention(reader, project->file, lt_node_get(tileset->node, "relPath").text);
    property->area =
        (Rectangle){lt_read_float(reader, lt_member(tile, "x"), 0), lt_read_float(reader, lt_member(tile, "y"), 0),
                    lt_read_float(reader, lt_member(tile, "w"), 0), lt_read_float(reader, lt_member(tile, "h"), 0)};
}

static void read_reference(LtMapReader *reader, LtNode reference, LtProperty *property) {
    property->text = lt_read_text(reader, lt_member(reference, "entityIid"), "");
    LtProperty *level = lt_reader_allocate(reader, 1, sizeof *level);
    if (!level) return;
    *level = (LtProperty){"level", LT_PROPERTY_STRING, "",
                          .text = lt_read_text(reader, lt_member(reference, "levelIid"), "")};
    property->members = (LtProperties){level, .count = 1};
}

static LtProperty read_value(const LtProject *project, FieldType type, LtNode node, LtNode owner, Rectangle cell) {
    LtMapReader *reader = project->reader;
    const LtField value = lt_field_of(node, owner);
    LtProperty property = {"", lt_field_is_given(value) ? type.kind : LT_PROPERTY_NONE, type.name, .text = ""};
    switch (property.kind) {
    case LT_PROPERTY_BOOL: property.number = lt_read_flag(reader, value, false); break;
    case LT_PROPERTY_INT:
    case LT_PROPERTY_FLOAT: property.number = lt_read_number(reader, value, -DBL_MAX, DBL_MAX, 0); break;
    case LT_PROPERTY_STRING: property.text = lt_read_text(reader, value, ""); break;
    case LT_PROPERTY_COLOR: property.color = lt_read_color(reader, value, BLANK); break;
    case LT_PROPERTY_FILE: property.text = lt_reader_mention(reader, project->file, node.text); break;
    case LT_PROPERTY_OBJECT: read_reference(reader, node, &property); break;
    case LT_PROPERTY_TILE: read_tile(project, node, &property); break;
    case LT_PROPERTY_POINT:
        property.area = cell;
        property.area.x += cell.width * lt_read_float(reader, lt_member(node, "cx"), 0);
        property.area.y += cell.height * lt_read_float(reader, lt_member(node, "cy"), 0);
        break;
    default: break;
    }
    return property;
}

static LtProperty read_field(const LtProject *project, LtNode field, Rectangle cell) {
    const FieldType type = read_type(project->reader, field);
    const LtNode value = lt_node_get(field, "__value");
    if (!type.is_list) return read_value(project, type, value, value, cell);

    LtProperty *items = lt_reader_allocate(project->reader, value.count, sizeof *items);
    LtProperty list = {"", LT_PROPERTY_LIST, type.name, "", .members.items = items};
    for (LtMembers each = lt_members(value); items && lt_members_next(&each);)
        items[list.members.count++] = read_value(project, type, each.node, value, cell);
    return list;
}

LtProperties lt_ldtk_fields(const LtProject *project, LtNode owner, Rectangle cell) {
    LtMapReader *reader = project->reader;
    const LtNode fields = lt_node_get(owner, "fieldInstances"), tags = lt_node_get(owner, "__tags");
    const LtNode tile = lt_node_get(owner, "__tile");
    const bool has_tile = tile.kind == LT_NODE_OBJECT;
    LtProperty *items = lt_reader_allocate(reader, fields.count + tags.count + has_tile, sizeof *items);
    LtProperties properties = {.items = items};
    if (!items) return properties;
    for (LtMembers each = lt_members(fields); lt_members_next(&each);) {
        items[properties.count] = read_field(project, each.node, cell);
        items[properties.count++].name = lt_read_text(reader, lt_member(each.node, "__identifier"), "");
    }
    for (LtMembers each = lt_members(tags); lt_members_next(&each);) {
        const char *tag = lt_reader_keep(reader, each.node.text);
        items[properties.count++] = (LtProperty){tag, LT_PROPERTY_BOOL, "", "", .number = 1};
    }
    if (has_tile) {
        items[properties.count] = (LtProperty){"__tile", LT_PROPERTY_TILE, "", .text = ""};
        read_tile(project, tile, &items[properties.count++]);
    }
    return properties;
}
