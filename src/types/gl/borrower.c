#include "types/gl/borrower.h"

static LtBorrower **borrower_of(LtStore *store) {
    static const LtService service = {.state_size = sizeof(LtBorrower *)};
    return (LtBorrower **)lt_store_service(store, &service);
}

bool lt_borrower_set(LtStore *store, LtBorrower *borrower) {
    LtBorrower **place = borrower_of(store);
    if (place) *place = borrower;
    return place != NULL;
}

void lt_borrower_ask(LtStore *store) {
    LtBorrower *const *place = borrower_of(store);
    if (place && *place) (*place)(store);
}
