/* The validator of a store. It lives with the tests, so it runs in every build type and no game links it. */
#ifndef TESTING_STORE_INVARIANTS_H
#define TESTING_STORE_INVARIANTS_H

#include "support/testing.h"

/* The first rule that the store breaks, or "". Call it on the main thread, outside the store's callbacks. Workers may
 * be running. */
const char *broken_store_invariant(LtStore *store);

#define assert_store_is_valid(store) assert_string_equal(broken_store_invariant(store), "")

#endif
