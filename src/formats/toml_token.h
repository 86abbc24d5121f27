/* The small pieces of a TOML file: space, strings, numbers and dates. */
#ifndef LT_FORMATS_TOML_TOKEN_H
#define LT_FORMATS_TOML_TOKEN_H

#include "base/buffer.h"
#include "base/cursor.h"
#include "formats/toml.h"

enum { LT_TOML_END = -1 };

typedef struct LtTomlReader {
    LtCursor cursor;
    LtBuffer text; /* of the key or value that was read last */
    LtError *error;
    size_t counted; /* `place` is that of this byte */
    LtTomlPlace place;
} LtTomlReader;

/* The byte that is `ahead` bytes on, or LT_TOML_END. */
static inline int lt_toml_peek(const LtTomlReader *reader, size_t ahead) {
    const LtCursor *cursor = &reader->cursor;
    return ahead < lt_cursor_left(cursor) ? cursor->bytes.data[cursor->position + ahead] : LT_TOML_END;
}

static inline bool lt_toml_accept(LtTomlReader *reader, const char *expected) {
    return lt_cursor_accept(&reader->cursor, expected, strlen(expected));
}

LtTomlPlace lt_toml_place(LtTomlReader *reader);

/* Fails at the reader's place, with "expected WHAT" and what is there instead. */
LtStatus lt_toml_fail_expected(LtTomlReader *reader, const char *what);

void lt_toml_skip_spaces(LtTomlReader *reader);
bool lt_toml_accept_newline(LtTomlReader *reader);

/* Skips spaces and a comment, up to the line's end. */
LtStatus lt_toml_skip_comment(LtTomlReader *reader);

/* These leave what they read in the reader's `text`. A key is one part of a dotted key. */
LtStatus lt_toml_read_key(LtTomlReader *reader);
LtStatus lt_toml_read_string(LtTomlReader *reader);

/* A number, bool or date. Sets the value's `kind`, `integer` and `number` as well. */
LtStatus lt_toml_read_scalar(LtTomlReader *reader, LtTomlValue *value);

#endif
