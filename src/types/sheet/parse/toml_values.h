/* What the two kinds of sheet in TOML share. */
#ifndef LT_TYPES_SHEET_PARSE_TOML_VALUES_H
#define LT_TYPES_SHEET_PARSE_TOML_VALUES_H

#include "formats/toml.h"

/* The last whole number that a float holds exactly. */
enum { LT_LARGEST_MEASURE = 1 << 24 };

static inline bool lt_toml_is_number(const LtTomlValue *value) {
    return value->kind == LT_TOML_INTEGER || value->kind == LT_TOML_FLOAT;
}

/* LT_BAD_DATA at the value's place. `wanted` follows "must be". */
LtStatus lt_toml_fail_value(const LtTomlValue *value, const char *key, const char *wanted, LtError *error);

/* Whether a line opens the table of this name, in any of TOML's ways. The text need not be valid. */
bool lt_toml_opens_table(const char *text, const char *name);

#endif
