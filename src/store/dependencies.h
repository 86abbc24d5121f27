/* Assets that need other assets. The graph of them never has a loop, so counting references is enough. */
#ifndef LT_STORE_DEPENDENCIES_H
#define LT_STORE_DEPENDENCIES_H

#include "store/model.h"

/* Gives a hold to each dependency that the load has asked for, or on failure to none. */
LtStatus lt_dependencies_link(LtLoad *load);

/* Fails the load if a dependency that it needs has failed. */
LtStatus lt_dependencies_check(LtLoad *load);

/* Whether a reload should wait before its `finish`, so that it does not make a value from old and new parts. */
bool lt_dependencies_are_reloading(const LtLoad *load);

/* Before each call of `finish`: records the values of the dependencies that it has not seen yet. */
void lt_dependencies_note_values(LtLoad *load);

#endif
