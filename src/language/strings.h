/* The translations that a store has given out. Each is kept once, until the store is destroyed. Main thread. */
#ifndef LT_LANGUAGE_STRINGS_H
#define LT_LANGUAGE_STRINGS_H

#include <lantern/base.h>

/* NULL if memory ran out. */
const char *lt_lasting_string(LtStore *store, const char *text);

#endif
