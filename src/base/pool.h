/* Small blocks that are reused, so that a steady state allocates nothing. */
#ifndef LT_BASE_POOL_H
#define LT_BASE_POOL_H

#include "base/arena.h"
#include "base/list.h"

enum { LT_POOL_CLASSES = 8 };

/* Zero, or zero with an allocator in its arena, is empty. lt_arena_reserve and lt_arena_free apply to the arena. */
typedef struct LtPool {
    LtArena arena;
    LtList spare[LT_POOL_CLASSES]; /* of 128 bytes, 256, and so on; larger blocks go straight to the allocator */
} LtPool;

/* Zeroed and aligned, or NULL. */
void *lt_pool_take(LtPool *pool, size_t size);

/* `size` is what the block was taken with. */
void lt_pool_give_back(LtPool *pool, void *block, size_t size);

#endif
