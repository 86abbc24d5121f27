/* A game may put a store's texture or shader in a model's material at any time, and tells nobody. So before the store
 * deletes one, it gives whoever may have borrowed it the chance to become one of its users. Main thread. */
#ifndef LT_TYPES_GL_BORROWER_H
#define LT_TYPES_GL_BORROWER_H

#include <lantern/type.h>

typedef void LtBorrower(LtStore *store);

/* False if memory ran out. */
bool lt_borrower_set(LtStore *store, LtBorrower *borrower);

/* Call this before an object loses its last user. */
void lt_borrower_ask(LtStore *store);

#endif
