#include "base/text.h"
#include "base/unicode.h"
#include "formats/toml.h"
#include "support/testing.h"

#include <locale.h>
#include <math.h>

/* toml-test gives each expected result as JSON made of objects, arrays and strings, which is read here as it is
 * compared. */
typedef const char *Json;

static bool json_accept(Json *json, char wanted) {
    *json += strspn(*json, " \t\r\n,:");
    return **json == wanted && ++*json;
}

static uint32_t json_hex(Json *json) {
    *json += 4;
    return (uint32_t)strtoul(format("%.4s", *json - 4), NULL, 16);
}

static LtBytes json_string(Json *json) {
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    static LtBuffer text;
    lt_buffer_truncate(&text, 0);
    require(json_accept(json, '"'));
    for (char c; (c = *(*json)++) != '"';) {
        if (c == '\\' && **json == 'u') {
            ++*json;
            uint32_t codepoint = json_hex(json);
            if (codepoint >= 0xD800 && codepoint < 0xDC00) {
                *json += 2;
                codepoint = 0x10000 + ((codepoint & 0x3FF) << 10) + (json_hex(json) & 0x3FF);
            }
            lt_utf8_append(&text, codepoint);
            continue;
        }
        const char *escaped = c == '\\' ? (*json)++ : NULL;
        const char *letter = escaped ? strchr(letters, *escaped) : NULL;
        lt_buffer_append(&text, letter ? &meanings[letter - letters] : escaped ? escaped : &c, 1);
    }
    return (LtBytes){(const unsigned char *)lt_buffer_string(&text), text.size};
}

static bool is_same(LtBytes bytes, const char *text, size_t size) {
    return bytes.size == size && memcmp(bytes.data, text, size) == 0;
}

/* In capitals, with a T, and without the zeros at the end of a fraction. */
static const char *canonical_date(const char *text) {
    char *date = (char *)format("%s", text);
    for (char *c = date; *c; c++) *c = (char)(*c == ' ' ? 'T' : lt_ascii_upper(*c));
    const char *point = strchr(date, '.');
    if (!point) return date;
    const char *rest = point + 1 + strspn(point + 1, "0123456789"), *end = rest;
    while (end[-1] == '0') end--;
    return format("%.*s%s", (int)(end - date), date, rest);
}

static bool scalar_matches(const LtTomlValue *value, const char *type, LtBytes wanted) {
    const char *text = (const char *)wanted.data;
    switch (value->kind) {
    case LT_TOML_STRING: return lt_text_equal(type, "string") && is_same(wanted, value->text, value->text_size);
    case LT_TOML_INTEGER: return lt_text_equal(type, "integer") && strtoll(text, NULL, 10) == value->integer;
    case LT_TOML_BOOL: return lt_text_equal(type, "bool") && lt_text_equal(text, value->integer ? "true" : "false");
    case LT_TOML_FLOAT:
        return lt_text_equal(type, "float") &&
               (strstr(text, "nan") ? isnan(value->number) : strtod(text, NULL) == value->number);
    default:
        return lt_word_index("datetime datetime-local date-local time-local", type) >= 0 &&
               lt_text_equal(canonical_date(text), canonical_date(value->text));
    }
}

static bool matches(Json *json, const LtTomlValue *value) {
    if (!json_accept(json, value->kind == LT_TOML_ARRAY ? '[' : '{')) return false;
    if (value->kind == LT_TOML_ARRAY) {
        const LtTomlValue *item = value->first;
        while (item && matches(json, item)) item = item->next;
        return !item && json_accept(json, ']');
    }
    if (value->kind != LT_TOML_TABLE) {
        require(is_same(json_string(json), "type", 4));
        const char *type = format("%s", (const char *)json_string(json).data);
        require(is_same(json_string(json), "value", 5));
        return scalar_matches(value, type, json_string(json)) && json_accept(json, '}');
    }
    size_t count = 0;
    for (; !json_accept(json, '}'); count++) {
        const LtBytes key = json_string(json);
        const LtTomlValue *member = value->first;
        while (member && !is_same(key, member->key, member->key_size)) member = member->next;
        if (!member || !matches(json, member)) return false;
    }
    return count == value->count;
}

