/* UTF-8, from utf8proc, and text files: those are UTF-8, or UTF-16 with a byte order mark. Any thread. */
#ifndef LT_BASE_UNICODE_H
#define LT_BASE_UNICODE_H

#include "base/buffer.h"
#include "base/error.h"

#define LT_UTF8_LONGEST ((size_t)4) /* bytes in one character */

/* False for a surrogate, and past the last code point. */
bool lt_unicode_is_character(uint32_t codepoint);

/* Decodes one character and returns its length. If the bytes are not UTF-8 that is 0, and `*codepoint` stays. */
size_t lt_utf8_decode(const void *bytes, size_t size, uint32_t *codepoint);

/* Returns the length. No zero byte follows. */
size_t lt_utf8_encode(uint32_t codepoint, char out[LT_UTF8_LONGEST]);
void lt_utf8_append(LtBuffer *buffer, uint32_t codepoint);
bool lt_utf8_is_valid(LtBytes bytes);

/* Moves a line and a column, which count from 1, over the text. A byte that is not UTF-8 is one column. */
void lt_utf8_advance(LtBytes text, int *line, int *column);

/* Whether a file starts as text that lt_utf8_from_file converts, or refuses for its encoding. */
bool lt_unicode_is_wide_text(LtBytes file);

/* A text file as UTF-8 without a byte order mark. `*text` points into `file` unless that was UTF-16, which is converted
 * into `converted`. Line ends stay as they are. */
LtStatus lt_utf8_from_file(LtBytes file, LtBuffer *converted, LtBytes *text, LtError *error);

/* Composes accents (NFC) in place, if the text is UTF-8 and the result fits in `capacity` bytes. */
void lt_utf8_compose(char *text, size_t capacity);

/* The character that stands for all cases of this one. It links utf8proc's tables, so only the tool calls it. */
uint32_t lt_unicode_fold(uint32_t codepoint);

#endif
