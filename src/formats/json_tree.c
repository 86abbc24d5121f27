#include "formats/json_tree.h"

#include "base/thread.h"
#include "formats/words.h"

#include <float.h>
#include <math.h>

static const LtNode absent = {.key = "", .text = ""};

bool lt_node_starts_object(LtBytes text) {
    LtCursor cursor = lt_cursor(text);
    lt_skip_spaces(&cursor);
    return lt_peek(&cursor) == '{';
}

const LtNode *lt_node_get(const LtNode *object, const char *key) {
    for (size_t i = 0; object->kind == LT_NODE_OBJECT && i < object->count; i++) {
        if (strcmp(object->items[i].key, key) == 0) return &object->items[i];
    }
    return &absent;
}

const LtNode *lt_node_at(const LtNode *array, size_t position) {
    return position < array->count ? &array->items[position] : &absent;
}

bool lt_node_to_float(const LtNode *node, float *value) {
    if (node->kind != LT_NODE_NUMBER || !(fabs(node->number) <= FLT_MAX)) return node->kind == LT_NODE_ABSENT;
    *value = (float)node->number;
    return true;
}

bool lt_node_to_int(const LtNode *node, int lowest, int highest, int *value) {
    if (node->kind != LT_NODE_NUMBER) return node->kind == LT_NODE_ABSENT;
    if (!(node->number >= lowest && node->number <= highest) || floor(node->number) != node->number) return false;
    *value = (int)node->number;
    return true;
}

#include <cjson/cJSON.h>

enum { MOST_DEPTH = 64 };

/* cJSON writes a global on every parse. */
static LtMutex cjson_lock = LT_MUTEX_INITIALIZER;

static LtStatus fail_at_offset(LtBytes text, size_t offset, const char *cause, LtError *error) {
    int line = 1;
    int column = 1;
    for (size_t i = 0; i < offset && i < text.size; i++) {
        line += text.data[i] == '\n';
        column = text.data[i] == '\n' ? 1 : column + ((text.data[i] & 0xC0) != 0x80);
    }
    return lt_fail_at(error, line, column, "%s", cause);
}

/* cJSON recurses and allocates as it goes, so the limits are checked in a pass before it. */
static LtStatus check_shape(LtBytes text, size_t most_values, LtError *error) {
    ptrdiff_t depth = 0;
    size_t values = 0;
    bool in_string = false;
    for (size_t i = 0; i < text.size; i++) {
        const unsigned char c = text.data[i];
        if (c == '"') in_string = !in_string;
        if (in_string) {
            i += c == '\\';
            continue;
        }
        const bool opens = c == '{' || c == '[';
        depth += opens - (c == '}' || c == ']');
        values += opens || c == ',';
        if (depth > MOST_DEPTH) {
            return lt_fail(error, LT_TOO_LARGE, "the JSON nests deeper than %d levels; export it again", MOST_DEPTH);
        }
    }
    if (values > most_values) {
        return lt_fail(error, LT_TOO_LARGE, "the JSON has over %zu values; split it into several files", most_values);
    }
    if (depth <= 0) return LT_OK;
    return fail_at_offset(text, text.size, "the JSON is cut short, or lacks a closing mark; copy or export it again",
                          error);
}

static LtNodeKind kind_of(const cJSON *item) {
    if (cJSON_IsObject(item)) return LT_NODE_OBJECT;
    if (cJSON_IsArray(item)) return LT_NODE_ARRAY;
    if (cJSON_IsString(item)) return LT_NODE_STRING;
    if (cJSON_IsNumber(item)) return LT_NODE_NUMBER;
    return cJSON_IsBool(item) ? LT_NODE_BOOL : LT_NODE_ABSENT;
}

static bool copy_node(const cJSON *item, LtArena *arena, LtNode *node) {
    *node = (LtNode){
        .kind = kind_of(item),
        .key = item->string ? lt_arena_duplicate_string(arena, item->string) : "",
        .text = item->valuestring ? lt_arena_duplicate_string(arena, item->valuestring) : "",
        .number = cJSON_IsTrue(item) ? 1 : item->valuedouble,
        .count = (size_t)cJSON_GetArraySize(item),
    };
    if (!node->key || !node->text) return false;
    if (node->count == 0) return true;

    LtNode *member = lt_arena_allocate(arena, node->count, sizeof *member);
    if (!member) return false;
    node->items = member;
    for (const cJSON *child = item->child; child; child = child->next) {
        if (!copy_node(child, arena, member++)) return false;
    }
    return true;
}

LtStatus lt_node_parse(LtBytes text, size_t most_values, LtArena *arena, const LtNode **root, LtError *error) {
    *root = &absent;
    LT_TRY(check_shape(text, most_values, error));
    const char *start = (const char *)text.data;
    const char *end = start;
    lt_mutex_lock(&cjson_lock);
    cJSON *parsed = cJSON_ParseWithLengthOpts(start, text.size, &end, false);
    lt_mutex_unlock(&cjson_lock);

    /* cJSON takes what follows the value for granted, as with the tail of a longer file that was overwritten. */
    size_t offset = (size_t)(end - start);
    while (parsed && offset < text.size && text.data[offset] <= ' ') offset++;
    LtStatus status = LT_OK;
    if (!parsed || offset < text.size) {
        status = fail_at_offset(text, offset,
                                "this is not valid JSON, which allows no comments, single quotes or "
                                "trailing commas; correct it, or export it again",
                                error);
    } else {
        LtNode *copy = lt_arena_allocate(arena, 1, sizeof *copy);
        if (copy && copy_node(parsed, arena, copy)) {
            *root = copy;
        } else {
            status = lt_fail_memory(error);
        }
    }
    cJSON_Delete(parsed);
    return status;
}
