/* Making a value the one that getters give. */
#ifndef LT_STORE_VALUES_H
#define LT_STORE_VALUES_H

#include "store/model.h"

/* Marks a load as having made a value, which will be unloaded. */
void lt_value_count(LtStore *store, LtLoad *load);

/* Makes a load the slot's value. The one before it is retired. */
void lt_value_publish(LtStore *store, LtLoad *load);

/* Does the same with a value of the slot that is still alive, for a slot whose reload has ended. */
void lt_value_revive(LtStore *store, LtLoad *value);

#endif
