/* Many small allocations that are freed together. */
#ifndef LT_BASE_ARENA_H
#define LT_BASE_ARENA_H

#include "base/memory.h"

typedef struct LtArenaBlock LtArenaBlock;

/* Zero, or zero with an allocator, is an empty arena. */
typedef struct LtArena {
    const LtAllocator *allocator;
    LtArenaBlock *blocks;
    size_t block_count;
} LtArena;

/* Zeroed and aligned, or NULL. */
void *lt_arena_allocate(LtArena *arena, size_t count, size_t size);

/* A copy with a zero byte after it, or NULL. */
char *lt_arena_duplicate(LtArena *arena, const void *bytes, size_t size);
char *lt_arena_duplicate_string(LtArena *arena, const char *string);

/* Makes sure that the next `size` bytes need no allocation. */
bool lt_arena_reserve(LtArena *arena, size_t size);

void lt_arena_free(LtArena *arena);

#endif
