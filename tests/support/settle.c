#include "support/testing.h"

void settle(LtStore *store) {
    update_until(store, lt_store_stats(store).pending == 0);
}
