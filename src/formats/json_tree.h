/* JSON as a read-only tree, parsed by cJSON. Any thread. */
#ifndef LT_FORMATS_JSON_TREE_H
#define LT_FORMATS_JSON_TREE_H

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

typedef struct LtNode {
    LtNodeKind kind;
    const char *key;            /* "" outside an object */
    const char *text;           /* "" unless it is a string */
    double number;              /* for a bool, 0 or 1 */
    const struct LtNode *items; /* an array's or object's members, in the file's order */
    size_t count;
} LtNode;

/* Whether UTF-8 text starts as a JSON object does. */
bool lt_node_starts_object(LtBytes text);

/* The tree lives in the arena, and does not point into the text. */
LtStatus lt_node_parse(LtBytes text, size_t most_values, LtArena *arena, const LtNode **root, LtError *error);

/* Neither is ever NULL: what is not there is an absent node, so look-ups can be chained. */
const LtNode *lt_node_get(const LtNode *object, const char *key);
const LtNode *lt_node_at(const LtNode *array, size_t position);

/* These leave `*value` alone if the node is absent, and are false if it is not a number in the range. */
bool lt_node_to_float(const LtNode *node, float *value);
bool lt_node_to_int(const LtNode *node, int lowest, int highest, int *value);

#endif
