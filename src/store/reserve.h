/* The memory that a store takes up front, and the count of the times that it was not enough. */
#ifndef LT_STORE_RESERVE_H
#define LT_STORE_RESERVE_H

#include "store/model.h"

/* Allocates for `desc.capacity` assets. False if memory ran out. */
bool lt_reserve_allocate(LtStore *store);

/* Takes the present size of the store's tables as the reserve. */
void lt_reserve_start_counting(LtStore *store);

/* Counts one growth if a table has grown since the last call. */
void lt_reserve_check(LtStore *store);

#endif