TEST(toml_test_passes) {
    const char *folder = test_data("toml-test");
    if (!folder) skip();
    int valid = 0, invalid = 0;
    for (const char *line = read_text(format("%s/files-toml-1.0.0", folder)); *line; line += strcspn(line, "\n") + 1) {
        const char *path = format("%s/%.*s", folder, (int)strcspn(line, "\n"), line);
        if (!lt_text_ends_with(path, ".toml")) continue;
        LtToml toml;
        LtError error;
        const LtStatus status = lt_toml_parse(read_file(path), NULL, &toml, &error);
        if (lt_text_starts_with(line, "invalid/")) {
            if (status != LT_BAD_DATA || error.line < 1 || error.column < 1) fail_msg("%s is not refused", path);
            invalid++;
            continue;
        }
        if (status != LT_OK) fail_msg("%s:%d:%d: %s", path, error.line, error.column, error.cause);
        Json json = read_text(format("%.*sjson", (int)(strlen(path) - strlen("toml")), path));
        if (!matches(&json, toml.root)) fail_msg("%s differs before %.40s", path, json);
        lt_toml_free(&toml);
        valid++;
    }
    assert_int_equal(valid, 205);
    assert_int_equal(invalid, 474);
}

static const char *refusal(const char *text, LtStatus wanted) {
    LtToml toml;
    LtError error;
    assert_int_equal(lt_toml_parse(bytes_of(text), NULL, &toml, &error), wanted);
    assert_null(toml.root);
    return format("%d:%d: %s", error.line, error.column, error.cause);
}

TEST(errors_give_line_column_and_cause) {
    static const char *const cases[][2] = {
        {"a = 1\r\n'\xC3\xA9' = \"open", "2:7: this string has no closing quote"},
        {"a = point", "1:5: 'point' is not a number, true or false; text goes in quotes"},
        {"[t]\nx = 1\n\n  x = 2", "4:3: 'x' is already defined, as an integer on line 2"},
        {"a = [1 2]", "1:8: expected ',' or ']', not '2'"},
        {"a = \"ui\\icon\"", "1:9: expected an escape such as \\n or \\\\ (in a path, write / for \\), not 'i'"},
        {"a = 9223372036854775808", "1:5: '9223372036854775808' does not fit in 64 bits"},
        {"a = 1\rb = 2", "1:6: expected the end of the line, not U+000D, a lone carriage return; save the file with LF "
                         "or CRLF line ends"},
        {"a =\xC2\xA0'x'", "1:4: expected a value, not U+00A0, a special space; type a plain one"},
        {"a = \xE2\x80\x9Cx", "1:5: expected a value, not U+201C, a curly quote; type a straight one"},
        {"a\n", "1:2: expected '=' after the key, but the line ends"},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) assert_string_equal(refusal(cases[i][0], LT_BAD_DATA), cases[i][1]);
}

TEST(keys_and_values_know_their_place_and_floats_ignore_the_locale) {
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) setlocale(LC_NUMERIC, "German");
    LtToml toml;
    LtError error;
    assert_int_equal(lt_toml_parse(bytes_of("[t]\n  k.x = [\n   1_2.5e-1]"), NULL, &toml, &error), LT_OK);
    setlocale(LC_NUMERIC, "C");
    const LtTomlValue *x = lt_toml_get(lt_toml_get(lt_toml_get(toml.root, "t"), "k"), "x");
    require(x && x->count == 1);
    assert_true(x->key_place.line == 2 && x->key_place.column == 5 && x->place.column == 9);
    assert_true(x->first->place.line == 3 && x->first->place.column == 4 && x->first->number == 1.25);
    assert_null(lt_toml_get(x, "x"));
    lt_toml_free(&toml);
}

TEST(nesting_is_limited_however_it_is_written) {
    static const char *const levels[][2] = {{"a = ", "["}, {"", "a = {"}, {"", "a."}, {"[", "a."}};
    for (size_t i = 0; i < LT_COUNT(levels); i++) {
        LtBuffer text = {0};
        lt_buffer_append_string(&text, levels[i][0]);
        for (int depth = 0; depth < 10000; depth++) lt_buffer_append_string(&text, levels[i][1]);
        assert_contains(refusal(lt_buffer_string(&text), LT_TOO_LARGE), "more than 128 levels of nesting");
        lt_buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(toml_test_passes),
        cmocka_unit_test(errors_give_line_column_and_cause),
        cmocka_unit_test(keys_and_values_know_their_place_and_floats_ignore_the_locale),
        cmocka_unit_test(nesting_is_limited_however_it_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
