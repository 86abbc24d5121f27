/* Scopes, and the public calls that acquire, release and wait through them. */
#ifndef LT_STORE_SCOPE_H
#define LT_STORE_SCOPE_H

#include "store/model.h"

/* The hold, or NULL after a report. */
LtHold *lt_scope_hold(LtScope *scope, LtSlot *slot);

/* Whether the id, or lantern.toml, marks the asset lazy. */
bool lt_asset_is_lazy(const LtStore *store, const LtAsset *id);

#endif
