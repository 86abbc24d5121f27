#include "base/escape.h"

#include "base/unicode.h"

#include <stdio.h>
#include <string.h>

enum { SPELLING_SIZE = sizeof "\\xHH" };

static bool is_harmless(uint32_t c) {
    const bool is_control = c < ' ' || (c >= 0x7F && c <= 0x9F);
    const bool breaks_or_turns_the_line = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return !is_control && !breaks_or_turns_the_line;
}

/* Spells the next character or, if that must be escaped, its first byte. Returns how many bytes it took. */
static size_t spell_next(const char *text, size_t left, char spelling[SPELLING_SIZE]) {
    uint32_t codepoint = (unsigned char)*text;
    const size_t length = codepoint <= '~' ? 1 : lt_utf8_decode(text, left, &codepoint);
    if (length > 0 && is_harmless(codepoint)) {
        memcpy(spelling, text, length);
        spelling[length] = '\0';
        return length;
    }
    switch (*text) {
    case '\n': snprintf(spelling, SPELLING_SIZE, "\\n"); break;
    case '\r': snprintf(spelling, SPELLING_SIZE, "\\r"); break;
    case '\t': snprintf(spelling, SPELLING_SIZE, "\\t"); break;
    default: snprintf(spelling, SPELLING_SIZE, "\\x%02X", (unsigned char)*text); break;
    }
    return 1;
}

/* How many of the text's bytes fit in `capacity` once they are escaped. `*size` is what they take, with a zero byte. */
static size_t measure(const char *text, size_t capacity, size_t *size) {
    const size_t length = strlen(text);
    size_t at = 0;
    for (*size = 1; at < length;) {
        char spelling[SPELLING_SIZE];
        const size_t taken = spell_next(text + at, length - at, spelling);
        if (strlen(spelling) > capacity - *size) break;
        *size += strlen(spelling);
        at += taken;
    }
    return at;
}

size_t lt_escaped_size(const char *text) {
    size_t size = 0;
    measure(text, SIZE_MAX, &size);
    return size;
}

void lt_escape(char *text, size_t capacity) {
    size_t size = 0;
    const size_t kept = measure(text, capacity, &size);
    /* Once the text lies at the end of its room, writing never overtakes reading. */
    char *const end = text + size - 1;
    const char *from = memmove(end - kept, text, kept);
    while (from < end) {
        char spelling[SPELLING_SIZE];
        from += spell_next(from, (size_t)(end - from), spelling);
        for (const char *c = spelling; *c; c++) *text++ = *c;
    }
    *end = '\0';
}
