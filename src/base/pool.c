#include "base/pool.h"

#include <string.h>

#define SMALLEST_BLOCK ((size_t)128)

static size_t class_of(size_t size) {
    size_t size_class = 0;
    while (size_class < LT_POOL_CLASSES && size > SMALLEST_BLOCK << size_class) size_class++;
    return size_class;
}

void *lt_pool_take(LtPool *pool, size_t size) {
    const size_t size_class = class_of(size);
    if (size_class == LT_POOL_CLASSES) return lt_allocate_zeroed(pool->arena.allocator, 1, size);
    LtLink *spare = lt_list_take(&pool->spare[size_class]);
    return spare ? memset(spare, 0, size) : lt_arena_allocate(&pool->arena, 1, SMALLEST_BLOCK << size_class);
}

void lt_pool_give_back(LtPool *pool, void *block, size_t size) {
    const size_t size_class = class_of(size);
    if (size_class == LT_POOL_CLASSES) {
        lt_free(pool->arena.allocator, block);
    } else {
        lt_list_prepend(&pool->spare[size_class], block);
    }
}
