/* What the observer of <lantern/inspect.h> is told of a load. */
#ifndef LT_STORE_OBSERVER_H
#define LT_STORE_OBSERVER_H

#include "store/model.h"

/* For a load that is about to end with `status`. Returns the status that it should end with. */
LtStatus lt_observer_tell(LtLoad *load, LtStatus status);

#endif
