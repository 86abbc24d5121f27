#include "support/scarce_memory.h"

#include "support/testing.h"

static void *allocate(size_t size, void *user) {
    ScarceMemory *memory = user;
    if (++memory->allocations == memory->round) {
        memory->has_failed = true;
        return NULL;
    }
    memory->living++;
    return malloc(size);
}

static void release(void *block, void *user) {
    ScarceMemory *memory = user;
    memory->living -= block != NULL;
    free(block);
}

bool next_shortage(ScarceMemory *memory) {
    assert_int_equal(memory->living, 0);
    if (memory->round > 0 && !memory->has_failed) return false;
    *memory = (ScarceMemory){.allocator = {allocate, release, memory}, .round = memory->round + 1};
    return true;
}
