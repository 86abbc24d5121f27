/* Allocation through an LtAllocator. NULL, or a zeroed one, means malloc and free. */
#ifndef LT_BASE_MEMORY_H
#define LT_BASE_MEMORY_H

#include <lantern/base.h>

#define LT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define LT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define LT_MAX(a, b) ((a) > (b) ? (a) : (b))
#define LT_KIB ((size_t)1 << 10)
#define LT_MIB ((size_t)1 << 20)

/* Enough for any type that a game may keep in a value or a scene's state. */
#define LT_ALIGNMENT ((size_t)16)
#define LT_ALIGN(size) (((size) + LT_ALIGNMENT - 1) & ~(LT_ALIGNMENT - 1))

void *lt_allocate(const LtAllocator *allocator, size_t size);
void *lt_allocate_zeroed(const LtAllocator *allocator, size_t count, size_t size);
void lt_free(const LtAllocator *allocator, const void *memory);

/* A copy with a zero byte after it. */
char *lt_duplicate(const LtAllocator *allocator, const void *bytes, size_t size);
char *lt_duplicate_string(const LtAllocator *allocator, const char *string);

/* A growable array of T. Zero is empty; lt_free(allocator, array.items) frees it. */
#define LT_ARRAY(T)                                        \
    struct {                                               \
        T *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count, capacity;                            \
    }

/* Both are false, and leave the array as it was, if memory ran out. They evaluate `array` more than once. */
#define LT_RESERVE(allocator, array, wanted)                                                                \
    ((wanted) <= (array)->capacity ||                                                                       \
     ((array)->items = lt_grow(allocator, (array)->items, &(array)->capacity, wanted, LT_ITEM_SIZE(array)), \
      (wanted) <= (array)->capacity))
#define LT_PUSH(allocator, array, ...)                   \
    (LT_RESERVE(allocator, array, (array)->count + 1) && \
     ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))
#define LT_ITEM_SIZE(array) sizeof(*(array)->items) /* NOLINT(bugprone-sizeof-expression): items may be pointers */

/* Moves the items to a block with room for `wanted` or more. Returns the old block if there is no memory. */
void *lt_grow(const LtAllocator *allocator, void *items, size_t *capacity, size_t wanted, size_t item_size);

#endif
