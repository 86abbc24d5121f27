/* Writes JSON, through yyjson. */
#ifndef LT_BASE_JSON_H
#define LT_BASE_JSON_H

#include "base/buffer.h"

enum { LT_JSON_MOST_OPEN = 8 };

/* Zero, or zero with an allocator, is empty. Once memory has run out nothing more is added, so a writer checks once, at
 * lt_json_finish. */
typedef struct LtJson {
    const LtAllocator *allocator;
    struct yyjson_mut_doc *document;
    struct yyjson_mut_val *open[LT_JSON_MOST_OPEN]; /* the objects and arrays that have begun */
    size_t depth;
    bool failed, has_stray_bytes;
} LtJson;

/* `key` is NULL inside an array and at the top. Keys and strings are copied. */
void lt_json_begin_object(LtJson *json, const char *key);
void lt_json_begin_array(LtJson *json, const char *key);
void lt_json_end(LtJson *json); /* of the latest that began */

/* A byte that is not UTF-8 becomes U+FFFD, and a number that is not finite becomes null. */
void lt_json_string(LtJson *json, const char *key, const char *value);
void lt_json_integer(LtJson *json, const char *key, int64_t value);
void lt_json_number(LtJson *json, const char *key, double value); /* to six decimal places */
void lt_json_bool(LtJson *json, const char *key, bool value);

typedef enum LtJsonLayout { LT_JSON_ONE_LINE, LT_JSON_INDENTED } LtJsonLayout;

/* Appends the text, or sets `out->failed`. Either way it then frees the JSON. */
void lt_json_finish(LtJson *json, LtJsonLayout layout, LtBuffer *out);
void lt_json_free(LtJson *json);

#endif
