#include "store/load.h"

#include "base/text.h"

#include <string.h>

#define VALUE_OFFSET LT_ALIGN(sizeof(LtLoad))

LtLoad *lt_load_create(LtStore *store, LtSlot *slot, const LtType *type) {
    const LtAllocator *allocator = store->allocator;
    LtLoad *load = lt_allocate_zeroed(allocator, 1, VALUE_OFFSET + type->value_size);
    if (!load) return NULL;
    load->store = store;
    load->slot = slot;
    load->type = type;
    load->value = (char *)load + VALUE_OFFSET;
    load->arena.allocator = load->scratch.allocator = load->watches_by_path.allocator = allocator;
    load->path = slot ? slot->id->name : "";
    load->status = LT_PENDING;
    load->bytes = type->value_size;
    load->files_epoch = store->files_epoch;
    if (type->work_size == 0 || (load->work = lt_allocate_zeroed(allocator, 1, type->work_size)) != NULL) return load;
    lt_free(allocator, load);
    return NULL;
}

void lt_load_call(LtLoad *load, void (*callback)(LtLoad *)) {
    if (!callback) return;
    load->store->callback_depth++;
    callback(load);
    load->store->callback_depth--;
}

void *lt_load_value(LtLoad *load) {
    return load->value;
}

void *lt_load_work(LtLoad *load) {
    return load->work;
}

const LtAsset *lt_load_id(const LtLoad *load) {
    return load->slot ? load->slot->id : NULL;
}

const char *lt_load_path(const LtLoad *load) {
    return load->path;
}

void *lt_load_user(const LtLoad *load) {
    return load->type->user;
}

LtStore *lt_load_store(const LtLoad *load) {
    return load->store;
}

LtStatus lt_load_status(const LtLoad *load) {
    return load->status;
}

void *lt_load_previous(LtLoad *load) {
    if (load->slot) load->slot->type_uses_previous = true;
    const bool may_change = load->slot && load->slot->attempt == load && load->store->updating;
    return may_change && load->slot->current ? load->slot->current->value : NULL;
}

LtStatus lt_load_charge(LtLoad *load, uint64_t bytes) {
    LtError error;
    const LtStatus status = lt_charge_raise(&load->store->vfs, &load->charge, bytes, &error);
    return status == LT_OK ? LT_OK : lt_load_fail_with(load, &error);
}

LtStatus lt_load_set_bytes(LtLoad *load, size_t bytes) {
    load->bytes = bytes;
    return lt_load_charge(load, bytes);
}

bool lt_load_is_out_of_time(const LtLoad *load) {
    return load->deadline_ms != 0 && lt_clock_ms() >= load->deadline_ms;
}

bool lt_load_should_yield(const LtLoad *load) {
    return lt_load_is_out_of_time(load) || lt_queue_is_cancelled(&load->store->queue, &load->job);
}

void *lt_load_allocate(LtLoad *load, size_t size) {
    void *memory = lt_allocate(load->store->allocator, size);
    if (!memory) lt_load_fail_memory(load);
    return memory;
}

void lt_load_free(LtLoad *load, const void *memory) {
    lt_free(load->store->allocator, memory);
}

static void replace_text(LtLoad *load, char **text, const char *replacement) {
    char *copy = lt_duplicate_string(load->store->allocator, replacement);
    lt_free(load->store->allocator, *text);
    *text = copy;
}

LtStatus lt_load_fail_with(LtLoad *load, const LtError *error) {
    replace_text(load, &load->cause, error->cause);
    if (error->status == LT_OUT_OF_MEMORY) load->out_of_memory = true;
    return error->status;
}

LtStatus lt_load_fail_on(LtLoad *load, const char *path, LtError *error) {
    if (!lt_text_equal(path, load->path)) lt_fail(error, error->status, "'%s': %s", path, error->cause);
    return lt_load_fail_with(load, error);
}

LtStatus lt_load_fail(LtLoad *load, LtStatus status, const char *format, ...) {
    LtError error;
    va_list arguments;
    va_start(arguments, format);
    lt_fail_list(&error, status == LT_OK || status == LT_PENDING ? LT_BAD_DATA : status, format, arguments);
    va_end(arguments);
    return lt_load_fail_with(load, &error);
}

LtStatus lt_load_fail_memory(LtLoad *load) {
    load->out_of_memory = true;
    return LT_OUT_OF_MEMORY;
}

const char *lt_load_cause(const LtLoad *load) {
    return load->cause && !load->out_of_memory ? load->cause : lt_status_name(load->status);
}

void lt_load_warn(LtLoad *load, const char *format, ...) {
    char warning[LT_CAUSE_SIZE];
    const int used =
        snprintf(warning, sizeof warning / 2, "%s%s", load->warning ? load->warning : "", load->warning ? "; " : "");
    if (used >= (int)sizeof warning / 2) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning + used, sizeof warning - (size_t)used, format, arguments);
    va_end(arguments);
    replace_text(load, &load->warning, warning);
}
