/* Fails each allocation in turn: the first in the first round, the second in the second, and so on.
 *     for (ScarceMemory memory = {0}; next_shortage(&memory);) { ... &memory.allocator ... }
 * The loop ends after a round in which nothing failed. A round that leaks fails the test. */
#ifndef SCARCE_MEMORY_H
#define SCARCE_MEMORY_H

#include <lantern/base.h>

typedef struct ScarceMemory {
    long round;
    LtAllocator allocator;
} ScarceMemory;

bool next_shortage(ScarceMemory *memory);

/* Whether this round's allocation has failed yet. */
bool has_run_short(const ScarceMemory *memory);

#endif
