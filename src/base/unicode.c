#include "base/unicode.h"

#include "base/cursor.h"
#include "base/text.h"

#define UTF8PROC_STATIC /* on Windows this form links with both the static library and the DLL */
#include <utf8proc.h>

bool lt_unicode_is_character(uint32_t codepoint) {
    return codepoint <= 0x10FFFF && (codepoint < 0xD800 || codepoint > 0xDFFF);
}

size_t lt_utf8_decode(const void *bytes, size_t size, uint32_t *codepoint) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *b = bytes;
    if (size == 0) return 0;
    *codepoint = b[0];
    if (b[0] < 0x80) return 1;

    const size_t length = b[0] >= 0xF0 ? 4 : b[0] >= 0xE0 ? 3 : 2;
    if (b[0] < 0xC0 || b[0] >= 0xF8 || length > size) return 0;
    uint32_t value = b[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((b[i] & 0xC0) != 0x80) return 0;
        value = value << 6 | (b[i] & 0x3FU);
    }
    if (value < smallest[length] || !lt_unicode_is_character(value)) return 0;
    *codepoint = value;
    return length;
}

void lt_utf8_append(LtBuffer *buffer, uint32_t codepoint) {
    static const uint32_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t length = codepoint < 0x80 ? 1 : codepoint < 0x800 ? 2 : codepoint < 0x10000 ? 3 : 4;
    unsigned char *out = lt_buffer_extend(buffer, length);
    if (!out) return;
    for (size_t i = length - 1; i > 0; i--, codepoint >>= 6) out[i] = (unsigned char)(0x80 | (codepoint & 0x3F));
    out[0] = (unsigned char)(lead[length] | codepoint);
}

bool lt_utf8_is_valid(LtBytes bytes) {
    uint32_t codepoint = 0;
    for (size_t at = 0; at < bytes.size;) {
        const size_t length = lt_utf8_decode(bytes.data + at, bytes.size - at, &codepoint);
        if (length == 0) return false;
        at += length;
    }
    return true;
}

typedef struct WideEncoding {
    const char *mark;
    size_t unit_size;
    bool big_endian;
} WideEncoding;

/* UTF-32 comes first because its little-endian mark starts with UTF-16's. */
static const WideEncoding wide_encodings[] = {
    {"\xFF\xFE\0\0", 4, false}, {"\0\0\xFE\xFF", 4, true}, {"\xFF\xFE", 2, false}, {"\xFE\xFF", 2, true}};

static uint32_t next_unit(LtCursor *cursor, const WideEncoding *encoding) {
    if (encoding->unit_size == 4) return encoding->big_endian ? lt_cursor_be32(cursor) : lt_cursor_le32(cursor);
    return encoding->big_endian ? lt_cursor_be16(cursor) : lt_cursor_le16(cursor);
}

/* Without a mark, UTF-16 gives itself away by opening with two ASCII characters, each beside a zero byte. */
static const WideEncoding *accept_wide_encoding(LtCursor *cursor) {
    for (size_t i = 0; i < LT_COUNT(wide_encodings); i++) {
        if (lt_cursor_accept(cursor, wide_encodings[i].mark, wide_encodings[i].unit_size)) return &wide_encodings[i];
    }
    for (size_t i = 2; i < LT_COUNT(wide_encodings); i++) {
        LtCursor ahead = *cursor;
        const uint32_t first = next_unit(&ahead, &wide_encodings[i]);
        const uint32_t second = next_unit(&ahead, &wide_encodings[i]);
        if (first >= '\t' && first <= '~' && second >= '\t' && second <= '~') return &wide_encodings[i];
    }
    return NULL;
}

LtStatus lt_utf8_from_file(LtBytes file, LtBuffer *converted, LtBytes *text, LtError *error) {
    LtCursor cursor = lt_cursor(file);
    const WideEncoding *encoding = accept_wide_encoding(&cursor);
    if (!encoding) {
        *text = lt_cursor_accept(&cursor, "\xEF\xBB\xBF", 3) ? (LtBytes){file.data + 3, file.size - 3} : file;
        return LT_OK;
    }
    while (lt_cursor_left(&cursor) > 0) {
        uint32_t codepoint = next_unit(&cursor, encoding);
        if (encoding->unit_size == 2 && (codepoint & 0xFC00) == 0xD800) {
            const uint32_t low = next_unit(&cursor, encoding);
            if ((low & 0xFC00) == 0xDC00) codepoint = 0x10000 + ((codepoint & 0x3FF) << 10 | (low & 0x3FF));
        }
        if (cursor.overrun || !lt_unicode_is_character(codepoint)) {
            return lt_fail(error, LT_BAD_DATA, "this UTF-%d text is damaged or cut short; save it again as UTF-8",
                           (int)encoding->unit_size * 8);
        }
        lt_utf8_append(converted, codepoint);
    }
    *text = lt_buffer_bytes(converted);
    return converted->failed ? lt_fail_memory(error) : LT_OK;
}

void lt_utf8_compose(char *text, size_t capacity) {
    enum { MOST_CHARACTERS = 2048, OPTIONS = UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE };
    if (lt_text_is_ascii(text)) return;

    utf8proc_int32_t characters[MOST_CHARACTERS + 1];
    const utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)text, 0, characters, MOST_CHARACTERS, (utf8proc_option_t)OPTIONS);
    if (count < 0 || count > MOST_CHARACTERS) return;
    const utf8proc_ssize_t size = utf8proc_reencode(characters, count, (utf8proc_option_t)OPTIONS);
    if (size >= 0 && (size_t)size < capacity) memcpy(text, characters, (size_t)size + 1);
}

uint32_t lt_unicode_fold(uint32_t codepoint) {
    return (uint32_t)utf8proc_toupper((utf8proc_int32_t)codepoint);
}
