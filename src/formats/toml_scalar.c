/* TOML's numbers, bools and dates. Each is cut out of the file as one word, and then judged. */
#include "base/text.h"
#include "formats/toml_token.h"

#include <math.h>
#include <stdlib.h>

static bool accept(const char **text, const char *any_of) {
    if (**text == '\0' || !strchr(any_of, **text)) return false;
    ++*text;
    return true;
}

/* Steps over digits with single underscores between them. `*value` stops growing at UINT64_MAX. */
static bool accept_digits(const char **text, unsigned base, uint64_t *value) {
    *value = 0;
    do {
        if (lt_ascii_digit_value(**text) >= base) return false;
        for (unsigned digit; (digit = lt_ascii_digit_value(**text)) < base; ++*text) {
            *value = *value > (UINT64_MAX - digit) / base ? UINT64_MAX : *value * base + digit;
        }
    } while (accept(text, "_"));
    return true;
}

static bool accept_two_digits(const char **text, int lowest, int highest, int *value) {
    if (lt_ascii_digit_value((*text)[0]) > 9 || lt_ascii_digit_value((*text)[1]) > 9) return false;
    *value = ((*text)[0] - '0') * 10 + ((*text)[1] - '0');
    *text += 2;
    return *value >= lowest && *value <= highest;
}

static bool accept_date(const char **text) {
    static const int days_in[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int century, year, month, day;
    if (!accept_two_digits(text, 0, 99, &century) || !accept_two_digits(text, 0, 99, &year) || !accept(text, "-") ||
        !accept_two_digits(text, 1, 12, &month) || !accept(text, "-")) {
        return false;
    }
    const bool leap = (year == 0 ? century : year) % 4 == 0;
    return accept_two_digits(text, 1, days_in[month] + (month == 2 && leap), &day);
}

static bool accept_hour_and_minute(const char **text) {
    int unused;
    return accept_two_digits(text, 0, 23, &unused) && accept(text, ":") && accept_two_digits(text, 0, 59, &unused);
}

static bool accept_time(const char **text) {
    int second;
    if (!accept_hour_and_minute(text) || !accept(text, ":") || !accept_two_digits(text, 0, 60, &second)) return false;
    if (!accept(text, ".")) return true;
    const size_t digits = strspn(*text, "0123456789");
    *text += digits;
    return digits > 0;
}

static bool is_date_time(const char *text) {
    if (text[2] == ':') return accept_time(&text) && *text == '\0';
    if (!accept_date(&text)) return false;
    if (*text == '\0') return true;
    if (!accept(&text, "Tt ") || !accept_time(&text)) return false;
    if (!accept(&text, "Zz") && accept(&text, "+-") && !accept_hour_and_minute(&text)) return false;
    return *text == '\0';
}

/* strtod takes its decimal point from the locale, so it is given the digits alone, and an exponent to suit. */
static LtStatus convert_float(LtTomlReader *reader, int64_t exponent, LtTomlValue *value) {
    LtBuffer plain = {.allocator = reader->text.allocator};
    bool in_fraction = false;
    for (const char *c = lt_buffer_string(&reader->text); *c && lt_ascii_lower(*c) != 'e'; c++) {
        in_fraction = in_fraction || *c == '.';
        if (*c == '.' || *c == '_') continue;
        lt_buffer_append(&plain, c, 1);
        exponent -= in_fraction;
    }
    lt_buffer_printf(&plain, "e%lld", (long long)exponent);
    value->kind = LT_TOML_FLOAT;
    value->number = strtod(lt_buffer_string(&plain), NULL);
    const LtStatus status = plain.failed ? lt_fail_memory(reader->error) : LT_OK;
    lt_buffer_free(&plain);
    return status;
}

static LtStatus refuse(const LtTomlReader *reader, const LtTomlValue *value, const char *why) {
    return lt_fail_at(reader->error, value->place.line, value->place.column, "'%.60s' %s",
                      lt_buffer_string(&reader->text), why);
}

/* `rest` is what follows the whole part. */
static LtStatus read_float(LtTomlReader *reader, const char *rest, LtTomlValue *value) {
    uint64_t fraction, exponent = 0;
    bool valid = !accept(&rest, ".") || accept_digits(&rest, 10, &fraction);
    bool negative = false;
    if (valid && accept(&rest, "eE")) {
        negative = *rest == '-';
        accept(&rest, "+-");
        valid = accept_digits(&rest, 10, &exponent);
    }
    if (!valid || *rest != '\0') return refuse(reader, value, "is not a number; text goes in quotes");
    const int64_t bounded = (int64_t)LT_MIN(exponent, UINT32_MAX);
    return convert_float(reader, negative ? -bounded : bounded, value);
}

static unsigned accept_base(const char **text) {
    if ((*text)[0] != '0') return 10;
    const char letter = (*text)[1];
    const unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    if (base != 10) *text += 2;
    return base;
}

static LtStatus read_number(LtTomlReader *reader, LtTomlValue *value) {
    const char *text = lt_buffer_string(&reader->text);
    const bool negative = *text == '-';
    const unsigned base = accept(&text, "+-") ? 10 : accept_base(&text);
    if (base == 10 && lt_word_index("inf nan", text) >= 0) {
        value->kind = LT_TOML_FLOAT;
        value->number = *text == 'n' ? (double)NAN : negative ? -HUGE_VAL : HUGE_VAL;
        return LT_OK;
    }

    const char *digits = text;
    uint64_t magnitude;
    if (!accept_digits(&text, base, &magnitude) || (base != 10 && *text != '\0')) {
        return refuse(reader, value, "is not a number, true or false; text goes in quotes");
    }
    if (base == 10 && *digits == '0' && text > digits + 1) return refuse(reader, value, "has a leading zero");
    if (*text != '\0') return read_float(reader, text, value);
    if (magnitude > (uint64_t)INT64_MAX + negative) return refuse(reader, value, "does not fit in 64 bits");
    value->kind = LT_TOML_INTEGER;
    value->integer = negative && magnitude > 0 ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    value->number = (double)value->integer;
    return LT_OK;
}

static size_t measure_word(const LtTomlReader *reader) {
    enum { DATE_LENGTH = 10 };
    for (size_t length = 0;; length++) {
        const int byte = lt_toml_peek(reader, length);
        const bool before_time = length == DATE_LENGTH && byte == ' ' && lt_toml_peek(reader, 4) == '-' &&
                                 lt_ascii_digit_value((char)lt_toml_peek(reader, length + 1)) <= 9;
        if (!before_time && (byte <= ' ' || byte > '~' || strchr(",]}#", byte))) return length;
    }
}

LtStatus lt_toml_read_scalar(LtTomlReader *reader, LtTomlValue *value) {
    const size_t length = measure_word(reader);
    if (length == 0) return lt_toml_fail_expected(reader, "a value");
    lt_buffer_truncate(&reader->text, 0);
    lt_buffer_append(&reader->text, lt_cursor_take(&reader->cursor, length).data, length);
    if (reader->text.failed) return lt_fail_memory(reader->error);

    const char *word = lt_buffer_string(&reader->text);
    const int truth = lt_word_index("false true", word);
    if (truth >= 0) {
        value->kind = LT_TOML_BOOL;
        value->integer = truth;
        return LT_OK;
    }
    const size_t digits = strspn(word, "0123456789");
    if ((digits == 4 && word[4] == '-') || (digits == 2 && word[2] == ':')) {
        value->kind = LT_TOML_DATE_TIME;
        return is_date_time(word) ? LT_OK : refuse(reader, value, "is not a date or time like 1979-05-27T07:32:00Z");
    }
    return read_number(reader, value);
}
