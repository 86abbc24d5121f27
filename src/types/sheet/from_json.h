/* Joins the JSON of a sheet, and of the other pages of its multipack, into one LtSheet. */
#ifndef LT_TYPES_SHEET_FROM_JSON_H
#define LT_TYPES_SHEET_FROM_JSON_H

#include "base/arena.h"

#include <lantern/type.h>

/* Fills the load's value from JSON, and asks for its textures. `scratch` is for what the value does not keep. */
LtStatus lt_sheet_decode_json(LtLoad *load, LtBytes text, LtArena *scratch);

#endif
