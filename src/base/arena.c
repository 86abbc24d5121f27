#include "base/arena.h"

#include "base/pages.h"

#include <string.h>

struct LtArenaBlock {
    LtArenaBlock *next;
    size_t size, used;
};

#define HEADER_SIZE LT_ALIGN(sizeof(LtArenaBlock))

bool lt_arena_reserve(LtArena *arena, size_t size) {
    const LtArenaBlock *last = arena->blocks;
    if (last && size <= last->size - last->used) return true;
    if (size > SIZE_MAX / 2) return false;

    const size_t usual = last ? LT_MIN(last->size * 2, LT_MIB) : 256;
    const size_t block_size = LT_MAX(size, usual);
    LtArenaBlock *block = lt_allocate(arena->allocator, HEADER_SIZE + block_size);
    if (!block) return false;
    *block = (LtArenaBlock){.next = arena->blocks, .size = block_size};
    arena->blocks = block;
    arena->block_count++;
    return true;
}

void *lt_arena_allocate(LtArena *arena, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size) return NULL;
    const size_t total = LT_ALIGN(count * size);
    if (!lt_arena_reserve(arena, total)) return NULL;
    unsigned char *memory = (unsigned char *)arena->blocks + HEADER_SIZE + arena->blocks->used;
    arena->blocks->used += total;
    lt_pages_will_fill(memory, total);
    return memset(memory, 0, total);
}

char *lt_arena_duplicate(LtArena *arena, const void *bytes, size_t size) {
    char *copy = lt_arena_allocate(arena, size + 1, 1);
    if (copy && size > 0) memcpy(copy, bytes, size);
    return copy;
}

char *lt_arena_duplicate_string(LtArena *arena, const char *string) {
    return lt_arena_duplicate(arena, string, strlen(string));
}

void lt_arena_free(LtArena *arena) {
    while (arena->blocks) {
        LtArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        lt_free(arena->allocator, block);
    }
    arena->block_count = 0;
}
