/* The account that a store gives at shutdown. */
#ifndef LT_STORE_ACCOUNTING_H
#define LT_STORE_ACCOUNTING_H

#include "store/model.h"

/* Reports each scope that the game has not destroyed, and a reserve that had to grow. */
void lt_account_living_scopes(LtStore *store);

/* Writes the store's totals to the log. */
void lt_account_totals(LtStore *store);

#endif
