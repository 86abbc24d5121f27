#include "formats/po_lexer.h"

#include "base/text.h"

#include <limits.h>

enum { END = -1 };

/* Each kind of line end reads as \n. */
static int peek(const LtPoLexer *lexer) {
    LtCursor ahead = lexer->cursor;
    const int byte = lt_cursor_left(&ahead) > 0 ? lt_cursor_u8(&ahead) : END;
    return byte == '\r' ? '\n' : byte;
}

static int take(LtPoLexer *lexer) {
    const int byte = peek(lexer);
    if (!lt_cursor_accept(&lexer->cursor, "\r\n", 2) && byte != END) lt_cursor_skip(&lexer->cursor, 1);
    if (byte == '\n' && lexer->lines_passed < INT_MAX - 1) lexer->lines_passed++;
    return byte;
}

static void keep(LtPoLexer *lexer, int byte) {
    lt_buffer_append(&lexer->text, &(unsigned char){(unsigned char)byte}, 1);
}

static bool is_at_line_end(const LtPoLexer *lexer) {
    return peek(lexer) == '\n' || peek(lexer) == END;
}

static LtPoTokenKind fail(LtPoLexer *lexer, const char *cause) {
    while (!is_at_line_end(lexer)) take(lexer);
    lt_buffer_truncate(&lexer->text, 0);
    lt_buffer_append_string(&lexer->text, cause);
    return LT_PO_MISTAKE;
}

/* END if there is no digit. */
static int read_digits(LtPoLexer *lexer, unsigned base, int most) {
    unsigned value = 0;
    int count = 0;
    for (; count < most && lt_ascii_digit_value((char)peek(lexer)) < base; count++) {
        value = (value * base + lt_ascii_digit_value((char)take(lexer))) & UCHAR_MAX;
    }
    return count > 0 ? (int)value : END;
}

/* What follows a backslash. END if C has no such escape. */
static int read_escape(LtPoLexer *lexer) {
    static const struct {
        char letter, value;
    } escapes[] = {{'n', '\n'}, {'t', '\t'}, {'r', '\r'},  {'a', '\a'}, {'b', '\b'},
                   {'f', '\f'}, {'v', '\v'}, {'\\', '\\'}, {'"', '"'}};
    for (size_t i = 0; i < LT_COUNT(escapes); i++) {
        if (lt_cursor_accept(&lexer->cursor, &escapes[i].letter, 1)) return escapes[i].value;
    }
    return lt_cursor_accept(&lexer->cursor, "x", 1) ? read_digits(lexer, 16, INT_MAX) : read_digits(lexer, 8, 3);
}

static LtPoTokenKind read_string(LtPoLexer *lexer) {
    while (!lt_cursor_accept(&lexer->cursor, "\"", 1)) {
        if (is_at_line_end(lexer)) return fail(lexer, "the string has no closing quote");
        int byte = take(lexer);
        if (byte == '\\' && peek(lexer) == '\n') {
            take(lexer);
            continue;
        }
        if (byte == '\\') byte = read_escape(lexer);
        if (byte == END) return fail(lexer, "the string has an unknown escape; write a backslash as \\\\");
        if (byte == 0) return fail(lexer, "the string holds a zero byte");
        keep(lexer, byte);
    }
    return LT_PO_STRING;
}

static bool is_in_word(int byte) {
    return (byte >= 'a' && byte <= 'z') || byte == '_';
}

static LtPoTokenKind read_word(LtPoLexer *lexer) {
    while (is_in_word(peek(lexer))) keep(lexer, take(lexer));
    while (peek(lexer) > 0 && strchr(" \t[]0123456789", peek(lexer))) {
        const int byte = take(lexer);
        if (!lt_ascii_is_space(byte)) keep(lexer, byte);
    }
    return LT_PO_WORD;
}

static LtPoTokenKind read_token(LtPoLexer *lexer) {
    if (peek(lexer) == END) return LT_PO_END;
    if (lt_cursor_accept(&lexer->cursor, "\"", 1)) return read_string(lexer);
    if (is_in_word(peek(lexer))) return read_word(lexer);
    if (!lt_cursor_accept(&lexer->cursor, "#", 1)) {
        return fail(lexer, "there is text outside a string; use straight quotes, and write one inside as \\\"");
    }
    while (!is_at_line_end(lexer)) keep(lexer, take(lexer));
    return LT_PO_COMMENT;
}

void lt_po_lexer_advance(LtPoLexer *lexer) {
    while (lt_ascii_is_space(peek(lexer))) take(lexer);
    lt_buffer_truncate(&lexer->text, 0);
    lexer->line = lexer->lines_passed + 1;
    lexer->kind = read_token(lexer);
}
