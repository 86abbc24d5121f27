#include "support/scarce_memory.h"

#include "support/heap.h"
#include "support/testing.h"

static Heap heap;

bool has_run_short(const ScarceMemory *memory) {
    return heap.calls >= memory->round;
}

bool next_shortage(ScarceMemory *memory) {
    if (memory->round > 0) assert_int_equal(heap.living, 0);
    if (!has_run_short(memory)) return false;
    heap = (Heap){.fail_at = ++memory->round};
    memory->allocator = heap_allocator(&heap);
    return true;
}
