/* TOML's space, comments, keys and strings. */
#include "base/text.h"
#include "base/unicode.h"
#include "formats/toml_token.h"

LtTomlPlace lt_toml_place(LtTomlReader *reader) {
    if (reader->counted < reader->cursor.position) {
        const LtBytes passed = {reader->cursor.bytes.data + reader->counted, reader->cursor.position - reader->counted};
        lt_utf8_advance(passed, &reader->place.line, &reader->place.column);
        reader->counted = reader->cursor.position;
    }
    return reader->place;
}

static LtStatus fail_here(LtTomlReader *reader, const char *cause) {
    const LtTomlPlace at = lt_toml_place(reader);
    return lt_fail_at(reader->error, at.line, at.column, "%s", cause);
}

static size_t decode_next(const LtTomlReader *reader, uint32_t *codepoint) {
    const LtCursor *cursor = &reader->cursor;
    return lt_utf8_decode(cursor->bytes.data + cursor->position, lt_cursor_left(cursor), codepoint);
}

static bool at_line_end(const LtTomlReader *reader) {
    const int next = lt_toml_peek(reader, 0);
    return next == LT_TOML_END || next == '\n' || (next == '\r' && lt_toml_peek(reader, 1) == '\n');
}

/* For characters that look right in an editor. */
static const char *advice_on(uint32_t codepoint) {
    if (codepoint == '\r') return ", a lone carriage return; save the file with LF or CRLF line ends";
    if (codepoint == 0xA0 || codepoint == 0x3000) return ", a special space; type a plain one";
    if (codepoint == 0xFEFF || codepoint == 0x200B) return ", which is invisible; delete it";
    return codepoint >= 0x2018 && codepoint <= 0x201E ? ", a curly quote; type a straight one" : "";
}

LtStatus lt_toml_fail_expected(LtTomlReader *reader, const char *what) {
    const LtTomlPlace at = lt_toml_place(reader);
    if (at_line_end(reader)) {
        const char *unit = lt_toml_peek(reader, 0) == LT_TOML_END ? "file" : "line";
        return lt_fail_at(reader->error, at.line, at.column, "expected %s, but the %s ends", what, unit);
    }
    uint32_t found = 0;
    if (decode_next(reader, &found) == 0) return fail_here(reader, "this is not UTF-8; save the file as UTF-8");
    if (found >= ' ' && found <= '~') {
        return lt_fail_at(reader->error, at.line, at.column, "expected %s, not '%c'", what, (char)found);
    }
    return lt_fail_at(reader->error, at.line, at.column, "expected %s, not U+%04X%s", what, (unsigned)found,
                      advice_on(found));
}

void lt_toml_skip_spaces(LtTomlReader *reader) {
    while (lt_toml_accept(reader, " ") || lt_toml_accept(reader, "\t")) {}
}

bool lt_toml_accept_newline(LtTomlReader *reader) {
    return lt_toml_accept(reader, "\n") || lt_toml_accept(reader, "\r\n");
}

/* One character of a comment or string. */
static LtStatus take_character(LtTomlReader *reader, LtBytes *character) {
    uint32_t codepoint = 0;
    const size_t length = decode_next(reader, &codepoint);
    if (length == 0 || (codepoint < ' ' && codepoint != '\t') || codepoint == 0x7F) {
        return lt_toml_fail_expected(reader, "a printable character");
    }
    *character = lt_cursor_take(&reader->cursor, length);
    return LT_OK;
}

LtStatus lt_toml_skip_comment(LtTomlReader *reader) {
    lt_toml_skip_spaces(reader);
    if (!lt_toml_accept(reader, "#")) return LT_OK;
    for (LtBytes character; !at_line_end(reader);) LT_TRY(take_character(reader, &character));
    return LT_OK;
}

