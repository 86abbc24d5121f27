/* The load context that a type's callbacks get: its memory and its outcome. */
#ifndef LT_STORE_LOAD_H
#define LT_STORE_LOAD_H

#include "store/model.h"

/* `slot` is NULL for a placeholder. NULL if memory ran out. lt_load_destroy, in load_files.h, frees it. */
LtLoad *lt_load_create(LtStore *store, LtSlot *slot, const LtType *type);

/* Runs one of the type's main-thread callbacks, if it has it. */
void lt_load_call(LtLoad *load, void (*callback)(LtLoad *));

/* These are for the thread that has the load. The first three record a failure, and return its status. */
LtStatus lt_load_fail_with(LtLoad *load, const LtError *error);
LtStatus lt_load_fail_on(LtLoad *load, const char *path, LtError *error); /* names the file, unless it is its own */
LtStatus lt_load_fail_memory(LtLoad *load);
LtStatus lt_load_charge(LtLoad *load, uint64_t bytes); /* fails if its mount has no room for that much */
bool lt_load_is_out_of_time(const LtLoad *load);
const char *lt_load_cause(const LtLoad *load);

#endif
