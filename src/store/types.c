#include "store/types.h"

#include "base/text.h"
#include "store/load.h"
#include "store/load_files.h"
#include "store/report.h"

static const LtTypeEntry *entry_named(const LtStore *store, const char *name) {
    for (size_t i = 0; i < store->types.count; i++) {
        if (lt_text_equal(store->types.items[i].type->name, name)) return &store->types.items[i];
    }
    return NULL;
}

const LtType *lt_type_named(const LtStore *store, const char *name) {
    const LtTypeEntry *entry = entry_named(store, name);
    return entry ? entry->type : NULL;
}

LtTypeEntry *lt_type_entry(const LtStore *store, const LtType *type) {
    for (size_t i = 0; i < store->types.count; i++) {
        if (store->types.items[i].type == type) return &store->types.items[i];
    }
    return NULL;
}

bool lt_type_is_namesake(const LtStore *store, const LtType *type) {
    const LtType *first = lt_type_named(store, type->name);
    return first && first != type;
}

/* The placeholder's memory is taken now, so that a getter cannot run out of it. NULL, after a report, if there is none.
 */
static const LtTypeEntry *add_entry(LtStore *store, const LtType *type, const char *function) {
    const LtTypeEntry entry = {.type = type, .placeholder = lt_load_create(store, NULL, type)};
    if (entry.placeholder && LT_PUSH(store->allocator, &store->types, entry)) return lt_type_entry(store, type);
    if (entry.placeholder) lt_load_destroy(entry.placeholder);
    lt_report_out_of_memory(store, function);
    return NULL;
}

LtStatus lt_store_add_type(LtStore *store, const LtType *type) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, type, __func__, "type") ||
        !lt_check_argument(store, type->name, __func__, "type's name")) {
        return LT_MISUSE;
    }
    if (lt_type_is_namesake(store, type)) {
        lt_report_misuse(store, "%s: the store already has a type called '%s'", __func__, type->name);
        return LT_MISUSE;
    }
    return lt_type_entry(store, type) || add_entry(store, type, __func__) ? LT_OK : LT_OUT_OF_MEMORY;
}

void lt_report_namesake(const LtStore *store, const LtType *type, const char *name) {
    lt_report_misuse(store, "'%s' was used as a %s, " LT_NAMESAKE_CAUSE, name, type->name);
}

bool lt_check_type(const LtStore *store, const LtType *type, const char *name) {
    if (!lt_type_is_namesake(store, type)) return true;
    lt_report_namesake(store, type, name);
    return false;
}

const void *lt_type_placeholder(LtStore *store, const LtType *type) {
    const LtTypeEntry *entry = lt_type_entry(store, type);
    if (!entry && lt_type_is_namesake(store, type)) entry = add_entry(store, type, "lt_asset_value");
    if (!entry) return NULL;
    LtLoad *load = entry->placeholder;
    if (load->status == LT_PENDING) {
        load->status = LT_OK;
        lt_load_call(load, load->type->placeholder);
    }
    return load->value;
}

void lt_types_destroy(LtStore *store) {
    while (store->types.count > 0) {
        LtLoad *load = store->types.items[--store->types.count].placeholder;
        if (load->status == LT_OK && load->type->placeholder) lt_load_call(load, load->type->unload);
        lt_load_destroy(load);
    }
    lt_free(store->allocator, store->types.items);
}

static void call_service(LtStore *store, void (*callback)(LtStore *, void *), void *state) {
    if (!callback) return;
    store->callback_depth++;
    callback(store, state);
    store->callback_depth--;
}

void *lt_store_service(LtStore *store, const LtService *service) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, service, __func__, "service")) return NULL;
    for (size_t i = 0; i < store->services.count; i++) {
        if (store->services.items[i].service == service) return store->services.items[i].state;
    }

    void *state = lt_allocate_zeroed(store->allocator, 1, service->state_size);
    if (!state || !LT_PUSH(store->allocator, &store->services, (LtServiceEntry){service, state})) {
        lt_free(store->allocator, state);
        lt_report_out_of_memory(store, __func__);
        return NULL;
    }
    call_service(store, service->start, state);
    return state;
}

void lt_services_update(LtStore *store) {
    for (size_t i = 0; i < store->services.count; i++) {
        call_service(store, store->services.items[i].service->update, store->services.items[i].state);
    }
}

void lt_services_flush(LtStore *store) {
    for (size_t i = 0; i < store->services.count; i++) {
        call_service(store, store->services.items[i].service->flush, store->services.items[i].state);
    }
}

void lt_services_stop(LtStore *store) {
    for (size_t i = store->services.count; i-- > 0;) {
        call_service(store, store->services.items[i].service->stop, store->services.items[i].state);
    }
}

void lt_services_destroy(LtStore *store) {
    while (store->services.count > 0) {
        const LtServiceEntry entry = store->services.items[--store->services.count];
        call_service(store, entry.service->destroy, entry.state);
        lt_free(store->allocator, entry.state);
    }
    lt_free(store->allocator, store->services.items);
}
