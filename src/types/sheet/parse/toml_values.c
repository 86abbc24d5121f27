#include "types/sheet/parse/toml_values.h"

#include "base/text.h"

#include <string.h>

LtStatus lt_toml_fail_value(const LtTomlValue *value, const char *key, const char *wanted, LtError *error) {
    const bool is_quoted = value->kind == LT_TOML_STRING;
    return lt_fail_at(error, value->place.line, value->place.column, "'%s' must be %s, not %s%.60s%s", key, wanted,
                      is_quoted ? "the string \"" : "", value->text_size || is_quoted ? value->text : "a list or table",
                      is_quoted ? "\"" : "");
}

bool lt_toml_opens_table(const char *text, const char *name) {
    for (; *text; text += strcspn(text, "\r\n")) {
        text += strspn(text, " \t\r\n[\"'");
        if (!lt_text_starts_with(text, name)) continue;
        const char *after = text + strlen(name);
        after += strspn(after, " \t\"'");
        if (*after == ']' || *after == '.' || *after == '=') return true;
    }
    return false;
}
