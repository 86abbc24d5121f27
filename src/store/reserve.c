#include "store/reserve.h"

#include "store/shortcuts.h"

/* What the reserve allows for each asset: its slot, its id with a name, and three holds. */
enum { POOL_BYTES_PER_ASSET = 800, POOL_BYTES_FOR_SCENES = 64 * 1024, HOLDS_PER_ASSET = 3 };

/* A number that grows whenever one of the store's tables does. */
static size_t footprint(const LtStore *store) {
    return store->pool.arena.block_count + store->slots_by_hash.bucket_count + store->slots.capacity +
           store->holds.bucket_count + store->shortcuts.mask;
}

bool lt_reserve_allocate(LtStore *store) {
    const LtCatalog *catalog = store->desc.catalog;
    const size_t capacity = store->desc.capacity;
    const size_t slots = LT_MAX(LT_MAX(capacity, 1), catalog ? catalog->asset_count : 0);
    if (slots > SIZE_MAX / 4 / POOL_BYTES_PER_ASSET) return false;

    return lt_arena_reserve(&store->pool.arena, capacity * POOL_BYTES_PER_ASSET + POOL_BYTES_FOR_SCENES) &&
           lt_table_reserve(&store->slots_by_hash, slots) && LT_RESERVE(store->allocator, &store->slots, slots) &&
           lt_table_reserve(&store->holds, capacity * HOLDS_PER_ASSET) && lt_shortcuts_reserve(store, slots);
}

void lt_reserve_start_counting(LtStore *store) {
    store->stats.reserve_growths = 0;
    store->reserved_footprint = footprint(store);
}

void lt_reserve_check(LtStore *store) {
    if (footprint(store) != store->reserved_footprint) store->stats.reserve_growths++;
    store->reserved_footprint = footprint(store);
}
