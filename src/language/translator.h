/* Holds the translations of a store's language. Main thread. */
#ifndef LT_LANGUAGE_TRANSLATOR_H
#define LT_LANGUAGE_TRANSLATOR_H

#include <lantern/base.h>

/* Loads them, unless that has been done, and returns how that went. */
LtStatus lt_translator_prepare(LtStore *store);

#endif
