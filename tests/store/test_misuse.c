#include "support/node.h"

#include "base/thread.h"

TEST(null_id_gets_a_message_once_and_the_placeholder) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    for (int i = 0; i < 10; i++) assert_string_equal(get_node(scope, NULL)->text, "placeholder");
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "a node was asked for with a NULL id");
    lt_acquire(scope, NULL);
    assert_contains(reports.last, "lt_acquire: the id is NULL");
    lt_release(scope, NULL);
    assert_int_equal(lt_asset_status(scope, NULL), LT_MISUSE);
    assert_string_equal(lt_load_data(scope, NULL).text, "");
    assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], 5);
    close_node_store(store);
}

TEST(null_store_or_scope_does_nothing) {
    lt_store_update(NULL);
    lt_store_destroy(NULL);
    lt_scope_destroy(NULL);
    assert_null(lt_scope_create(NULL, NULL, "level"));
    assert_int_equal(lt_scope_wait(NULL), LT_MISUSE);
    assert_int_equal(lt_mount(NULL, "assets", NULL), LT_MISUSE);
    assert_string_equal(lt_load_data(NULL, "a").text, "");
}

TEST(id_of_another_type_gives_the_placeholder) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    write_text(root, "a", "hello");
    LtDataId id = lt_data_id(store, "a");
    lt_asset_wait(scope, id);
    assert_string_equal(lt_data(scope, id).text, "hello");
    assert_string_equal(get_node(scope, &id->asset)->text, "placeholder");
    assert_contains(reports.last, "the data 'a' was asked for as a node");
    static const LtCompanion companion = {.state_size = 1};
    assert_null(lt_asset_companion(scope, &node_type, &id->asset, &companion));
    close_node_store(store);
}

TEST(parent_destroyed_before_its_child_keeps_its_assets_until_the_child_goes) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = LT_NO_WARM_CACHE});
    LtScope *parent = lt_scope_create(store, NULL, "world");
    LtScope *child = lt_scope_create(store, parent, "level");
    lt_asset_wait(parent, node(store, "a", "text kept"));
    lt_scope_destroy(parent);
    assert_contains(reports.last, "'world' is destroyed before its children");
    lt_store_update(store);
    assert_string_equal(get_node(child, node_id(store, "a"))->text, "kept");
    lt_scope_destroy(child);
    lt_store_update(store);
    assert_int_equal(lt_store_stats(store).unloads, 1);
    close_node_store(store);
    assert_int_equal(reports.count, 1);
}

TEST(destroyed_scope_gets_a_message) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    const LtAsset *id = node(store, "a", "text gone");
    lt_asset_wait(scope, id);
    get_node(scope, id);
    lt_scope_destroy(scope);
    lt_scope_destroy(lt_scope_create(store, NULL, "another"));
    assert_string_equal(get_node(scope, id)->text, "placeholder");
    lt_acquire(scope, id);
    lt_scope_destroy(scope);
    assert_contains(reports.last, "lt_scope_destroy: the scope 'level' has been destroyed");
    assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], 3);
    close_node_store(store);
}

static const LtAsset *held_id;

static void call_store(void *scope) {
    lt_acquire(scope, held_id);
    lt_store_update(lt_scope_store(scope));
    lt_scope_destroy(scope);
    held_id = lt_asset_value(scope, &node_type, held_id);
}

TEST(call_from_the_wrong_thread_gets_a_message_and_does_nothing) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    held_id = node(store, "a", "");
    lt_asset_wait(scope, held_id);
    get_node(scope, held_id);
    LtThread thread;
    assert_true(lt_thread_start(&thread, call_store, scope));
    lt_thread_join(&thread);
    assert_null(held_id);
    assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], 4);
    assert_contains(reports.all, "lt_store_update: called from the wrong thread");
    assert_int_equal(lt_scope_asset_count(scope, NULL), 1);
    close_node_store(store);
}

static LtScope *call_stored_scope;

static LtStatus finish_by_meddling(LtLoad *load) {
    lt_store_update(lt_load_store(load));
    lt_scope_wait(call_stored_scope);
    lt_scope_destroy(call_stored_scope);
    return LT_OK;
}

TEST(callback_may_release_its_own_asset_but_not_block) {
    static const LtType call_storer = {.name = "call_storer", .value_size = 1, .finish = finish_by_meddling};
    LtStore *store = node_store(NULL);
    lt_store_add_type(store, &call_storer);
    call_stored_scope = lt_scope_create(store, NULL, "level");
    lt_acquire(call_stored_scope, lt_asset_id(store, "call_storer", "a"));
    settle(store);
    assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], 2);
    assert_contains(reports.last, "lt_scope_wait: called from one of the store's callbacks");
    assert_int_equal(lt_store_stats(store).unloads, lt_store_stats(store).loads);
    close_node_store(store);
}

TEST(second_type_of_one_name_is_refused) {
    static const LtType impostor = {.name = "node", .value_size = 1};
    LtStore *store = node_store(NULL);
    assert_int_equal(lt_store_add_type(store, &node_type), LT_OK);
    assert_int_equal(lt_store_add_type(store, &impostor), LT_MISUSE);
    close_node_store(store);
}

static void unload_by_getting(LtLoad *load) {
    get_node(call_stored_scope, node_id(lt_load_store(load), "late"));
}

TEST(what_an_unload_acquires_at_shutdown_is_freed_too) {
    static const LtType getter = {.name = "getter", .value_size = 1, .unload = unload_by_getting};
    Heap heap = {0};
    LtStore *store = node_store(&(LtStoreDesc){.allocator = heap_allocator(&heap)});
    lt_store_add_type(store, &getter);
    call_stored_scope = lt_scope_create(store, NULL, "level");
    lt_asset_wait(call_stored_scope, lt_asset_id(store, "getter", "a"));
    close_node_store(store);
    assert_int_equal(heap.living, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_id_gets_a_message_once_and_the_placeholder),
        cmocka_unit_test(null_store_or_scope_does_nothing),
        cmocka_unit_test(id_of_another_type_gives_the_placeholder),
        cmocka_unit_test(parent_destroyed_before_its_child_keeps_its_assets_until_the_child_goes),
        cmocka_unit_test(destroyed_scope_gets_a_message),
        cmocka_unit_test(call_from_the_wrong_thread_gets_a_message_and_does_nothing),
        cmocka_unit_test(callback_may_release_its_own_asset_but_not_block),
        cmocka_unit_test(second_type_of_one_name_is_refused),
        cmocka_unit_test(what_an_unload_acquires_at_shutdown_is_freed_too),
    };
    return run_with_and_without_workers(tests);
}
