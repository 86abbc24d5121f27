/* What has been added to a store: its types, with their placeholders, and its services. */
#ifndef LT_STORE_TYPES_H
#define LT_STORE_TYPES_H

#include "store/model.h"

/* NULL if the store has no such type. An entry moves when a type is added. */
const LtType *lt_type_named(const LtStore *store, const char *name);
LtTypeEntry *lt_type_entry(const LtStore *store, const LtType *type);

/* Whether the store has another descriptor under this one's name. */
bool lt_type_is_namesake(const LtStore *store, const LtType *type);

/* False, after a report that names the asset, for a namesake. */
bool lt_check_type(const LtStore *store, const LtType *type, const char *name);
void lt_report_namesake(const LtStore *store, const LtType *type, const char *name);
#define LT_NAMESAKE_CAUSE "but the store has another type of that name; give your type a name of its own"

/* It is made when it is first needed. A namesake has its own; any other type that the store lacks gives NULL. */
const void *lt_type_placeholder(LtStore *store, const LtType *type);
void lt_types_destroy(LtStore *store);

/* Each calls that callback of every service. The last two go from the newest service to the oldest. */
void lt_services_update(LtStore *store);
void lt_services_flush(LtStore *store);
void lt_services_stop(LtStore *store);
void lt_services_destroy(LtStore *store);

#endif
