/* The built-in types that a game links only if it names them. Each has the same folder as one in types/list.h, but
 * lt_store_open does not add it, so nothing else in the library refers to its code. A store gets it from whichever
 * comes first:
 *
 *   a generated id   its `add_type` adds lt_NAME_type, which the header in the type's row declares
 *   a typed call     the type's three calls are lt_linked_id, lt_linked_value and lt_linked_load
 */
#ifndef LT_TYPES_LINKED_H
#define LT_TYPES_LINKED_H

#include "types/built_in.h"

#define LT_EACH_LINKED_TYPE(X) X(sprite) X(tilemap)

LT_EACH_LINKED_TYPE(LT_DECLARE_ROW)
LT_EACH_LINKED_TYPE(LT_DECLARE_BUILT_IN)

/* As lt_asset_id, lt_asset_value and lt_load_asset, but these first add the type to the store. */
const LtAsset *lt_linked_id(LtStore *store, const LtType *type, const char *name);
const void *lt_linked_value(LtScope *scope, const LtType *type, const LtAsset *id);
const void *lt_linked_load(LtScope *scope, const LtType *type, const char *name);

/* The inspector cannot refer to a linked type, so the type's `finish` introduces it. False if memory ran out. */
bool lt_linked_introduce(LtLoad *load, const LtBuiltIn *built_in);

/* NULL unless a type of that name has been introduced to the store. */
const LtBuiltIn *lt_linked_named(LtStore *store, const char *name);

#endif
