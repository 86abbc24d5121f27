#include "support/heap.h"

#include "base/thread.h"

#include <stdlib.h>

static LtMutex mutex = LT_MUTEX_INITIALIZER;

static void *heap_allocate(size_t size, void *user) {
    Heap *heap = user;
    lt_mutex_lock(&mutex);
    bool fails = ++heap->calls == heap->fail_at;
    heap->living += !fails;
    lt_mutex_unlock(&mutex);
    return fails ? NULL : malloc(size);
}

static void heap_release(void *memory, void *user) {
    lt_mutex_lock(&mutex);
    ((Heap *)user)->living--;
    lt_mutex_unlock(&mutex);
    free(memory);
}

LtAllocator heap_allocator(Heap *heap) {
    return (LtAllocator){heap_allocate, heap_release, heap};
}

Heap heap_now(const Heap *heap) {
    lt_mutex_lock(&mutex);
    Heap now = *heap;
    lt_mutex_unlock(&mutex);
    return now;
}
