/* An allocator that fails once: in the first round at the first allocation, in the second at the second, and so on.
 *     for (ScarceMemory memory = {0}; next_shortage(&memory);) { ... &memory.allocator ... }
 * The loop ends after a round in which nothing failed. A round that leaks fails the test. One thread. */
#ifndef SCARCE_MEMORY_H
#define SCARCE_MEMORY_H

#include <lantern/base.h>

typedef struct ScarceMemory {
    LtAllocator allocator;
    size_t round, allocations, living;
    bool has_failed;
} ScarceMemory;

bool next_shortage(ScarceMemory *memory);

#endif
