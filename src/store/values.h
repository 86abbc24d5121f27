/* The life of a value: current, then perhaps retired or warm, then pending free until the next update. */
#ifndef LT_STORE_VALUES_H
#define LT_STORE_VALUES_H

#include "store/model.h"

/* Marks a load as having made a value, which will be unloaded. */
void lt_value_count(LtStore *store, LtLoad *load);

/* Makes a load the slot's value. The one before it is retired. */
void lt_value_publish(LtStore *store, LtLoad *load);

/* Evicts the least recently used values until the warm cache is within its budget. */
void lt_warm_trim(LtStore *store);

/* Unloads and frees all that is pending free. */
void lt_pending_free_flush(LtStore *store);

#endif
