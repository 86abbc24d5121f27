/* The steps of a load that has started: decode, wait for dependencies, finish, and end as loaded, failed or cancelled.
 */
#ifndef LT_STORE_LOADER_H
#define LT_STORE_LOADER_H

#include "store/model.h"

/* What a worker runs. */
LtDecodeResult lt_loader_decode(LtJob *job, int thread);

/* Takes a job that the main thread has one step further. `deadline_ms` may be 0. */
void lt_loader_step(LtStore *store, LtJob *job, double deadline_ms);

#endif
