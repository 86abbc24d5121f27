/* TOML's structure: keys, tables and arrays. */
#include "formats/toml.h"

#include "base/hash.h"
#include "base/table.h"
#include "formats/toml_token.h"

#include <limits.h>

/* How a value came to be, which decides who may add to it. */
typedef enum Origin {
    WRITTEN_WHOLE, /* after an equals sign: nobody */
    IMPLIED,       /* `a` by [a.b]: anyone */
    DOTTED,        /* `a` by a.b = 1: more dotted keys, and headers below it */
    HEADED         /* `a` by [a] or [[a]]: headers below it */
} Origin;

typedef struct Node {
    LtTomlValue value;
    LtTableEntry entry;
    const struct Node *parent;
    struct Node *last;
    Origin origin;
    int depth;
} Node;

typedef struct Parser {
    LtTomlReader reader;
    LtArena *arena;
    LtTable members; /* of all tables, by table and key */
    size_t node_count;
} Parser;

static LtStatus read_value(Parser *parser, Node *node);

static LtStatus fail_limit(Parser *parser, const char *what, int limit) {
    const LtTomlPlace at = lt_toml_place(&parser->reader);
    lt_fail_at(parser->reader.error, at.line, at.column, "there are more than %d %s", limit, what);
    return parser->reader.error->status = LT_TOO_LARGE;
}

/* A new last member: an empty table, until it is read. NULL on failure. */
static Node *append(Parser *parser, Node *parent, Origin origin, LtTomlPlace place) {
    if (parent->depth == LT_TOML_MOST_DEPTH) {
        fail_limit(parser, "levels of nesting", LT_TOML_MOST_DEPTH);
        return NULL;
    }
    if (++parser->node_count > LT_TOML_MOST_VALUES) {
        fail_limit(parser, "values", LT_TOML_MOST_VALUES);
        return NULL;
    }
    Node *node = lt_arena_allocate(parser->arena, 1, sizeof *node);
    if (!node) {
        lt_fail_memory(parser->reader.error);
        return NULL;
    }
    *node = (Node){.value = {.kind = LT_TOML_TABLE, .place = place, .key_place = place, .text = ""},
                   .parent = parent,
                   .origin = origin,
                   .depth = parent->depth + 1};
    *(parent->last ? &parent->last->value.next : &parent->value.first) = &node->value;
    parent->last = node;
    parent->value.count++;
    return node;
}

static bool has_key(const LtTomlValue *value, const char *key, size_t size) {
    return value->key_size == size && memcmp(value->key, key, size) == 0;
}

/* One part of a key, as a member of its table. */
typedef struct Member {
    Node *node;
    bool is_new;
    LtTomlPlace place;
} Member;

/* Reads one part of a key and finds that member, or adds it as an implied table. False on failure. */
static bool read_member(Parser *parser, Node *table, Member *member) {
    LtTomlReader *reader = &parser->reader;
    lt_toml_skip_spaces(reader);
    *member = (Member){.place = lt_toml_place(reader)};
    if (lt_toml_read_key(reader) != LT_OK) return false;
    lt_toml_skip_spaces(reader);

    const char *key = lt_buffer_string(&reader->text);
    const size_t size = reader->text.size;
    const uint64_t hash = lt_hash_bytes((uintptr_t)table, key, size);
    for (LtTableEntry *entry = NULL; (entry = lt_table_find(&parser->members, hash, entry));) {
        member->node = LT_OWNER(entry, Node, entry);
        if (member->node->parent == table && has_key(&member->node->value, key, size)) return true;
    }

    Node *node = member->node = append(parser, table, IMPLIED, member->place);
    if (!node) return false;
    member->is_new = true;
    node->value.key = lt_arena_duplicate(parser->arena, key, size);
    node->value.key_size = size;
    if (node->value.key && lt_table_insert(&parser->members, &node->entry, hash)) return true;
    lt_fail_memory(reader->error);
    return false;
}

static LtStatus fail_defined(Parser *parser, Member member) {
    const LtTomlValue *value = &member.node->value;
    return lt_fail_at(parser->reader.error, member.place.line, member.place.column,
                      "'%.60s' is already defined, as %s on line %d", value->key, lt_toml_kind_name(value->kind),
                      value->place.line);
}

static LtStatus read_pair(Parser *parser, Node *table) {
    LtTomlReader *reader = &parser->reader;
    Member member;
    for (;; table = member.node) {
        if (!read_member(parser, table, &member)) return reader->error->status;
        if (!lt_toml_accept(reader, ".")) break;
        if (member.node->origin != IMPLIED && member.node->origin != DOTTED) return fail_defined(parser, member);
        member.node->origin = DOTTED;
    }
    if (!lt_toml_accept(reader, "=")) return lt_toml_fail_expected(reader, "'=' after the key");
    if (!member.is_new) return fail_defined(parser, member);
    lt_toml_skip_spaces(reader);
    return read_value(parser, member.node);
}

static LtStatus skip_blank_lines(LtTomlReader *reader) {
    do {
        LT_TRY(lt_toml_skip_comment(reader));
    } while (lt_toml_accept_newline(reader));
    return LT_OK;
}

static LtStatus read_array(Parser *parser, Node *array) {
    LtTomlReader *reader = &parser->reader;
    array->value.kind = LT_TOML_ARRAY;
    do {
        LT_TRY(skip_blank_lines(reader));
        if (lt_toml_peek(reader, 0) == ']') break;
        Node *item = append(parser, array, WRITTEN_WHOLE, lt_toml_place(reader));
        if (!item) return reader->error->status;
        LT_TRY(read_value(parser, item));
        LT_TRY(skip_blank_lines(reader));
    } while (lt_toml_accept(reader, ","));
    return lt_toml_accept(reader, "]") ? LT_OK : lt_toml_fail_expected(reader, "',' or ']'");
}

