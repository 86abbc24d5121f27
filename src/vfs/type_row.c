#include "vfs/type_row.h"

#include "base/text.h"

const LtTypeRow *lt_type_row_named(const LtTypeTable *table, const char *name) {
    for (size_t i = 0; i < table->count; i++) {
        if (lt_text_equal(table->rows[i]->name, name)) return table->rows[i];
    }
    return NULL;
}

const LtTypeRow *lt_type_row_of_fallback(const LtTypeTable *table) {
    for (size_t i = 0; i < table->count; i++) {
        if (table->rows[i]->is_fallback) return table->rows[i];
    }
    return NULL;
}

const LtOptionRow *lt_type_row_option(const LtTypeRow *row, const char *key) {
    for (const LtOptionRow *option = row->options; option && option->key; option++) {
        if (lt_text_equal(option->key, key)) return option;
    }
    return NULL;
}
