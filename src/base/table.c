#include "base/table.h"

#include "base/memory.h"

static LtTableEntry **bucket_of(const LtTable *table, uint64_t hash) {
    return &table->buckets[hash & (table->bucket_count - 1)];
}

static void chain(LtTable *table, LtTableEntry *entry) {
    LtTableEntry **bucket = bucket_of(table, entry->hash);
    entry->next = *bucket;
    *bucket = entry;
}

bool lt_table_reserve(LtTable *table, size_t count) {
    if (count <= table->bucket_count) return true;
    if (count > SIZE_MAX / 2) return false;

    LtTable larger = *table;
    for (larger.bucket_count = 16; larger.bucket_count < count;) larger.bucket_count *= 2;
    larger.buckets = lt_allocate_zeroed(table->allocator, larger.bucket_count, sizeof(LtTableEntry *));
    if (!larger.buckets) return false;

    for (size_t i = 0; i < table->bucket_count; i++) {
        while (table->buckets[i]) {
            LtTableEntry *entry = table->buckets[i];
            table->buckets[i] = entry->next;
            chain(&larger, entry);
        }
    }
    lt_free(table->allocator, table->buckets);
    *table = larger;
    return true;
}

bool lt_table_insert(LtTable *table, LtTableEntry *entry, uint64_t hash) {
    if (!lt_table_reserve(table, table->count + 1)) return false;
    entry->hash = hash;
    chain(table, entry);
    table->count++;
    return true;
}

void lt_table_remove(LtTable *table, LtTableEntry *entry) {
    LtTableEntry **link = bucket_of(table, entry->hash);
    while (*link != entry) link = &(*link)->next;
    *link = entry->next;
    table->count--;
}

LtTableEntry *lt_table_find(const LtTable *table, uint64_t hash, const LtTableEntry *after) {
    if (table->count == 0) return NULL;
    LtTableEntry *entry = after ? after->next : *bucket_of(table, hash);
    while (entry && entry->hash != hash) entry = entry->next;
    return entry;
}

void lt_table_free(LtTable *table) {
    lt_free(table->allocator, table->buckets);
    *table = (LtTable){.allocator = table->allocator};
}
