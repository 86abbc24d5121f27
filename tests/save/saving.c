#include "save/saving.h"

#include "base/file.h"

LtStore *store;
LtScope *scope;
Reports reports;
const char *folder;

void move_to_new_home(void) {
    folder = format("%s/My Studio/Moth", new_data_folder());
}

void start_run(const LtStoreDesc *desc) {
    LtStoreDesc own = desc ? *desc : (LtStoreDesc){0};
    own.workers = LT_NO_WORKERS;
    own.save_folder = own.save_folder ? own.save_folder : "My Studio/Moth";
    own.report = record_report;
    own.report_user = &reports;
    reports = (Reports){0};
    store = lt_store_create(&own);
    scope = store ? lt_scope_create(store, NULL, "game") : NULL;
}

void end_run(void) {
    lt_scope_destroy(scope);
    lt_store_destroy(store);
}

LtStatus save(const char *name, const char *text) {
    const LtStatus status = lt_save_write(store, name, text, strlen(text));
    return status == LT_OK ? lt_save_wait(store, name) : status;
}

const char *load(const char *name) {
    LtData data;
    const LtStatus status = lt_save_read(scope, name, &data);
    assert_int_equal(data.size, strlen(data.text));
    assert_true(status == LT_OK || data.size == 0);
    return status == LT_OK ? format("%s", data.text) : lt_status_name(status);
}

static void add_name(const char *name, void *names) {
    lt_buffer_printf(names, "%s|", name);
}

const char *list(const char *pattern) {
    LtBuffer names = {0};
    const LtStatus status = lt_save_list(store, pattern, add_name, &names);
    const char *text = status == LT_OK ? format("%s", lt_buffer_string(&names)) : lt_status_name(status);
    lt_buffer_free(&names);
    return text;
}

typedef struct Names {
    const char *items[64];
    size_t count;
} Names;

static LtStatus insert_in_order(const char *name, void *context) {
    Names *names = context;
    require(names->count < LT_COUNT(names->items));
    size_t at = names->count++;
    for (; at > 0 && strcmp(names->items[at - 1], name) > 0; at--) names->items[at] = names->items[at - 1];
    names->items[at] = format("%s", name);
    return LT_OK;
}

const char *files(void) {
    Names names = {0};
    LtError ignored;
    lt_folder_list(folder, insert_in_order, &names, &ignored);
    const char *text = "";
    for (size_t i = 0; i < names.count; i++) text = format("%s%s|", text, names.items[i]);
    return text;
}

static size_t size_of(int number) {
    return 100000 + 997 * (size_t)number;
}

LtStatus write_numbered(const char *name, int number) {
    static unsigned char bytes[400000];
    memset(bytes, number, size_of(number));
    return lt_save_write(store, name, bytes, size_of(number));
}

int read_numbered(const char *name) {
    LtScope *reader = lt_scope_create(store, NULL, "reader");
    LtData data;
    assert_int_equal(lt_save_read(reader, name, &data), LT_OK);
    const int number = data.bytes[0];
    assert_int_equal(data.size, size_of(number));
    assert_true(memcmp(data.bytes, data.bytes + 1, data.size - 1) == 0);
    lt_scope_destroy(reader);
    return number;
}
