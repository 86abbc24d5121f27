#include "save/copies.h"

#include "base/table.h"
#include "formats/deflate.h"
#include "store/report.h"

#include <string.h>

typedef struct Copy {
    LtTableEntry entry;
    LtTable *table;
    const LtAsset *id;
    LtBuffer content;
} Copy;

typedef struct CopyValue {
    Copy *copy;
} CopyValue;

static void start_table(LtStore *store, void *state) {
    *(LtTable *)state = (LtTable){.allocator = &lt_store_desc(store)->allocator};
}

static void free_table(LtStore *store, void *state) {
    (void)store;
    lt_table_free(state);
}

static void destroy(Copy *copy) {
    const LtAllocator *allocator = copy->table->allocator;
    lt_table_remove(copy->table, &copy->entry);
    lt_buffer_free(&copy->content);
    lt_free(allocator, copy);
}

static void unload(LtLoad *load) {
    const CopyValue *value = lt_load_value(load);
    if (value->copy) destroy(value->copy);
}

static const LtService copies = {.state_size = sizeof(LtTable), .start = start_table, .destroy = free_table};
static const LtType copy_type = {.name = "lantern-save", .value_size = sizeof(CopyValue), .unload = unload};

static const Copy *find(const LtTable *table, const LtScope *owner, LtBytes bytes, uint64_t hash) {
    for (LtTableEntry *entry = NULL; (entry = lt_table_find(table, hash, entry)) != NULL;) {
        const Copy *copy = LT_OWNER(entry, Copy, entry);
        if (copy->content.size != bytes.size || lt_asset_status(owner, copy->id) != LT_OK) continue;
        if (memcmp(copy->content.data, bytes.data, bytes.size) == 0) return copy;
    }
    return NULL;
}

/* Takes the buffer's bytes if it succeeds. */
static const Copy *adopt(LtTable *table, LtScope *owner, LtBuffer *content, uint64_t hash) {
    Copy *copy = lt_allocate_zeroed(table->allocator, 1, sizeof *copy);
    if (!copy || !lt_table_insert(table, &copy->entry, hash)) {
        lt_free(table->allocator, copy);
        lt_report_out_of_memory(lt_scope_store(owner), "lt_save_read");
        return NULL;
    }
    copy->table = table;
    copy->id = lt_scope_adopt(owner, &copy_type, NULL, &(CopyValue){copy}, content->capacity);
    if (!copy->id) {
        destroy(copy);
        return NULL;
    }
    copy->content = *content;
    *content = (LtBuffer){0};
    return copy;
}

bool lt_save_copy_give(LtScope *owner, LtBuffer content, LtData *data) {
    LtStore *store = lt_scope_store(owner);
    LtTable *table = lt_store_add_type(store, &copy_type) == LT_OK ? lt_store_service(store, &copies) : NULL;
    const uint64_t hash = lt_crc32(0, content.data, content.size);
    const Copy *copy = table ? find(table, owner, lt_buffer_bytes(&content), hash) : NULL;
    if (table && !copy) copy = adopt(table, owner, &content, hash);
    lt_buffer_free(&content);
    if (copy) *data = (LtData){copy->content.data, copy->content.size, lt_buffer_string(&copy->content)};
    return copy != NULL;
}
