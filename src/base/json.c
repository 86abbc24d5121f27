#include "base/json.h"

#include "base/json_library.h"
#include "base/unicode.h"

#include <math.h>
#include <string.h>

/* NULL if memory ran out. yyjson then makes NULL values, and refuses to add them. */
static yyjson_mut_doc *document_of(LtJson *json) {
    if (!json->document && !json->failed) {
        const yyjson_alc allocator = lt_yyjson_allocator(json->allocator);
        json->document = yyjson_mut_doc_new(&allocator);
    }
    return json->document;
}

static yyjson_mut_val *make_string(LtJson *json, const char *text) {
    const LtBytes bytes = {(const unsigned char *)text, strlen(text)};
    if (!lt_utf8_is_valid(bytes)) json->has_stray_bytes = true;
    return yyjson_mut_strncpy(document_of(json), text, bytes.size);
}

static void add(LtJson *json, const char *key, yyjson_mut_val *value) {
    if (!value) json->failed = true;
    if (json->failed) return;
    if (json->depth == 0) {
        yyjson_mut_doc_set_root(json->document, value);
    } else if (key) {
        json->failed = !yyjson_mut_obj_add(json->open[json->depth - 1], make_string(json, key), value);
    } else {
        json->failed = !yyjson_mut_arr_append(json->open[json->depth - 1], value);
    }
}

static void begin(LtJson *json, const char *key, yyjson_mut_val *container) {
    add(json, key, container);
    if (json->depth == LT_JSON_MOST_OPEN) json->failed = true;
    if (!json->failed) json->open[json->depth++] = container;
}

void lt_json_begin_object(LtJson *json, const char *key) {
    begin(json, key, yyjson_mut_obj(document_of(json)));
}

void lt_json_begin_array(LtJson *json, const char *key) {
    begin(json, key, yyjson_mut_arr(document_of(json)));
}

void lt_json_end(LtJson *json) {
    if (!json->failed) json->depth--;
}

void lt_json_string(LtJson *json, const char *key, const char *value) {
    add(json, key, make_string(json, value));
}

void lt_json_integer(LtJson *json, const char *key, int64_t value) {
    add(json, key, yyjson_mut_sint(document_of(json), value));
}

/* The numbers are mostly floats, whose 0.1 would otherwise be written as 0.10000000149011612. */
void lt_json_number(LtJson *json, const char *key, double value) {
    const bool is_small = fabs(value) < 1e12;
    if (is_small) value = round(value * 1e6) / 1e6;
    if (is_small && value == floor(value)) {
        lt_json_integer(json, key, (int64_t)value);
    } else {
        add(json, key, yyjson_mut_real(document_of(json), value));
    }
}

void lt_json_bool(LtJson *json, const char *key, bool value) {
    add(json, key, yyjson_mut_bool(document_of(json), value));
}

void lt_json_finish(LtJson *json, LtJsonLayout layout, LtBuffer *out) {
    yyjson_write_flag flags = YYJSON_WRITE_INF_AND_NAN_AS_NULL;
    if (layout == LT_JSON_INDENTED) flags |= YYJSON_WRITE_PRETTY_TWO_SPACES;
    /* yyjson replaces such bytes only if it escapes all that is not ASCII, which is harder to read. */
    if (json->has_stray_bytes) flags |= YYJSON_WRITE_ALLOW_INVALID_UNICODE | YYJSON_WRITE_ESCAPE_UNICODE;

    const yyjson_alc allocator = lt_yyjson_allocator(json->allocator);
    size_t size = 0;
    const char *text = json->failed ? NULL : yyjson_mut_write_opts(json->document, flags, &allocator, &size, NULL);
    if (!text) out->failed = true;
    lt_buffer_append(out, text, size);
    lt_free(json->allocator, text);
    lt_json_free(json);
}

void lt_json_free(LtJson *json) {
    yyjson_mut_doc_free(json->document);
    *json = (LtJson){.allocator = json->allocator};
}
