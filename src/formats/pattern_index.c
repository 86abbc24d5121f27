#include "formats/pattern_index.h"

#include <stdlib.h>
#include <string.h>

enum { GRAM_SIZE = 4, FILTER_BITS = 1 << 15, COUNTERS = 1 << 12 };

/* Where a pattern is filed that has no four plain bytes in a row. Every search looks there. */
enum { NO_GRAM = 0 };

/* The runs of four bytes, or grams, in a text that is read with a slash before it and its zero after it. With the
 * slash, a pattern's "any folders, then x" has the same grams as the path "x". */
typedef struct Grams {
    const char *next; /* NULL at the end */
    const char *wildcards;
    uint32_t gram;
    size_t plain_bytes;
} Grams;

static Grams grams_of(const char *text, const char *wildcards) {
    return (Grams){text, wildcards, '/', 1};
}

static bool next_gram(Grams *grams) {
    while (grams->next) {
        const char c = *grams->next;
        grams->next = c ? grams->next + 1 : NULL;
        grams->gram = grams->gram << 8 | (unsigned char)c;
        grams->plain_bytes = c && grams->wildcards && strchr(grams->wildcards, c) ? 0 : grams->plain_bytes + 1;
        if (grams->plain_bytes >= GRAM_SIZE) return true;
    }
    return false;
}

static uint32_t hash_of(uint32_t gram) {
    return (gram * 0x9E3779B1U >> 17) % FILTER_BITS;
}

static uint32_t rarest_gram(const char *pattern, const uint32_t *counts) {
    uint32_t rarest = NO_GRAM, fewest = UINT32_MAX;
    for (Grams grams = grams_of(pattern, "*?"); next_gram(&grams);) {
        const uint32_t count = counts[hash_of(grams.gram) % COUNTERS];
        if (count < fewest) rarest = grams.gram;
        fewest = LT_MIN(fewest, count);
    }
    return rarest;
}

static int compare_keys(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

bool lt_pattern_index_make(LtPatternIndex *index, const char *const *patterns, size_t count, LtArena *arena) {
    *index = (LtPatternIndex){0};
    if (count == 0) return true;
    uint64_t *keys = lt_arena_allocate(arena, count, sizeof *keys);
    unsigned char *filter = lt_arena_allocate(arena, FILTER_BITS / 8, 1);
    if (!keys || !filter) return false;

    uint32_t counts[COUNTERS] = {0};
    for (size_t i = 0; i < count; i++) {
        for (Grams grams = grams_of(patterns[i], "*?"); next_gram(&grams);) counts[hash_of(grams.gram) % COUNTERS]++;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t gram = rarest_gram(patterns[i], counts);
        keys[i] = (uint64_t)gram << 32 | i;
        filter[hash_of(gram) / 8] |= (unsigned char)(1U << hash_of(gram) % 8);
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    *index = (LtPatternIndex){patterns, count, keys, filter};
    return true;
}

static bool is_filed_under(const LtPatternIndex *index, size_t place, uint64_t gram) {
    return place < index->count && index->keys[place] >> 32 == gram;
}

static void look_up(LtPatternSearch *search, uint32_t gram) {
    const LtPatternIndex *index = search->index;
    if (!(index->filter[hash_of(gram) / 8] >> hash_of(gram) % 8 & 1)) return;
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (index->keys[middle] >> 32 < gram) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const bool has_room = search->head_count < LT_COUNT(search->heads);
    if (has_room && is_filed_under(index, low, gram)) search->heads[search->head_count++] = (uint32_t)low;
}

void lt_pattern_search_start(LtPatternSearch *search, const LtPatternIndex *index, const char *path) {
    search->index = index;
    search->path = path;
    search->head_count = 0;
    if (index->count == 0) return;
    look_up(search, NO_GRAM);
    for (Grams grams = grams_of(path, NULL); next_gram(&grams);) look_up(search, grams.gram);
}

/* A path may have one gram twice, so several heads may be at the same pattern. */
static uint32_t take_lowest(LtPatternSearch *search) {
    const uint64_t *keys = search->index->keys;
    uint32_t lowest = UINT32_MAX;
    for (size_t i = 0; i < search->head_count; i++) lowest = LT_MIN(lowest, (uint32_t)keys[search->heads[i]]);
    for (size_t i = search->head_count; i-- > 0;) {
        const uint64_t key = keys[search->heads[i]];
        if ((uint32_t)key != lowest || is_filed_under(search->index, ++search->heads[i], key >> 32)) continue;
        search->heads[i] = search->heads[--search->head_count];
    }
    return lowest;
}

bool lt_pattern_search_next(LtPatternSearch *search, size_t *number) {
    while (search->head_count > 0) {
        *number = take_lowest(search);
        if (lt_glob_match(search->index->patterns[*number], search->path)) return true;
    }
    return false;
}
