#include "types/font/parse/charset.h"

#include "base/text.h"
#include "base/unicode.h"
#include "formats/words.h"

typedef struct Marks {
    unsigned char bits[LT_LAST_CODEPOINT / 8 + 1];
    size_t count;
    uint32_t highest;
} Marks;

static bool is_marked(const Marks *marks, uint32_t codepoint) {
    return (marks->bits[codepoint / 8] >> codepoint % 8 & 1) != 0;
}

static void mark(Marks *marks, uint32_t codepoint) {
    const bool is_control = codepoint < ' ' || (codepoint >= 0x7F && codepoint < 0xA0) || codepoint == 0xFEFF;
    if (is_control || is_marked(marks, codepoint)) return;
    marks->bits[codepoint / 8] |= (unsigned char)(1 << codepoint % 8);
    marks->count++;
    marks->highest = LT_MAX(marks->highest, codepoint);
}

static bool take_codepoint(LtCursor *text, uint32_t *codepoint) {
    lt_skip_spaces(text);
    const bool is_hexadecimal = lt_cursor_accept(text, "0x", 2) || lt_cursor_accept(text, "0X", 2) ||
                                lt_cursor_accept(text, "U+", 2) || lt_cursor_accept(text, "u+", 2);
    const uint32_t base = is_hexadecimal ? 16 : 10;
    const size_t start = text->position;
    for (*codepoint = 0; *codepoint <= LT_LAST_CODEPOINT; text->position++) {
        const unsigned digit = lt_ascii_digit_value((char)lt_peek(text));
        if (digit >= base) break;
        *codepoint = *codepoint * base + digit;
    }
    const bool found = text->position > start;
    lt_skip_spaces(text);
    return found && *codepoint <= LT_LAST_CODEPOINT;
}

static LtStatus mark_ranges(Marks *marks, const char *ranges, LtError *error) {
    LtCursor list = lt_cursor((LtBytes){(const unsigned char *)ranges, strlen(ranges)});
    do {
        const LtBytes item = lt_take_until(&list, ",");
        LtCursor range = lt_cursor(item);
        uint32_t first = 0;
        bool is_sound = take_codepoint(&range, &first);
        uint32_t last = first;
        if (is_sound && lt_cursor_accept(&range, "-", 1)) is_sound = take_codepoint(&range, &last);
        if (!is_sound || last < first || lt_cursor_left(&range) > 0) {
            return lt_fail(
                error, LT_BAD_NAME,
                "'%.*s' in chars is not a code point or a rising range; write it as chars=32-126,0x400-0x4FF",
                LT_WORD_TEXT(item));
        }
        for (uint32_t codepoint = first; codepoint <= last; codepoint++) mark(marks, codepoint);
    } while (lt_cursor_accept(&list, ",", 1));
    return LT_OK;
}

static LtStatus mark_text(Marks *marks, LtBytes text, LtError *error) {
    int line = 1;
    for (size_t at = 0; at < text.size;) {
        uint32_t codepoint = 0;
        const size_t length = lt_utf8_decode(text.data + at, text.size - at, &codepoint);
        if (length == 0) {
            return lt_fail(error, LT_BAD_DATA, "line %d of the chars_from file is not UTF-8; save it as UTF-8", line);
        }
        mark(marks, codepoint);
        line += codepoint == '\n';
        at += length;
    }
    return LT_OK;
}

static LtStatus list_marks(const Marks *marks, size_t most_glyphs, const LtAllocator *allocator, LtCharset *charset,
                           LtError *error) {
    if (marks->count == 0) {
        return lt_fail(error, LT_BAD_NAME, "chars names only control characters; those that show start at 32");
    }
    if (marks->count > most_glyphs) {
        return lt_fail(error, LT_TOO_LARGE,
                       "%zu characters were asked for, and the limit is %zu; ask for fewer, or raise limits.glyphs",
                       marks->count, most_glyphs);
    }
    charset->codepoints = lt_allocate_zeroed(allocator, marks->count, sizeof(int));
    if (!charset->codepoints) return lt_fail_memory(error);
    for (uint32_t codepoint = 0; codepoint <= marks->highest; codepoint++) {
        if (is_marked(marks, codepoint)) charset->codepoints[charset->count++] = (int)codepoint;
    }
    return LT_OK;
}

LtStatus lt_charset_make(const char *ranges, LtBytes text, size_t most_glyphs, const LtAllocator *allocator,
                         LtCharset *charset, LtError *error) {
    *charset = (LtCharset){0};
    Marks *marks = lt_allocate_zeroed(allocator, 1, sizeof *marks);
    if (!marks) return lt_fail_memory(error);
    LtStatus status = mark_ranges(marks, ranges, error);
    if (status == LT_OK) status = mark_text(marks, text, error);
    if (status == LT_OK) status = list_marks(marks, most_glyphs, allocator, charset, error);
    lt_free(allocator, marks);
    return status;
}
