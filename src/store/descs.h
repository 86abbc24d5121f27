/* The descriptor that lt_store_desc shows. Its limits follow the root's lantern.toml, while workers may be reading it.
 * So a change makes a new copy, and the earlier ones stay as they are until the store is destroyed. */
#ifndef LT_STORE_DESCS_H
#define LT_STORE_DESCS_H

#include "base/arena.h"
#include "base/thread.h"

#include <lantern/store.h>

typedef struct LtDescs {
    LtMutex mutex;
    const LtStoreDesc *current;
    LtArena copies;
} LtDescs;

/* `first` must outlive them. */
void lt_descs_init(LtDescs *descs, const LtStoreDesc *first);
void lt_descs_destroy(LtDescs *descs);

/* Any thread. */
const LtStoreDesc *lt_descs_current(const LtDescs *descs);

/* False if memory ran out. Main thread. */
bool lt_descs_set_limits(LtDescs *descs, const LtLimits *limits);

#endif