static LtStatus read_codepoint(LtTomlReader *reader, int digit_count) {
    const LtTomlPlace at = lt_toml_place(reader);
    uint32_t codepoint = 0;
    for (int i = 0; i < digit_count; i++) {
        const unsigned digit = lt_ascii_digit_value((char)lt_toml_peek(reader, 0));
        if (digit >= 16) return lt_toml_fail_expected(reader, "a hexadecimal digit (in a path, write / for \\)");
        codepoint = codepoint << 4 | digit;
        lt_cursor_skip(&reader->cursor, 1);
    }
    if (!lt_unicode_is_character(codepoint)) {
        return lt_fail_at(reader->error, at.line, at.column, "U+%04X is not a character", (unsigned)codepoint);
    }
    lt_utf8_append(&reader->text, codepoint);
    return LT_OK;
}

/* What follows a backslash. */
static LtStatus read_escape(LtTomlReader *reader, bool multiline) {
    static const char letters[] = "btnfr\"\\";
    static const char meanings[] = "\b\t\n\f\r\"\\";
    if (lt_toml_accept(reader, "u")) return read_codepoint(reader, 4);
    if (lt_toml_accept(reader, "U")) return read_codepoint(reader, 8);
    const char *letter = memchr(letters, lt_toml_peek(reader, 0), sizeof letters - 1);
    if (letter) {
        lt_buffer_append(&reader->text, &meanings[letter - letters], 1);
        lt_cursor_skip(&reader->cursor, 1);
        return LT_OK;
    }
    if (multiline) lt_toml_skip_spaces(reader);
    if (!multiline || !at_line_end(reader)) {
        return lt_toml_fail_expected(reader, "an escape such as \\n or \\\\ (in a path, write / for \\)");
    }
    while (lt_toml_accept_newline(reader)) lt_toml_skip_spaces(reader);
    return LT_OK;
}

/* Up to two quotes before the closing three belong to the string. */
static bool accept_closing_quotes(LtTomlReader *reader, int quote, bool multiline) {
    const size_t needed = multiline ? 3 : 1;
    size_t count = 0;
    while (count < (multiline ? 5U : 1U) && lt_toml_peek(reader, count) == quote) count++;
    if (count < needed) return false;
    lt_buffer_append(&reader->text, lt_cursor_take(&reader->cursor, count).data, count - needed);
    return true;
}

static LtStatus read_quoted(LtTomlReader *reader, bool multiline) {
    const LtTomlPlace start = lt_toml_place(reader);
    const int quote = lt_toml_peek(reader, 0);
    lt_cursor_skip(&reader->cursor, multiline ? 3 : 1);
    lt_buffer_truncate(&reader->text, 0);
    if (multiline) lt_toml_accept_newline(reader);
    while (!accept_closing_quotes(reader, quote, multiline)) {
        if (multiline && lt_toml_accept_newline(reader)) {
            lt_buffer_append_string(&reader->text, "\n");
        } else if (at_line_end(reader)) {
            return lt_fail_at(reader->error, start.line, start.column, "this string has no closing quote");
        } else if (quote == '"' && lt_toml_accept(reader, "\\")) {
            LT_TRY(read_escape(reader, multiline));
        } else {
            LtBytes character = {0};
            LT_TRY(take_character(reader, &character));
            lt_buffer_append(&reader->text, character.data, character.size);
        }
    }
    return reader->text.failed ? lt_fail_memory(reader->error) : LT_OK;
}

LtStatus lt_toml_read_string(LtTomlReader *reader) {
    const int quote = lt_toml_peek(reader, 0);
    return read_quoted(reader, lt_toml_peek(reader, 1) == quote && lt_toml_peek(reader, 2) == quote);
}

static bool is_bare_key_byte(int byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || byte == '-';
}

LtStatus lt_toml_read_key(LtTomlReader *reader) {
    const int first = lt_toml_peek(reader, 0);
    if (first == '"' || first == '\'') return read_quoted(reader, false);
    size_t length = 0;
    while (is_bare_key_byte(lt_toml_peek(reader, length))) length++;
    if (length == 0) return lt_toml_fail_expected(reader, "a key");
    lt_buffer_truncate(&reader->text, 0);
    lt_buffer_append(&reader->text, lt_cursor_take(&reader->cursor, length).data, length);
    return reader->text.failed ? lt_fail_memory(reader->error) : LT_OK;
}
