/* From names and ids to slots. */
#ifndef LT_STORE_SLOTS_H
#define LT_STORE_SLOTS_H

#include "store/model.h"

/* NULL if the store has not met this asset yet. */
LtSlot *lt_slot_find(const LtStore *store, const LtAsset *id);

/* These make the slot if there is none. NULL if memory ran out. */
LtSlot *lt_slot_for_id(LtStore *store, const LtAsset *id);
LtSlot *lt_slot_for_name(LtStore *store, const char *type, const char *name);

/* Why the slot's last load failed, or "". */
const char *lt_slot_error(const LtSlot *slot);

#endif
