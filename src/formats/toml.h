/* TOML 1.0. */
#ifndef LT_FORMATS_TOML_H
#define LT_FORMATS_TOML_H

#include "base/arena.h"
#include "base/error.h"

enum { LT_TOML_MOST_DEPTH = 128, LT_TOML_MOST_VALUES = 1000000 };

typedef enum LtTomlKind {
    LT_TOML_STRING,
    LT_TOML_INTEGER,
    LT_TOML_FLOAT,
    LT_TOML_BOOL,
    LT_TOML_DATE_TIME, /* with or without an offset, or a date or time alone */
    LT_TOML_ARRAY,
    LT_TOML_TABLE
} LtTomlKind;

/* Both count from 1. A column counts characters. */
typedef struct LtTomlPlace {
    int line, column;
} LtTomlPlace;

/* Keys and texts end with a zero byte, and hold one too where the file says \u0000. */
typedef struct LtTomlValue {
    LtTomlKind kind;
    LtTomlPlace place;
    LtTomlPlace key_place;
    const char *key; /* NULL in an array */
    size_t key_size;
    const char *text; /* a string's content; a number, bool or date as it was written; otherwise "" */
    size_t text_size;
    int64_t integer;                 /* for a bool, 0 or 1 */
    double number;                   /* for an integer too */
    const struct LtTomlValue *first; /* of an array's or table's members, in the file's order */
    const struct LtTomlValue *next;
    size_t count;
} LtTomlValue;

/* Zero is empty. */
typedef struct LtToml {
    const LtTomlValue *root;
    LtArena arena;
} LtToml;

/* `text` is UTF-8 without a byte order mark, as lt_utf8_from_file gives it. The result does not point into it.
 * On failure the document is empty. */
LtStatus lt_toml_parse(LtBytes text, const LtAllocator *allocator, LtToml *toml, LtError *error);
void lt_toml_free(LtToml *toml);

/* A table's member, found by walking through them. NULL if there is none, or `table` is NULL or no table. */
const LtTomlValue *lt_toml_get(const LtTomlValue *table, const char *key);

/* For messages: "a string", "an array". */
const char *lt_toml_kind_name(LtTomlKind kind);

#endif
