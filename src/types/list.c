#include "types/list.h"

#include "store/client.h"
#include "types/linked.h"

#define ROW(name) &lt_##name##_row,
static const LtTypeRow *const rows[] = {LT_EACH_BUILT_IN_TYPE(ROW) LT_EACH_LINKED_TYPE(ROW)};

const LtTypeTable lt_built_in_rows = {rows, LT_COUNT(rows)};

/* Even a store with no types must read the options in a lantern.toml, and the files in a pack. */
LtStore *lt_store_create(const LtStoreDesc *desc) {
    return lt_store_create_with_rows(desc, &lt_built_in_rows);
}
