#include "gen/map.h"

#include "base/hash.h"
#include "base/text.h"

Map lt_map_make(const LtAllocator *allocator) {
    return (Map){.table.allocator = allocator, .arena.allocator = allocator};
}

void lt_map_free(Map *map) {
    lt_table_free(&map->table);
    lt_arena_free(&map->arena);
}

static MapEntry *find(const Map *map, const char *key, uint64_t hash) {
    for (LtTableEntry *link = NULL; (link = lt_table_find(&map->table, hash, link));) {
        MapEntry *entry = LT_OWNER(link, MapEntry, link);
        if (lt_text_equal(entry->key, key)) return entry;
    }
    return NULL;
}

const MapEntry *lt_map_add(Map *map, const char *key, size_t number) {
    const uint64_t hash = lt_hash_string(0, key);
    MapEntry *entry = find(map, key, hash);
    if (!entry) {
        entry = lt_arena_allocate(&map->arena, 1, sizeof *entry);
        if (!entry) return NULL;
        *entry = (MapEntry){.key = lt_arena_duplicate_string(&map->arena, key), .first = number};
        if (!entry->key || !lt_table_insert(&map->table, &entry->link, hash)) return NULL;
    }
    entry->count++;
    return entry;
}

const MapEntry *lt_map_find(const Map *map, const char *key) {
    return find(map, key, lt_hash_string(0, key));
}
