/* UTF-8, and text files in the other encodings that editors save. */
#ifndef LT_BASE_UNICODE_H
#define LT_BASE_UNICODE_H

#include "base/buffer.h"
#include "base/error.h"

/* False for a surrogate, and past the last code point. */
bool lt_unicode_is_character(uint32_t codepoint);

/* Decodes one character and returns its length, or 0 if the bytes are not UTF-8. */
size_t lt_utf8_decode(const void *bytes, size_t size, uint32_t *codepoint);
void lt_utf8_append(LtBuffer *buffer, uint32_t codepoint);
bool lt_utf8_is_valid(LtBytes bytes);

/* A text file as UTF-8 without a byte order mark. `*text` points into `file` unless that was UTF-16 or UTF-32, which
 * is converted into `converted`. Line ends stay as they are. */
LtStatus lt_utf8_from_file(LtBytes file, LtBuffer *converted, LtBytes *text, LtError *error);

/* Composes accents (NFC) in place, if the result fits in `capacity` bytes. */
void lt_utf8_compose(char *text, size_t capacity);

/* The character that stands for all cases of this one. */
uint32_t lt_unicode_fold(uint32_t codepoint);

#endif
