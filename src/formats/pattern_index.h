/* Finds which of many glob patterns match a path, without trying each one.
 *
 * Each pattern is filed under four bytes that all of its matches must contain. A search looks up each run of four bytes
 * in the path, and tries only the patterns that are filed there. */
#ifndef LT_FORMATS_PATTERN_INDEX_H
#define LT_FORMATS_PATTERN_INDEX_H

#include "base/arena.h"
#include "formats/name.h"

/* Zero has no patterns. */
typedef struct LtPatternIndex {
    const char *const *patterns;
    size_t count;
    const uint64_t *keys;        /* sorted; a pattern's four bytes, and then its number */
    const unsigned char *filter; /* a bit for each hash of four bytes, which is set if a pattern may be filed there */
} LtPatternIndex;

/* The patterns are normalized, and must outlive the index. False if memory ran out. */
bool lt_pattern_index_make(LtPatternIndex *index, const char *const *patterns, size_t count, LtArena *arena);

typedef struct LtPatternSearch {
    const LtPatternIndex *index;
    const char *path;
    uint32_t heads[LT_NAME_SIZE]; /* for each run of keys that is not used up, the place of its next key */
    size_t head_count;
} LtPatternSearch;

void lt_pattern_search_start(LtPatternSearch *search, const LtPatternIndex *index, const char *path);

/* Gives the numbers of the patterns that match, from the lowest. False when there are no more. */
bool lt_pattern_search_next(LtPatternSearch *search, size_t *number);

#endif