static LtStatus read_inline_table(Parser *parser, Node *table) {
    LtTomlReader *reader = &parser->reader;
    lt_toml_skip_spaces(reader);
    if (lt_toml_accept(reader, "}")) return LT_OK;
    do {
        LT_TRY(read_pair(parser, table));
        lt_toml_skip_spaces(reader);
    } while (lt_toml_accept(reader, ","));
    return lt_toml_accept(reader, "}") ? LT_OK : lt_toml_fail_expected(reader, "',' or '}'");
}

static LtStatus read_value(Parser *parser, Node *node) {
    LtTomlReader *reader = &parser->reader;
    LtTomlValue *value = &node->value;
    node->origin = WRITTEN_WHOLE;
    value->place = lt_toml_place(reader);
    if (lt_toml_accept(reader, "[")) return read_array(parser, node);
    if (lt_toml_accept(reader, "{")) return read_inline_table(parser, node);

    const int first = lt_toml_peek(reader, 0);
    value->kind = LT_TOML_STRING;
    LT_TRY(first == '"' || first == '\'' ? lt_toml_read_string(reader) : lt_toml_read_scalar(reader, value));
    value->text = lt_arena_duplicate(parser->arena, reader->text.data, reader->text.size);
    value->text_size = reader->text.size;
    return value->text ? LT_OK : lt_fail_memory(reader->error);
}

/* Reads [a.b] or [[a.b]], and moves `*table` from the root to the table that it opens. */
static LtStatus read_header(Parser *parser, Node **table) {
    LtTomlReader *reader = &parser->reader;
    const bool is_array = lt_toml_accept(reader, "[");
    Member member;
    for (;;) {
        if (!read_member(parser, *table, &member)) return reader->error->status;
        if (member.node->origin == WRITTEN_WHOLE) return fail_defined(parser, member);
        if (!lt_toml_accept(reader, ".")) break;
        *table = member.node->value.kind == LT_TOML_ARRAY ? member.node->last : member.node;
    }
    if (!lt_toml_accept(reader, is_array ? "]]" : "]")) return lt_toml_fail_expected(reader, is_array ? "']]'" : "']'");

    Node *node = member.node;
    const bool allowed = is_array ? member.is_new || node->value.kind == LT_TOML_ARRAY : node->origin == IMPLIED;
    if (!allowed) return fail_defined(parser, member);
    if (node->origin == IMPLIED) node->value.place = member.place;
    node->origin = HEADED;
    if (is_array) {
        node->value.kind = LT_TOML_ARRAY;
        node = append(parser, node, HEADED, member.place);
        if (!node) return reader->error->status;
    }
    *table = node;
    return LT_OK;
}

static LtStatus read_document(Parser *parser, Node *root) {
    LtTomlReader *reader = &parser->reader;
    *root = (Node){.value = {.kind = LT_TOML_TABLE, .place = {1, 1}, .key_place = {1, 1}, .text = ""}};
    for (Node *table = root;;) {
        LT_TRY(skip_blank_lines(reader));
        if (lt_toml_peek(reader, 0) == LT_TOML_END) return LT_OK;
        if (lt_toml_accept(reader, "[")) {
            table = root;
            LT_TRY(read_header(parser, &table));
        } else {
            LT_TRY(read_pair(parser, table));
        }
        LT_TRY(lt_toml_skip_comment(reader));
        if (!lt_toml_accept_newline(reader) && lt_toml_peek(reader, 0) != LT_TOML_END) {
            return lt_toml_fail_expected(reader, "the end of the line");
        }
    }
}

LtStatus lt_toml_parse(LtBytes text, const LtAllocator *allocator, LtToml *toml, LtError *error) {
    *toml = (LtToml){.arena.allocator = allocator};
    if (text.size >= INT_MAX) return lt_fail(error, LT_TOO_LARGE, "a TOML file must be under 2 GB");
    Node *root = lt_arena_allocate(&toml->arena, 1, sizeof *root);
    if (!root) return lt_fail_memory(error);

    Parser parser = {
        .reader = {.cursor = lt_cursor(text), .text.allocator = allocator, .error = error, .place = {1, 1}},
        .arena = &toml->arena,
        .members.allocator = allocator,
    };
    const LtStatus status = read_document(&parser, root);
    lt_buffer_free(&parser.reader.text);
    lt_table_free(&parser.members);
    toml->root = &root->value;
    if (status != LT_OK) lt_toml_free(toml);
    return status;
}

void lt_toml_free(LtToml *toml) {
    lt_arena_free(&toml->arena);
    toml->root = NULL;
}

const LtTomlValue *lt_toml_get(const LtTomlValue *table, const char *key) {
    if (!table || table->kind != LT_TOML_TABLE) return NULL;
    const size_t size = strlen(key);
    const LtTomlValue *member = table->first;
    while (member && !has_key(member, key, size)) member = member->next;
    return member;
}

const char *lt_toml_kind_name(LtTomlKind kind) {
    static const char *const names[] = {
        [LT_TOML_STRING] = "a string", [LT_TOML_INTEGER] = "an integer",       [LT_TOML_FLOAT] = "a float",
        [LT_TOML_BOOL] = "a boolean",  [LT_TOML_DATE_TIME] = "a date or time", [LT_TOML_ARRAY] = "an array",
        [LT_TOML_TABLE] = "a table",
    };
    return names[kind];
}
