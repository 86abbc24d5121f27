/* From names and ids to slots. */
#ifndef LT_STORE_SLOTS_H
#define LT_STORE_SLOTS_H

#include "store/model.h"

/* NULL if the store has not met this asset yet. */
LtSlot *lt_slot_find(const LtStore *store, const LtAsset *id);

/* These make the slot if there is none. NULL if memory ran out. */
LtSlot *lt_slot_for_id(LtStore *store, const LtAsset *id);
LtSlot *lt_slot_for_name(LtStore *store, const char *type, const char *name);

/* A slot for a value that is adopted without a name, of a type that the store has. NULL if memory ran out. Recycle it
 * once that value has been freed. */
LtSlot *lt_slot_without_name(LtStore *store, const LtType *type);
void lt_slot_recycle(LtStore *store, LtSlot *slot);

/* Why the slot's last load failed, or "". */
const char *lt_slot_error(const LtSlot *slot);

#endif
