#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): strict C11 hides madvise */

#include "base/pages.h"

#include <stdint.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

void lt_pages_will_fill(void *block, size_t size) {
#ifdef MADV_POPULATE_WRITE
    const size_t step = (size_t)64 << 10; /* a multiple of any page's size */
    const size_t before = -(uintptr_t)block % step;
    if (size >= before + step) madvise((char *)block + before, (size - before) / step * step, MADV_POPULATE_WRITE);
#else
    (void)block, (void)size;
#endif
}
