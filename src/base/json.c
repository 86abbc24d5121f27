#include "base/json.h"

#include "base/unicode.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void write_quoted(LtBuffer *out, const char *text) {
    lt_buffer_append_string(out, "\"");
    for (size_t left = strlen(text); left > 0;) {
        uint32_t codepoint = 0;
        const size_t length = lt_utf8_decode(text, left, &codepoint);
        if (length == 0) {
            lt_utf8_append(out, 0xFFFD);
        } else if (codepoint < ' ') {
            lt_buffer_printf(out, "\\u%04x", (unsigned)codepoint);
        } else {
            if (codepoint == '"' || codepoint == '\\') lt_buffer_append_string(out, "\\");
            lt_buffer_append(out, text, length);
        }
        text += LT_MAX(length, 1);
        left -= LT_MAX(length, 1);
    }
    lt_buffer_append_string(out, "\"");
}

static void write_member(LtJson *json, const char *key, const char *start) {
    const bool own_line = json->depth > 0 && json->depth <= json->indented_levels;
    if (json->needs_comma) lt_buffer_append_string(json->out, own_line ? "," : ", ");
    if (own_line) lt_buffer_printf(json->out, "\n%*s", 2 * json->depth, "");
    if (key) {
        write_quoted(json->out, key);
        lt_buffer_append_string(json->out, ": ");
    }
    lt_buffer_append_string(json->out, start);
    json->needs_comma = true;
}

static void begin(LtJson *json, const char *key, const char *bracket) {
    write_member(json, key, bracket);
    json->depth++;
    json->needs_comma = false;
}

static void end(LtJson *json, const char *bracket) {
    json->depth--;
    if (json->needs_comma && json->depth < json->indented_levels) {
        lt_buffer_printf(json->out, "\n%*s", 2 * json->depth, "");
    }
    lt_buffer_append_string(json->out, bracket);
    json->needs_comma = true;
}

void lt_json_begin_object(LtJson *json, const char *key) {
    begin(json, key, "{");
}

void lt_json_end_object(LtJson *json) {
    end(json, "}");
}

void lt_json_begin_array(LtJson *json, const char *key) {
    begin(json, key, "[");
}

void lt_json_end_array(LtJson *json) {
    end(json, "]");
}

void lt_json_string(LtJson *json, const char *key, const char *value) {
    write_member(json, key, "");
    write_quoted(json->out, value);
}

void lt_json_integer(LtJson *json, const char *key, int64_t value) {
    write_member(json, key, "");
    lt_buffer_printf(json->out, "%" PRId64, value);
}

/* The digits are put together here because %f would write the locale's decimal mark. */
void lt_json_number(LtJson *json, const char *key, double value) {
    write_member(json, key, isfinite(value) ? "" : "null");
    if (!isfinite(value)) return;

    const double magnitude = fabs(value) + 0.5e-6;
    int fraction = (int)((magnitude - floor(magnitude)) * 1e6);
    lt_buffer_printf(json->out, "%s%.0f", value <= -0.5e-6 ? "-" : "", floor(magnitude));
    if (fraction == 0) return;
    int digits = 6;
    for (; fraction % 10 == 0; digits--) fraction /= 10;
    lt_buffer_printf(json->out, ".%0*d", digits, fraction);
}

void lt_json_bool(LtJson *json, const char *key, bool value) {
    write_member(json, key, value ? "true" : "false");
}
