/* Counts strings, and remembers a number for each. */
#ifndef LANTERN_GEN_MAP_H
#define LANTERN_GEN_MAP_H

#include "base/arena.h"
#include "base/table.h"

typedef struct MapEntry {
    LtTableEntry link;
    const char *key;
    size_t first; /* the number that came with the key when it was new */
    size_t count; /* how often the key was added */
} MapEntry;

typedef struct Map {
    LtTable table;
    LtArena arena;
} Map;

Map lt_map_make(const LtAllocator *allocator);
void lt_map_free(Map *map);

/* Copies the key. NULL if memory ran out. */
const MapEntry *lt_map_add(Map *map, const char *key, size_t number);
const MapEntry *lt_map_find(const Map *map, const char *key);

#endif
