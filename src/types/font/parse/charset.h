/* The characters that a font is asked for. */
#ifndef LT_TYPES_FONT_PARSE_CHARSET_H
#define LT_TYPES_FONT_PARSE_CHARSET_H

#include "base/error.h"

enum { LT_LAST_CODEPOINT = 0x10FFFF };

/* In ascending order, each once, and without control characters. lt_free frees `codepoints`. */
typedef struct LtCharset {
    int *codepoints;
    size_t count;
} LtCharset;

/* The union of a list such as "32-126,0x400-0x4FF,U+20AC" and the characters of some UTF-8 text. LT_BAD_NAME if the
 * list is wrong, and LT_BAD_DATA if the text is. */
LtStatus lt_charset_make(const char *ranges, LtBytes text, size_t most_glyphs, const LtAllocator *allocator,
                         LtCharset *charset, LtError *error);

#endif
