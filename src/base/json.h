/* Writes JSON into a buffer. */
#ifndef LT_BASE_JSON_H
#define LT_BASE_JSON_H

#include "base/buffer.h"

typedef struct LtJson {
    LtBuffer *out;
    int indented_levels; /* members down to this depth get a line each */
    int depth;
    bool needs_comma;
} LtJson;

/* `key` is NULL inside an array and at the top. */
void lt_json_begin_object(LtJson *json, const char *key);
void lt_json_end_object(LtJson *json);
void lt_json_begin_array(LtJson *json, const char *key);
void lt_json_end_array(LtJson *json);

/* A byte that is not UTF-8 becomes U+FFFD, and a number that is not finite becomes null. */
void lt_json_string(LtJson *json, const char *key, const char *value);
void lt_json_integer(LtJson *json, const char *key, int64_t value);
void lt_json_number(LtJson *json, const char *key, double value); /* to six decimal places */
void lt_json_bool(LtJson *json, const char *key, bool value);

#endif
