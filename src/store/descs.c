#include "store/descs.h"

void lt_descs_init(LtDescs *descs, const LtStoreDesc *first) {
    *descs = (LtDescs){.current = first, .copies.allocator = &first->allocator};
    lt_mutex_init(&descs->mutex);
}

void lt_descs_destroy(LtDescs *descs) {
    lt_arena_free(&descs->copies);
    lt_mutex_destroy(&descs->mutex);
}

const LtStoreDesc *lt_descs_current(const LtDescs *descs) {
    LtMutex *mutex = (LtMutex *)&descs->mutex;
    lt_mutex_lock(mutex);
    const LtStoreDesc *current = descs->current;
    lt_mutex_unlock(mutex);
    return current;
}

bool lt_descs_set_limits(LtDescs *descs, const LtLimits *limits) {
    LtStoreDesc *copy = lt_arena_allocate(&descs->copies, 1, sizeof *copy);
    if (!copy) return false;
    *copy = *descs->current;
    copy->limits = *limits;
    lt_mutex_lock(&descs->mutex);
    descs->current = copy;
    lt_mutex_unlock(&descs->mutex);
    return true;
}
