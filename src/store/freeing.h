/* Evicting warm values and unloading those that are pending free, a part in each update. */
#ifndef LT_STORE_FREEING_H
#define LT_STORE_FREEING_H

#include "store/model.h"

/* Works until nothing is pending free and the warm cache is within its budget, or until the deadline. A few values are
 * freed even past the deadline, so that freeing never starves. */
void lt_free_until(LtStore *store, double deadline_ms);

/* Evicts every warm value, and frees all that is pending free. */
void lt_free_everything(LtStore *store);

#endif
