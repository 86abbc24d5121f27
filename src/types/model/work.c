#include "types/model/work.h"

void *lt_model_keep(LtModelWork *work, LtModelValue *value, uint64_t count, size_t size) {
    if (lt_model_spend(&work->file, count, size) != LT_OK) return NULL;
    void *memory = lt_arena_allocate(&value->arena, (size_t)count, size);
    if (!memory) lt_fail_memory(&work->file.error);
    work->bytes += (size_t)count * size;
    return memory;
}
