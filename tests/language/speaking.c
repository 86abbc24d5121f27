#include "speaking.h"

const char *root;
LtStore *store;
LtScope *scope;
Reports reports;

static int tear_down(void **state) {
    (void)state;
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    scope = NULL;
    store = NULL;
    return reports.of_kind[LT_REPORT_LEAK];
}

void reopen(LtStoreDesc desc) {
    tear_down(NULL);
    reports = (Reports){0};
    desc.report = record_report;
    desc.report_user = &reports;
    store = lt_store_create(&desc);
    lt_store_add_type(store, &lt_data_type);
    lt_mount(store, root, NULL);
    scope = lt_scope_create(store, NULL, "test");
}

static int set_up(void **state) {
    (void)state;
    root = scratch_folder();
    reopen((LtStoreDesc){0});
    return 0;
}

int run_speaking_tests(const struct CMUnitTest *tests, size_t count) {
    struct CMUnitTest fitted[64];
    require(count <= LT_COUNT(fitted));
    for (size_t i = 0; i < count; i++) {
        fitted[i] = (struct CMUnitTest){tests[i].name, tests[i].test_func, set_up, tear_down, NULL};
    }
    return _cmocka_run_group_tests("languages", fitted, count, NULL, NULL);
}
