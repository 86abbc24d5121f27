/* The table from which the getter answers without a search. <lantern/shortcut.h> reads it. */
#ifndef LT_STORE_SHORTCUTS_H
#define LT_STORE_SHORTCUTS_H

#include "store/model.h"

static inline size_t lt_shortcut_index(const LtStore *store, const LtAsset *id) {
    return id->index & store->shortcuts.mask;
}

/* False if memory ran out. A table that grows starts empty again. */
bool lt_shortcuts_reserve(LtStore *store, size_t count);

/* Records that this scope gets the slot's current value for this id. */
void lt_shortcut_remember(const LtScope *scope, const LtType *type, const LtAsset *id, LtSlot *slot);

/* Call it when the slot's value changes, or a hold on it is released. */
void lt_shortcut_invalidate(LtStore *store, LtSlot *slot);

#endif
