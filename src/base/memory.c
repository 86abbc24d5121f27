#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *lt_allocate(const LtAllocator *allocator, size_t size) {
    size = LT_MAX(size, 1);
    return allocator && allocator->allocate ? allocator->allocate(size, allocator->user) : malloc(size);
}

void *lt_allocate_zeroed(const LtAllocator *allocator, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / size) return NULL;
    void *memory = lt_allocate(allocator, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void lt_free(const LtAllocator *allocator, const void *memory) {
    if (!memory) return;
    if (!allocator || !allocator->allocate) {
        free((void *)memory);
    } else if (allocator->release) {
        allocator->release((void *)memory, allocator->user);
    }
}

char *lt_duplicate(const LtAllocator *allocator, const void *bytes, size_t size) {
    char *copy = size < SIZE_MAX ? lt_allocate(allocator, size + 1) : NULL;
    if (!copy) return NULL;
    if (size > 0) memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

char *lt_duplicate_string(const LtAllocator *allocator, const char *string) {
    return lt_duplicate(allocator, string, strlen(string));
}

void *lt_grow(const LtAllocator *allocator, void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (wanted > SIZE_MAX / 2 / item_size) return items;
    const size_t larger = LT_MAX(wanted, LT_MAX(*capacity * 2, 4));
    void *moved = lt_allocate(allocator, larger * item_size);
    if (!moved) return items;
    if (items) memcpy(moved, items, *capacity * item_size);
    lt_free(allocator, items);
    *capacity = larger;
    return moved;
}
