/* Reads JSON, through yyjson. Any thread. */
#ifndef LT_FORMATS_JSON_READER_H
#define LT_FORMATS_JSON_READER_H

#include "base/arena.h"
#include "base/error.h"

typedef enum LtNodeKind {
    LT_NODE_ABSENT, /* or null */
    LT_NODE_BOOL,
    LT_NODE_NUMBER,
    LT_NODE_STRING,
    LT_NODE_ARRAY,
    LT_NODE_OBJECT
} LtNodeKind;

/* A view of one value, good until its document is freed. What is not there is an absent node, so look-ups can be
 * chained. Its strings live as long as the arena. */
typedef struct LtNode {
    LtNodeKind kind;
    const char *key;  /* "" outside an object */
    const char *text; /* "" unless it is a string */
    double number;    /* for a bool, 0 or 1 */
    size_t count;     /* of an array's or object's members */
    struct yyjson_val *value;
} LtNode;

typedef struct LtJsonDocument {
    LtNode root;
    struct yyjson_doc *values;
} LtJsonDocument;

/* Whether UTF-8 text starts as a JSON object does. */
bool lt_json_starts_object(LtBytes text);

/* Nothing points into the text afterwards. The values take the arena's allocator, and the strings its memory. */
LtStatus lt_json_read(LtBytes text, size_t most_values, LtArena *arena, LtJsonDocument *document, LtError *error);
void lt_json_document_free(LtJsonDocument *document); /* zero is fine */

/* The first member with that key. */
LtNode lt_node_get(LtNode object, const char *key);

/* Walks over the members of an array or object, in the file's order:
 *     for (LtMembers each = lt_members(list); lt_members_next(&each);) use(each.node); */
typedef struct LtMembers {
    LtNode node;
    size_t position; /* of `node` */
    size_t taken, count;
    bool has_keys;
    struct yyjson_val *next;
} LtMembers;

LtMembers lt_members(LtNode container);
bool lt_members_next(LtMembers *members);

/* yyjson finds the n-th member by walking to it, so members that are wanted by number are indexed once. */
typedef struct LtNodeIndex {
    struct yyjson_val **values;
    size_t count;
} LtNodeIndex;

/* False if memory ran out. */
bool lt_node_index(LtNode container, LtArena *arena, LtNodeIndex *index);
LtNode lt_node_at(LtNodeIndex index, size_t position);

/* These leave `*value` alone if the node is absent, and are false if it is not a number in the range. */
bool lt_node_to_float(LtNode node, float *value);
bool lt_node_to_int(LtNode node, int lowest, int highest, int *value);

#endif
