/* Advice to the system about memory. */
#ifndef LT_BASE_PAGES_H
#define LT_BASE_PAGES_H

#include <stddef.h>

/* Says that all of a new block is about to be written. Mapping its pages in one call costs less than a fault for each.
 * Only Linux takes the advice. Any thread. */
void lt_pages_will_fill(void *block, size_t size);

#endif
