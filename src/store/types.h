/* What has been added to a store: its types, with their placeholders, and its services. */
#ifndef LT_STORE_TYPES_H
#define LT_STORE_TYPES_H

#include "store/model.h"

/* Both are NULL if the store has no such type. A placeholder is made when it is first needed. */
const LtType *lt_type_named(const LtStore *store, const char *name);
const void *lt_type_placeholder(LtStore *store, const char *name);
void lt_types_destroy(LtStore *store);

/* Each calls that callback of every service. The last two go from the newest service to the oldest. */
void lt_services_update(LtStore *store);
void lt_services_stop(LtStore *store);
void lt_services_destroy(LtStore *store);

#endif
