/* Two types with one name. The store has the first, and must never give its memory out as the other's. */
#include "support/node.h"

typedef struct Large {
    int numbers[1000];
} Large;

static void make_placeholder(LtLoad *load) {
    ((Large *)lt_load_value(load))->numbers[999] = 7;
}

static const LtType namesake = {.name = "node", .value_size = sizeof(Large), .placeholder = make_placeholder};

static void assert_misuse_about(const char *name) {
    assert_int_equal(reports.last_status, LT_MISUSE);
    assert_contains(reports.last, name);
    assert_contains(reports.last, "the store has another type of that name");
}

TEST(getter_of_a_refused_type_gives_its_own_placeholder) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    assert_int_equal(lt_store_add_type(store, &namesake), LT_MISUSE);
    const LtAsset *id = node(store, "held", "text real");
    lt_asset_wait(scope, id);
    assert_string_equal(get_node(scope, id)->text, "real");

    const Large *value = lt_asset_value(scope, &namesake, id);
    assert_int_equal(value->numbers[999], 7);
    assert_misuse_about("'held'");
    assert_ptr_equal(lt_load_asset(scope, &namesake, "other"), value);
    assert_misuse_about("'other'");
    assert_null(lt_asset_companion(scope, &namesake, id, &(LtCompanion){0}));

    assert_int_equal(lt_store_add_type(store, &namesake), LT_MISUSE);
    assert_string_equal(get_node(scope, id)->text, "real");
    assert_int_equal(lt_store_stats(store).loads, 1);
    close_node_store(store);
}

TEST(value_of_a_refused_type_is_not_adopted) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    assert_null(lt_scope_adopt(scope, &namesake, "made", &(Large){0}, 1));
    assert_misuse_about("'made'");
    assert_null(lt_scope_adopt(scope, &namesake, NULL, &(Large){0}, 1));
    close_node_store(store);
}

TEST(value_adopted_before_another_type_took_its_name_stays_apart) {
    static const LtType small = {.name = "late", .value_size = 1};
    static const LtType large = {.name = "late", .value_size = sizeof(Large), .placeholder = make_placeholder};
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    const LtAsset *id = lt_scope_adopt(scope, &small, "made", "x", 1);
    lt_store_add_type(store, &large);
    assert_int_equal(((const Large *)lt_asset_value(scope, &large, id))->numbers[999], 7);
    assert_misuse_about("'made'");
    close_node_store(store);
}

static LtStatus want_namesake(LtLoad *load) {
    lt_load_want(load, &namesake, "part");
    return LT_OK;
}

TEST(dependency_on_a_refused_type_fails_the_load) {
    static const LtType whole = {.name = "whole", .value_size = 1, .decode = want_namesake};
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    lt_store_add_type(store, &whole);
    node(store, "part", "");
    assert_int_equal(lt_asset_wait(scope, lt_asset_id(store, "whole", "a")), LT_MISUSE);
    assert_misuse_about("'part'");
    close_node_store(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(getter_of_a_refused_type_gives_its_own_placeholder),
        cmocka_unit_test(value_of_a_refused_type_is_not_adopted),
        cmocka_unit_test(value_adopted_before_another_type_took_its_name_stays_apart),
        cmocka_unit_test(dependency_on_a_refused_type_fails_the_load),
    };
    return run_with_and_without_workers(tests);
}
