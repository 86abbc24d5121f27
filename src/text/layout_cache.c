#include "text/layout_cache.h"

#include "base/hash.h"

#include <string.h>

#define MOST_BYTES (4 * LT_MIB)
enum { MOST_IDLE_FRAMES = 120 };

typedef struct Entry {
    LtTableEntry link;
    LtLink age_link;
    uint64_t used_in_frame;
    size_t bytes;
    LtTextLayout layout;
    size_t text_size;
    unsigned char text[];
} Entry;

static uint64_t hash_of(const LtLayoutRequest *request) {
    const float lengths[] = {request->wrap_width, request->letter_spacing};
    uint64_t hash = lt_hash_mix(request->chain->identity, (uint64_t)request->alignment);
    hash = lt_hash_string(lt_hash_bytes(hash, lengths, sizeof lengths), request->language.text);
    return lt_hash_bytes(hash, request->text.data, request->text.size);
}

static Entry *oldest(const LtLayoutCache *cache) {
    return LT_OWNER(cache->by_age.first, Entry, age_link);
}

static void forget_oldest(LtLayoutCache *cache) {
    Entry *entry = LT_OWNER(lt_list_take(&cache->by_age), Entry, age_link);
    lt_table_remove(&cache->table, &entry->link);
    cache->bytes -= entry->bytes;
    lt_text_layout_free(&entry->layout, cache->table.allocator);
    lt_free(cache->table.allocator, entry);
}

const LtTextLayout *lt_layout_cache_find(LtLayoutCache *cache, const LtLayoutRequest *request) {
    const uint64_t hash = hash_of(request);
    const LtBytes text = request->text;
    for (LtTableEntry *link = NULL; (link = lt_table_find(&cache->table, hash, link)) != NULL;) {
        Entry *entry = LT_OWNER(link, Entry, link);
        if (entry->text_size != text.size || memcmp(entry->text, text.data, text.size) != 0) continue;
        entry->used_in_frame = cache->frame;
        lt_list_remove(&cache->by_age, &entry->age_link);
        lt_list_append(&cache->by_age, &entry->age_link);
        return &entry->layout;
    }
    return NULL;
}

const LtTextLayout *lt_layout_cache_add(LtLayoutCache *cache, const LtLayoutRequest *request) {
    const LtAllocator *allocator = cache->table.allocator;
    Entry *entry = lt_allocate(allocator, sizeof *entry + request->text.size);
    if (!entry) return NULL;
    if (!lt_text_layout_make(request, allocator, &entry->layout) ||
        !lt_table_insert(&cache->table, &entry->link, hash_of(request))) {
        lt_text_layout_free(&entry->layout, allocator);
        lt_free(allocator, entry);
        return NULL;
    }
    entry->used_in_frame = cache->frame;
    entry->text_size = request->text.size;
    memcpy(entry->text, request->text.data, entry->text_size);
    entry->bytes = sizeof *entry + entry->text_size + entry->layout.glyphs.capacity * sizeof(LtPlacedGlyph) +
                   entry->layout.missing.capacity * sizeof(uint32_t);

    /* One very long text must not push out the labels around it, nor they it. */
    cache->bytes += entry->bytes = LT_MIN(entry->bytes, MOST_BYTES / 2);
    while (cache->bytes > MOST_BYTES) forget_oldest(cache);
    lt_list_append(&cache->by_age, &entry->age_link);
    return &entry->layout;
}

void lt_layout_cache_update(LtLayoutCache *cache) {
    cache->frame++;
    while (oldest(cache) && cache->frame - oldest(cache)->used_in_frame > MOST_IDLE_FRAMES) forget_oldest(cache);
}

void lt_layout_cache_free(LtLayoutCache *cache) {
    while (oldest(cache)) forget_oldest(cache);
    lt_table_free(&cache->table);
}
