/* A hash table whose entries live inside the items. Only its buckets are allocated. */
#ifndef LT_BASE_TABLE_H
#define LT_BASE_TABLE_H

#include "base/list.h"

typedef struct LtTableEntry {
    struct LtTableEntry *next;
    uint64_t hash;
} LtTableEntry;

/* Zero, or zero with an allocator, is empty. */
typedef struct LtTable {
    const LtAllocator *allocator;
    LtTableEntry **buckets;
    size_t bucket_count, count;
} LtTable;

bool lt_table_reserve(LtTable *table, size_t count);

/* False if memory ran out. Items may share a hash. */
bool lt_table_insert(LtTable *table, LtTableEntry *entry, uint64_t hash);
void lt_table_remove(LtTable *table, LtTableEntry *entry);

/* The entries that have this hash, one after another: pass NULL for the first. LT_OWNER gives the item. */
LtTableEntry *lt_table_find(const LtTable *table, uint64_t hash, const LtTableEntry *after);

void lt_table_free(LtTable *table);

#endif
