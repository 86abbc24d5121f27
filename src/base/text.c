#include "base/text.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

static bool same_letters(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (lt_ascii_lower(a[i]) != lt_ascii_lower(b[i])) return false;
    }
    return true;
}

bool lt_text_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool lt_text_equal_caseless(const char *a, const char *b) {
    const size_t length = strlen(a);
    return length == strlen(b) && same_letters(a, b, length);
}

bool lt_text_contains_caseless(const char *text, const char *word, size_t length) {
    for (size_t left = strlen(text); left >= length; left--, text++) {
        if (same_letters(text, word, length)) return true;
    }
    return false;
}

bool lt_text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool lt_text_ends_with(const char *text, const char *end) {
    const size_t text_length = strlen(text);
    const size_t end_length = strlen(end);
    return text_length >= end_length && lt_text_equal(text + text_length - end_length, end);
}

bool lt_text_is_ascii(const char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text >= 0x80) return false;
    }
    return true;
}

/* Each load looks through long lists of short words, for which a loop is several times faster than strcspn. */
static int find_word(const char *words, const char *word, bool caseless) {
    const size_t wanted = strlen(word);
    for (int index = 0; words && *words; index++) {
        size_t length = 0;
        while (words[length] && words[length] != ' ') length++;
        if (length == wanted && (caseless ? same_letters(words, word, length) : memcmp(words, word, length) == 0)) {
            return index;
        }
        words += length;
        while (*words == ' ') words++;
    }
    return -1;
}

int lt_word_index(const char *words, const char *word) {
    return find_word(words, word, false);
}

int lt_word_index_caseless(const char *words, const char *word) {
    return find_word(words, word, true);
}

/* Whether `edits` insertions, deletions, changes or swaps turn one text into the other, case aside. */
static bool within_edits(const char *a, const char *b, size_t edits) {
    while (*a && lt_ascii_lower(*a) == lt_ascii_lower(*b)) {
        a++;
        b++;
    }
    if (!*a || !*b) return strlen(a) + strlen(b) <= edits;
    if (edits == 0) return false;
    const bool swapped = a[1] == b[0] && a[0] == b[1];
    return (swapped && within_edits(a + 2, b + 2, edits - 1)) || within_edits(a + 1, b + 1, edits - 1) ||
           within_edits(a + 1, b, edits - 1) || within_edits(a, b + 1, edits - 1);
}

void lt_nearest_offer(LtNearest *nearest, const char *candidate) {
    const size_t tolerated = LT_MIN(1 + strlen(nearest->wanted) / 5, 3);
    const size_t to_beat = nearest->best ? nearest->distance : tolerated + 1;
    for (size_t edits = 0; edits < to_beat; edits++) {
        if (within_edits(nearest->wanted, candidate, edits)) {
            nearest->best = candidate;
            nearest->distance = edits;
            return;
        }
    }
}

const char *lt_format_size(char text[LT_SIZE_TEXT], uint64_t bytes) {
    static const char *const units[] = {"B", "kB", "MB", "GB", "TB"};
    double amount = (double)bytes;
    size_t unit = 0;
    for (; amount >= 999.95 && unit + 1 < LT_COUNT(units); unit++) amount /= 1000;
    const unsigned tenths = (unsigned)(amount * 10 + 0.5); /* %f follows the locale */
    if (unit == 0) {
        snprintf(text, LT_SIZE_TEXT, "%u B", tenths / 10);
    } else {
        snprintf(text, LT_SIZE_TEXT, "%u.%u %s", tenths / 10, tenths % 10, units[unit]);
    }
    return text;
}

const char *lt_format_excess(char text[LT_EXCESS_TEXT], uint64_t bytes, uint64_t limit) {
    const unsigned long long size = bytes, most = limit, mib = most / LT_MIB;
    if (mib == 0 || most % LT_MIB != 0) {
        snprintf(text, LT_EXCESS_TEXT, "%llu B, and the limit is %llu B", size, most);
    } else if (mib % 1024 != 0) {
        snprintf(text, LT_EXCESS_TEXT, "%llu B, and the limit is %llu MiB (%llu B)", size, mib, most);
    } else {
        snprintf(text, LT_EXCESS_TEXT, "%llu B, and the limit is %llu GiB (%llu B)", size, mib / 1024, most);
    }
    return text;
}
