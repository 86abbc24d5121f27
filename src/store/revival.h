/* Using an old value again. A holder may keep any value that it has seen, so a mod that is switched on and off would
 * leave two more values each time. Instead, a reload that has read just what a living value was made from brings that
 * value back. */
#ifndef LT_STORE_REVIVAL_H
#define LT_STORE_REVIVAL_H

#include "store/model.h"

/* For a reload that is about to `finish`: the slot's current or retired value that can take its place, or NULL. The
 * type has agreed, and the value's files now have the reload's stamps. */
LtLoad *lt_revival_find(LtLoad *reload);

/* Makes sure that none of the slot's present values is brought back. */
void lt_revival_forbid(LtSlot *slot);

#endif
