/* Small string functions that do not depend on the locale. */
#ifndef LT_BASE_TEXT_H
#define LT_BASE_TEXT_H

#include <lantern/base.h>

static inline char lt_ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline char lt_ascii_upper(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

static inline bool lt_ascii_is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool lt_ascii_is_digit(int c) {
    return c >= '0' && c <= '9';
}

/* A hexadecimal digit's value, or 16 for anything else. */
static inline unsigned lt_ascii_digit_value(char c) {
    if (lt_ascii_is_digit(c)) return (unsigned)(c - '0');
    c = lt_ascii_lower(c);
    return c >= 'a' && c <= 'f' ? (unsigned)(c - 'a' + 10) : 16;
}

bool lt_text_equal(const char *a, const char *b);
bool lt_text_equal_caseless(const char *a, const char *b);
bool lt_text_starts_with(const char *text, const char *start);
bool lt_text_ends_with(const char *text, const char *end);
bool lt_text_is_ascii(const char *text);

/* Looks for the first `length` characters of `word`. */
bool lt_text_contains_caseless(const char *text, const char *word, size_t length);

/* The position of a word in a list such as "png jpg bmp", or -1. `words` may be NULL. */
int lt_word_index(const char *words, const char *word);
int lt_word_index_caseless(const char *words, const char *word);

/* Finds what a misspelt word was meant to be. Set `wanted`, and offer each candidate. */
typedef struct LtNearest {
    const char *wanted;
    const char *best; /* the closest candidate so far, or NULL if none was close */
    size_t distance;
} LtNearest;

void lt_nearest_offer(LtNearest *nearest, const char *candidate);

/* Writes a size such as "3.8 MB", and returns `text`. */
enum { LT_SIZE_TEXT = 24 };
const char *lt_format_size(char text[LT_SIZE_TEXT], uint64_t bytes);

/* Writes "1073741825 B, and the limit is 1 GiB (1073741824 B)", and returns `text`. Rounded, the two might be equal. */
enum { LT_EXCESS_TEXT = 96 };
const char *lt_format_excess(char text[LT_EXCESS_TEXT], uint64_t bytes, uint64_t limit);

#endif
