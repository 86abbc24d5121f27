#include "base/json_library.h"

#include "base/memory.h"

#include <string.h>

static void *allocate(void *allocator, size_t size) {
    return lt_allocate(allocator, size);
}

static void release(void *allocator, void *memory) {
    lt_free(allocator, memory);
}

static void *reallocate(void *allocator, void *memory, size_t old_size, size_t size) {
    void *moved = lt_allocate(allocator, size);
    if (!moved || !memory) return moved;
    memcpy(moved, memory, LT_MIN(old_size, size));
    lt_free(allocator, memory);
    return moved;
}

yyjson_alc lt_yyjson_allocator(const LtAllocator *allocator) {
    return (yyjson_alc){allocate, reallocate, release, (void *)allocator};
}
