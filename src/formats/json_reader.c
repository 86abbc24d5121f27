#include "formats/json_reader.h"

#include "base/json_library.h"
#include "base/unicode.h"
#include "formats/json_text.h"
#include "formats/words.h"

#include <float.h>
#include <math.h>

static LtNodeKind kind_of(yyjson_val *value) {
    switch (yyjson_get_type(value)) {
    case YYJSON_TYPE_BOOL: return LT_NODE_BOOL;
    case YYJSON_TYPE_NUM: return LT_NODE_NUMBER;
    case YYJSON_TYPE_STR: return LT_NODE_STRING;
    case YYJSON_TYPE_ARR: return LT_NODE_ARRAY;
    case YYJSON_TYPE_OBJ: return LT_NODE_OBJECT;
    default: return LT_NODE_ABSENT;
    }
}

/* Either may be NULL. */
static LtNode view(yyjson_val *key, yyjson_val *value) {
    return (LtNode){
        .kind = kind_of(value),
        .key = key ? yyjson_get_str(key) : "",
        .text = yyjson_is_str(value) ? yyjson_get_str(value) : "",
        .number = yyjson_is_true(value) ? 1 : yyjson_get_num(value),
        .count = yyjson_is_ctn(value) ? yyjson_get_len(value) : 0,
        .value = value,
    };
}

/* Keys are C strings here, as texts are, so one ends at a zero byte. yyjson_obj_get would compare past it. */
LtNode lt_node_get(LtNode object, const char *key) {
    yyjson_obj_iter members = yyjson_obj_iter_with(object.value);
    for (yyjson_val *found; (found = yyjson_obj_iter_next(&members));) {
        if (strcmp(yyjson_get_str(found), key) == 0) return view(found, yyjson_obj_iter_get_val(found));
    }
    return view(NULL, NULL);
}

LtMembers lt_members(LtNode container) {
    return (LtMembers){.count = container.count,
                       .has_keys = container.kind == LT_NODE_OBJECT,
                       .next = container.count > 0 ? unsafe_yyjson_get_first(container.value) : NULL};
}

/* These are the steps of yyjson's own foreach macros. */
bool lt_members_next(LtMembers *members) {
    if (members->taken == members->count) return false;
    yyjson_val *key = members->has_keys ? members->next : NULL;
    yyjson_val *value = key ? yyjson_obj_iter_get_val(key) : members->next;
    members->node = view(key, value);
    members->position = members->taken++;
    members->next = unsafe_yyjson_get_next(value);
    return true;
}

bool lt_node_index(LtNode container, LtArena *arena, LtNodeIndex *index) {
    *index = (LtNodeIndex){.values = lt_arena_allocate(arena, container.count, sizeof(yyjson_val *))};
    if (!index->values) return false;
    for (LtMembers each = lt_members(container); lt_members_next(&each);)
        index->values[index->count++] = each.node.value;
    return true;
}

LtNode lt_node_at(LtNodeIndex index, size_t position) {
    return view(NULL, position < index.count ? index.values[position] : NULL);
}

bool lt_node_to_float(LtNode node, float *value) {
    if (node.kind != LT_NODE_NUMBER || !(fabs(node.number) <= FLT_MAX)) return node.kind == LT_NODE_ABSENT;
    *value = (float)node.number;
    return true;
}

bool lt_node_to_int(LtNode node, int lowest, int highest, int *value) {
    if (node.kind != LT_NODE_NUMBER) return node.kind == LT_NODE_ABSENT;
    if (!(node.number >= lowest && node.number <= highest) || floor(node.number) != node.number) return false;
    *value = (int)node.number;
    return true;
}

bool lt_json_starts_object(LtBytes text) {
    LtCursor cursor = lt_cursor(text);
    lt_skip_spaces(&cursor);
    return lt_peek(&cursor) == '{';
}

/* Gives a filled error the line and column of that byte. */
static LtStatus place_error(LtBytes text, size_t offset, LtError *error) {
    error->line = error->column = 1;
    lt_utf8_advance((LtBytes){text.data, offset}, &error->line, &error->column);
    return error->status;
}

static LtStatus check_limits(LtBytes text, LtJsonShape shape, size_t most_values, LtError *error) {
    if (shape.depth > LT_JSON_MOST_DEPTH) {
        lt_fail(error, LT_TOO_LARGE, "the JSON nests deeper than %d levels; export it again", LT_JSON_MOST_DEPTH);
        return place_error(text, shape.end, error);
    }
    if (shape.values <= most_values) return LT_OK;
    return lt_fail(error, LT_TOO_LARGE, "the JSON has over %zu values; split it into several files", most_values);
}

static LtStatus explain(LtBytes text, LtJsonShape shape, yyjson_read_err fault, LtError *error) {
    if (fault.code == YYJSON_READ_ERROR_MEMORY_ALLOCATION) return lt_fail_memory(error);
    const size_t offset = lt_json_original_offset(text, fault.pos);
    if (fault.code == YYJSON_READ_ERROR_UNEXPECTED_END || (shape.depth > 0 && offset == text.size)) {
        lt_fail(error, LT_BAD_DATA, "the JSON is cut short, or lacks a closing mark; copy or export it again");
        return place_error(text, text.size, error);
    }
    lt_fail(error, LT_BAD_DATA,
            "this is not valid JSON, which allows no comments, single quotes or trailing commas (%s); correct it, or "
            "export it again",
            fault.msg);
    return place_error(text, offset, error);
}

LtStatus lt_json_read(LtBytes text, size_t most_values, LtArena *arena, LtJsonDocument *document, LtError *error) {
    *document = (LtJsonDocument){.root = view(NULL, NULL)};
    const LtJsonShape shape = lt_json_respell(text, NULL);
    LT_TRY(check_limits(text, shape, most_values, error));
    char *copy = lt_arena_allocate(arena, shape.size + YYJSON_PADDING_SIZE, 1);
    if (!copy) return lt_fail_memory(error);
    lt_json_respell(text, copy);

    /* Exporters leave Latin-1 and raw tabs in names, and numbers such as 1e999 in members that nothing reads. */
    const yyjson_read_flag flags =
        YYJSON_READ_INSITU | YYJSON_READ_ALLOW_INVALID_UNICODE | YYJSON_READ_ALLOW_INF_AND_NAN;
    const yyjson_alc allocator = lt_yyjson_allocator(arena->allocator);
    yyjson_read_err fault;
    document->values = yyjson_read_opts(copy, shape.size, flags, &allocator, &fault);
    if (!document->values) return explain(text, shape, fault, error);
    document->root = view(NULL, yyjson_doc_get_root(document->values));
    return LT_OK;
}

void lt_json_document_free(LtJsonDocument *document) {
    yyjson_doc_free(document->values);
    *document = (LtJsonDocument){.root = view(NULL, NULL)};
}
