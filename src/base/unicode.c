#include "base/unicode.h"

#include "base/cursor.h"
#include "base/text.h"
#include "base/utf16.h"
#include "base/web.h"

#ifndef UTF8PROC_STATIC
#define UTF8PROC_STATIC /* on Windows this form links with both the static library and the DLL */
#endif
#include <utf8proc.h>

bool lt_unicode_is_character(uint32_t codepoint) {
    return codepoint <= INT32_MAX && utf8proc_codepoint_valid((utf8proc_int32_t)codepoint);
}

size_t lt_utf8_decode(const void *bytes, size_t size, uint32_t *codepoint) {
    utf8proc_int32_t decoded = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(bytes, (utf8proc_ssize_t)LT_MIN(size, LT_UTF8_LONGEST), &decoded);
    if (length <= 0) return 0;
    *codepoint = (uint32_t)decoded;
    return (size_t)length;
}

size_t lt_utf8_encode(uint32_t codepoint, char out[LT_UTF8_LONGEST]) {
    return (size_t)utf8proc_encode_char((utf8proc_int32_t)codepoint, (utf8proc_uint8_t *)out);
}

void lt_utf8_append(LtBuffer *buffer, uint32_t codepoint) {
    char bytes[LT_UTF8_LONGEST];
    lt_buffer_append(buffer, bytes, lt_utf8_encode(codepoint, bytes));
}

/* 0 if the bytes at that place are not UTF-8. Names are mostly ASCII, which is not worth a call. */
static size_t length_at(LtBytes text, size_t at) {
    uint32_t codepoint = 0;
    return text.data[at] <= '~' ? 1 : lt_utf8_decode(text.data + at, text.size - at, &codepoint);
}

bool lt_utf8_is_valid(LtBytes bytes) {
    for (size_t at = 0, length; at < bytes.size; at += length) {
        length = length_at(bytes, at);
        if (length == 0) return false;
    }
    return true;
}

void lt_utf8_advance(LtBytes text, int *line, int *column) {
    for (size_t at = 0, length; at < text.size; at += LT_MAX(length, 1)) {
        length = length_at(text, at);
        *line += text.data[at] == '\n';
        *column = text.data[at] == '\n' ? 1 : *column + 1;
    }
}

static bool starts_with(LtBytes file, const char *mark, size_t size) {
    return file.size >= size && memcmp(file.data, mark, size) == 0;
}

static bool is_printable(unsigned char c) {
    return c >= '\t' && c <= '~';
}

/* UTF-32, or UTF-16 without a mark. This only words a refusal: such text would otherwise seem to end at once. */
static bool is_unreadable_text(LtBytes file) {
    if (starts_with(file, "\xFF\xFE\0\0", 4) || starts_with(file, "\0\0\xFE\xFF", 4)) return true;
    const unsigned char *b = file.data;
    if (file.size < 4 || (file.size >= 6 && !b[4] && !b[5])) return false;
    return (!b[1] && !b[3] && is_printable(b[0]) && is_printable(b[2])) ||
           (!b[0] && !b[2] && is_printable(b[1]) && is_printable(b[3]));
}

bool lt_unicode_is_wide_text(LtBytes file) {
    return starts_with(file, "\xFF\xFE", 2) || starts_with(file, "\xFE\xFF", 2) || is_unreadable_text(file);
}

LtStatus lt_utf8_from_file(LtBytes file, LtBuffer *converted, LtBytes *text, LtError *error) {
    if (is_unreadable_text(file)) {
        return lt_fail(error, LT_BAD_DATA,
                       "this text is UTF-16 without a byte order mark, or UTF-32; save it as UTF-8");
    }
    LtCursor cursor = lt_cursor(file);
    const bool big_endian = lt_cursor_accept(&cursor, "\xFE\xFF", 2);
    if (!big_endian && !lt_cursor_accept(&cursor, "\xFF\xFE", 2)) {
        *text = starts_with(file, "\xEF\xBB\xBF", 3) ? (LtBytes){file.data + 3, file.size - 3} : file;
        return LT_OK;
    }
    const LtBytes units = {file.data + 2, file.size - 2};
    const LtStatus status = units.size % 2 == 0 ? lt_utf16_convert(units, big_endian, converted) : LT_BAD_DATA;
    if (status == LT_OUT_OF_MEMORY) return lt_fail_memory(error);
    if (status == LT_BAD_DATA) {
        return lt_fail(error, status, "this UTF-16 text is damaged or cut short; save it again as UTF-8");
    }
    if (status != LT_OK) return lt_fail(error, status, "the system cannot convert this UTF-16 text; save it as UTF-8");
    *text = lt_buffer_bytes(converted);
    return LT_OK;
}

void lt_utf8_compose(char *text, size_t capacity) {
    if (lt_text_is_ascii(text)) return;
#ifdef __EMSCRIPTEN__
    /* The linker then drops utf8proc's tables, which are 312 KB. */
    if (lt_utf8_is_valid((LtBytes){(const unsigned char *)text, strlen(text)})) lt_web_compose(text, capacity);
#else
    enum { MOST_CHARACTERS = 2048, OPTIONS = UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE };
    utf8proc_int32_t characters[MOST_CHARACTERS + 1];
    const utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)text, 0, characters, MOST_CHARACTERS, (utf8proc_option_t)OPTIONS);
    if (count < 0 || count > MOST_CHARACTERS) return;
    const utf8proc_ssize_t size = utf8proc_reencode(characters, count, (utf8proc_option_t)OPTIONS);
    if (size >= 0 && (size_t)size < capacity) memcpy(text, characters, (size_t)size + 1);
#endif
}

uint32_t lt_unicode_fold(uint32_t codepoint) {
    return (uint32_t)utf8proc_toupper((utf8proc_int32_t)codepoint);
}
