#include "formats/json_text.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "base/text.h"

typedef struct Pass {
    LtCursor text;
    char *out;
    size_t most_size; /* it stops there */
    LtJsonShape shape;
} Pass;

static unsigned char ahead(const Pass *pass, size_t distance) {
    return distance < lt_cursor_left(&pass->text) ? pass->text.bytes.data[pass->text.position + distance] : 0;
}

static void insert(Pass *pass, char c) {
    if (pass->shape.size == pass->most_size) return;
    if (pass->out) pass->out[pass->shape.size] = c;
    pass->shape.size++;
}

static void copy(Pass *pass, size_t count) {
    count = LT_MIN(count, LT_MIN(lt_cursor_left(&pass->text), pass->most_size - pass->shape.size));
    const LtBytes bytes = lt_cursor_take(&pass->text, count);
    if (pass->out && count > 0) memcpy(pass->out + pass->shape.size, bytes.data, count);
    pass->shape.size += count;
}

static bool goes_on(const Pass *pass) {
    return lt_cursor_left(&pass->text) > 0 && pass->shape.size < pass->most_size;
}

static void copy_escape(Pass *pass) {
    bool is_whole = true;
    for (size_t i = 2; ahead(pass, 1) == 'u' && i < 6; i++) is_whole &= lt_ascii_digit_value((char)ahead(pass, i)) < 16;
    if (!is_whole) insert(pass, '\\');
    copy(pass, 2);
}

static void copy_string(Pass *pass) {
    copy(pass, 1);
    while (goes_on(pass) && ahead(pass, 0) != '"') {
        const unsigned char *start = pass->text.bytes.data + pass->text.position;
        const size_t left = lt_cursor_left(&pass->text);
        size_t plain = 0;
        while (plain < left && start[plain] != '"' && start[plain] != '\\') plain++;
        copy(pass, plain);
        if (ahead(pass, 0) == '\\') copy_escape(pass);
    }
    copy(pass, 1);
}

static void copy_digits(Pass *pass) {
    size_t count = 0;
    while (lt_ascii_is_digit(ahead(pass, count))) count++;
    copy(pass, count);
}

/* An exponent passes as a letter and another number, which changes nothing of its value. */
static void copy_number(Pass *pass) {
    if (ahead(pass, 0) == '-') copy(pass, 1);
    while (ahead(pass, 0) == '0' && lt_ascii_is_digit(ahead(pass, 1))) lt_cursor_skip(&pass->text, 1);
    if (ahead(pass, 0) == '.' && lt_ascii_is_digit(ahead(pass, 1))) insert(pass, '0');
    const bool has_digits = lt_ascii_is_digit(ahead(pass, 0));
    copy_digits(pass);
    if (ahead(pass, 0) != '.') return;
    copy(pass, 1);
    if (has_digits && !lt_ascii_is_digit(ahead(pass, 0))) insert(pass, '0');
    copy_digits(pass);
}

static LtJsonShape run(Pass pass) {
    lt_cursor_accept(&pass.text, "\xEF\xBB\xBF", 3);
    while (goes_on(&pass)) {
        const unsigned char c = ahead(&pass, 0);
        const bool opens = c == '{' || c == '[';
        pass.shape.depth += opens - (c == '}' || c == ']');
        pass.shape.values += opens || c == ',';
        if (pass.shape.depth > LT_JSON_MOST_DEPTH) break;
        if (c == '"') {
            copy_string(&pass);
        } else if (c == '-' || lt_ascii_is_digit(c)) {
            copy_number(&pass);
        } else {
            insert(&pass, (char)LT_MAX(c, ' '));
            pass.text.position++;
        }
    }
    pass.shape.end = pass.text.position;
    return pass.shape;
}

LtJsonShape lt_json_respell(LtBytes text, char *out) { /* NOLINT(readability-non-const-parameter): the pass writes */
    return run((Pass){.text = lt_cursor(text), .out = out, .most_size = SIZE_MAX});
}

size_t lt_json_original_offset(LtBytes text, size_t respelled_offset) {
    return run((Pass){.text = lt_cursor(text), .most_size = respelled_offset}).end;
}
