#include "formats/words.h"

#include "base/text.h"

#include <float.h>
#include <math.h>

static bool is_among(const char *characters, unsigned char c) {
    while (*characters && (unsigned char)*characters != c) characters++;
    return *characters != '\0';
}

unsigned char lt_peek(const LtCursor *text) {
    return lt_cursor_left(text) > 0 ? text->bytes.data[text->position] : 0;
}

LtBytes lt_take_line(LtCursor *text) {
    size_t end = text->position;
    while (end < text->bytes.size && text->bytes.data[end] != '\n' && text->bytes.data[end] != '\r') end++;
    const LtBytes line = lt_cursor_take(text, end - text->position);
    lt_cursor_accept(text, "\r", 1);
    lt_cursor_accept(text, "\n", 1);
    return line;
}

void lt_skip_spaces(LtCursor *text) {
    while (lt_ascii_is_space(lt_peek(text))) text->position++;
}

LtBytes lt_take_until(LtCursor *text, const char *stops) {
    size_t end = text->position;
    while (end < text->bytes.size && !is_among(stops, text->bytes.data[end])) end++;
    return lt_cursor_take(text, end - text->position);
}

LtBytes lt_take_word(LtCursor *text) {
    lt_skip_spaces(text);
    size_t end = text->position;
    while (end < text->bytes.size && !lt_ascii_is_space(text->bytes.data[end])) end++;
    return lt_cursor_take(text, end - text->position);
}

LtBytes lt_take_rest(LtCursor *text) {
    lt_skip_spaces(text);
    LtBytes rest = lt_cursor_take(text, lt_cursor_left(text));
    while (rest.size > 0 && lt_ascii_is_space(rest.data[rest.size - 1])) rest.size--;
    return rest;
}

bool lt_word_is(LtBytes word, const char *expected) {
    for (size_t i = 0; i < word.size; i++) {
        if (!expected[i] || lt_ascii_lower((char)word.data[i]) != lt_ascii_lower(expected[i])) return false;
    }
    return expected[word.size] == '\0';
}

static double take_sign(LtCursor *text) {
    if (lt_cursor_accept(text, "-", 1)) return -1;
    lt_cursor_accept(text, "+", 1);
    return 1;
}

/* Appends digits to `*value`, and counts them. */
static inline size_t take_digits(LtCursor *text, double *value) {
    const LtBytes rest = {text->bytes.data + text->position, lt_cursor_left(text)};
    double sum = *value;
    size_t count = 0;
    for (; count < rest.size && lt_ascii_is_digit(rest.data[count]); count++) sum = sum * 10 + (rest.data[count] - '0');
    text->position += count;
    *value = sum;
    return count;
}

static double power_of_ten(double exponent) {
    static const double usual[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    return exponent <= 15 ? usual[(size_t)exponent] : pow(10, exponent);
}

bool lt_word_to_number(LtBytes word, double *number) {
    *number = 0;
    if (word.size == 0) return false;
    LtCursor text = lt_cursor(word);
    const double sign = take_sign(&text);
    double digits = 0;
    const size_t whole_count = take_digits(&text, &digits);
    const size_t fraction_count = lt_cursor_accept(&text, ".", 1) ? take_digits(&text, &digits) : 0;
    double exponent = 0;
    if (lt_cursor_accept(&text, "e", 1) || lt_cursor_accept(&text, "E", 1)) {
        const double exponent_sign = take_sign(&text);
        if (take_digits(&text, &exponent) == 0) return false;
        exponent *= exponent_sign;
    }
    exponent -= (double)fraction_count;
    *number = sign * (exponent < 0 ? digits / power_of_ten(-exponent) : digits * power_of_ten(exponent));
    return whole_count + fraction_count > 0 && lt_cursor_left(&text) == 0 && fabs(*number) <= FLT_MAX;
}
