/* Prefetching. An inner scope holds a few assets at a time while they load in the background. It releases each as it
 * arrives, which makes it the most recently used in the warm cache. */
#ifndef LT_STORE_PREFETCH_H
#define LT_STORE_PREFETCH_H

#include "store/model.h"

/* Releases the prefetches that have settled, and starts more if nothing else is loading. */
void lt_prefetch_update(LtStore *store, double deadline_ms);

#endif
