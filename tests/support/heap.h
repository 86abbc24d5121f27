#ifndef TESTING_HEAP_H
#define TESTING_HEAP_H

#include <lantern/base.h>

/* An allocator that counts, and fails its `fail_at`th call, counted from 1. */
typedef struct Heap {
    long calls, living, fail_at;
} Heap;
LtAllocator heap_allocator(Heap *heap);
Heap heap_now(const Heap *heap);

#endif
