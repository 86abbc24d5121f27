/* The layouts of the texts that were drawn or measured lately. Most are drawn again in the next frame. */
#ifndef LT_TEXT_LAYOUT_CACHE_H
#define LT_TEXT_LAYOUT_CACHE_H

#include "text/layout.h"

/* Set the table's allocator, and zero the rest. */
typedef struct LtLayoutCache {
    LtTable table;
    LtList by_age; /* the least recently used first */
    size_t bytes;
    uint64_t frame;
} LtLayoutCache;

/* The results last until the next call on the cache. The first is NULL if the request is new, and the second, which
 * lays it out, if memory ran out. */
const LtTextLayout *lt_layout_cache_find(LtLayoutCache *cache, const LtLayoutRequest *request);
const LtTextLayout *lt_layout_cache_add(LtLayoutCache *cache, const LtLayoutRequest *request);

/* Starts a frame, and forgets what has not been used for a while. */
void lt_layout_cache_update(LtLayoutCache *cache);
void lt_layout_cache_free(LtLayoutCache *cache);

#endif
