#include "support/node.h"

static void load_and_release(LtStore *store, const char *name, const char *script) {
    LtScope *scope = lt_scope_create(store, NULL, "visit");
    assert_int_equal(lt_asset_wait(scope, script ? node(store, name, script) : node_id(store, name)), LT_OK);
    lt_scope_destroy(scope);
    lt_store_update(store);
}

static const char *warm_names(const LtStore *store) {
    const char *names = "";
    for (size_t i = 0; i < lt_store_asset_count(store); i++) {
        LtAssetInfo info = lt_store_asset_info(store, i);
        if (info.state == LT_STATE_WARM) names = format("%s%s", names, info.id->name);
    }
    return names;
}

TEST(warm_cache_drops_the_least_recently_used_to_stay_in_budget) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = 300});
    load_and_release(store, "a", "bytes 100");
    load_and_release(store, "b", "bytes 100");
    load_and_release(store, "c", "bytes 100");
    load_and_release(store, "a", NULL);
    load_and_release(store, "d", "bytes 100");
    assert_string_equal(warm_names(store), "acd");
    load_and_release(store, "b", NULL);
    LtStats stats = lt_store_stats(store);
    assert_int_equal(stats.warm_bytes, 300);
    assert_int_equal(stats.warm_hits, 1);
    assert_int_equal(stats.evictions, 2);
    assert_int_equal(stats.repeated_loads, 1);
    close_node_store(store);
}

TEST(asset_too_large_for_the_warm_cache_does_not_flush_it) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = 300});
    load_and_release(store, "a", "bytes 100");
    load_and_release(store, "huge", "bytes 301");
    assert_string_equal(warm_names(store), "a");
    close_node_store(store);
}

TEST(warm_assets_dependencies_count_against_the_budget) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = 300});
    node(store, "P", "bytes 250");
    load_and_release(store, "s", "bytes 10\nneed P");
    assert_int_equal(lt_store_stats(store).warm_bytes, 260);
    load_and_release(store, "x", "bytes 100");
    assert_string_equal(warm_names(store), "x");
    assert_int_equal(lt_store_stats(store).resident_bytes, 100);
    close_node_store(store);
}

TEST(unlimited_warm_cache_keeps_and_prefetches_everything) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = LT_UNLIMITED_WARM_CACHE});
    load_and_release(store, "a", "bytes 2000000000");
    lt_prefetch(store, node(store, "b", "bytes 2000000000"));
    settle(store);
    assert_string_equal(warm_names(store), "ab");
    close_node_store(store);
}

TEST(many_values_are_freed_over_several_updates_and_dependents_first) {
    enum { COUNT = 500 };
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = LT_NO_WARM_CACHE, .frame_budget_ms = 1e-9});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    node(store, "shared", "");
    node(store, "user", "need shared");
    for (int i = 0; i < COUNT; i++) lt_acquire(scope, node_id(store, format("user?other=%d", i)));
    assert_int_equal(lt_scope_wait(scope), LT_OK);
    lt_scope_destroy(scope);
    lt_store_update(store);
    assert_in_range(node_counts().unloaded, 1, COUNT / 2);
    for (int i = 0; i < 20; i++) lt_store_update(store);
    assert_int_equal(node_counts().unloaded, COUNT + 1);
    assert_int_equal(lt_store_stats(store).resident_bytes, 0);
    close_node_store(store);
}

TEST(update_that_is_out_of_time_frees_one_large_value) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = LT_NO_WARM_CACHE, .frame_budget_ms = 1e-9});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    lt_asset_wait(scope, node(store, "a", "bytes 64000000"));
    lt_asset_wait(scope, node(store, "b", "bytes 64000000"));
    lt_scope_destroy(scope);
    for (int i = 1; i <= 2; i++) {
        lt_store_update(store);
        assert_int_equal(node_counts().unloaded, i);
    }
    close_node_store(store);
}

TEST(evicted_asset_leaves_no_memory_behind) {
    Heap heap = {0};
    LtStore *store = node_store(&(LtStoreDesc){
        .warm_bytes = LT_NO_WARM_CACHE, .capacity = 16, .allocator = heap_allocator(&heap), .hot_reload = true});
    long living = heap_now(&heap).living;
    node(store, "part", "");
    load_and_release(store, "a", "need part\nread part");
    assert_int_equal(heap_now(&heap).living, living);
    close_node_store(store);
}

TEST(prefetch_fills_the_warm_cache_and_stops_at_its_budget) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = 300});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    lt_asset_wait(scope, node(store, "held", "bytes 1000"));
    load_and_release(store, "old", "bytes 100");
    for (char name[] = "a"; name[0] <= 'e'; name[0]++) lt_prefetch(store, node(store, name, "bytes 100"));
    settle(store);
    assert_string_equal(warm_names(store), "abc");
    assert_int_equal(lt_store_stats(store).resident_bytes, 1300);
    assert_int_equal(lt_store_stats(store).repeated_loads, 0);
    lt_acquire(scope, node_id(store, "a"));
    assert_int_equal(lt_scope_status(scope, NULL), LT_OK);
    assert_int_equal(reports.count, 0);
    close_node_store(store);
}

TEST(prefetch_waits_for_what_is_needed_and_never_holds_it_up) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    for (int i = 0; i < 8; i++) lt_prefetch(store, node(store, format("slow%d", i), "gate"));
    update_until(store, node_counts().at_gate > 0);
    lt_acquire(scope, node(store, "needed", ""));
    update_until(store, lt_scope_status(scope, NULL) == LT_OK);

    lt_acquire(scope, node(store, "needed too", "uploads 20"));
    open_gate();
    while (lt_scope_status(scope, NULL) == LT_PENDING) {
        assert_int_equal(lt_store_stats(store).loads, 1);
        lt_store_update(store);
    }
    close_node_store(store);
}

TEST(prefetch_fails_in_silence_until_the_asset_is_acquired) {
    LtStore *store = node_store(NULL);
    lt_prefetch(store, node(store, "a", "need absent"));
    settle(store);
    assert_int_equal(reports.count, 0);
    assert_int_equal(lt_asset_wait(lt_scope_create(store, NULL, "level"), node_id(store, "a")), LT_NOT_FOUND);
    assert_contains(reports.last, "node 'a' (scope 'level')");
    close_node_store(store);
}

TEST(acquiring_what_is_being_prefetched_loads_it_once) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    node(store, "part", "gate");
    lt_prefetch(store, node(store, "a", "need part"));
    update_until(store, node_counts().at_gate > 0);
    lt_acquire(scope, node_id(store, "a"));
    open_gate();
    assert_int_equal(lt_scope_wait(scope), LT_OK);
    assert_int_equal(node_counts().prepared, 2);
    close_node_store(store);
}

TEST(dependent_that_leaves_with_its_dependency_counts_as_evicted) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = 300});
    node(store, "huge", "bytes 301");
    load_and_release(store, "sheet", "bytes 10\nneed huge");
    assert_int_equal(lt_store_stats(store).unloads, 2);
    assert_int_equal(lt_store_stats(store).evictions, 2);
    close_node_store(store);
}

TEST(prefetch_that_a_mount_restarts_is_still_a_prefetch) {
    LtStore *store = node_store(NULL);
    lt_prefetch(store, node(store, "a", "gate\nneed absent"));
    update_until(store, node_counts().at_gate > 0);
    assert_int_equal(lt_mount_memory(store, "mod", NULL, 0, NULL), LT_OK);
    open_gate();
    settle(store);
    assert_int_equal(reports.count, 0);
    close_node_store(store);
}

TEST(prefetch_never_builds_on_a_placeholder_when_the_budget_is_full) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = 300});
    node(store, "huge", "bytes 301\ntext real");
    const LtAsset *model = node(store, "model", "bytes 10\nwant huge");
    lt_prefetch(store, model);
    settle(store);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    assert_int_equal(lt_asset_wait(scope, model), LT_OK);
    assert_string_equal(get_node(scope, model)->dependencies[0]->text, "real");
    close_node_store(store);
}

TEST(asset_that_is_prefetched_again_and_again_reserves_its_bytes_once) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = 300});
    for (char name[] = "a"; name[0] <= 'c'; name[0]++) load_and_release(store, name, "bytes 100");
    for (int i = 0; i < 5; i++) {
        lt_prefetch(store, node_id(store, "a"));
        settle(store);
    }
    lt_prefetch(store, node(store, "d", "bytes 100"));
    settle(store);
    assert_string_equal(warm_names(store), "acd");
    close_node_store(store);
}

TEST(prefetched_asset_gives_its_bytes_back_once_it_is_acquired) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = 300});
    for (char name[] = "a"; name[0] <= 'f'; name[0]++) {
        lt_prefetch(store, node(store, name, "bytes 100"));
        settle(store);
        assert_contains(warm_names(store), name);
        load_and_release(store, name, NULL);
    }
    close_node_store(store);
}

TEST(asking_for_a_prefetch_in_every_frame_piles_nothing_up) {
    LtStore *store = node_store(NULL);
    lt_acquire(lt_scope_create(store, NULL, "level"), node(store, "slow", "gate"));
    const LtAsset *later = node(store, "later", "");
    for (int frame = 0; frame < 10; frame++) {
        lt_prefetch(store, later);
        lt_store_update(store);
    }
    assert_int_equal(lt_store_stats(store).pending, 2);
    lt_prefetch_clear(store);
    lt_prefetch(store, later);
    open_gate();
    settle(store);
    assert_string_equal(warm_names(store), "later");
    close_node_store(store);
}

TEST(prefetched_data_that_waits_for_the_main_thread_is_bounded) {
    LtStore *store = node_store(&(LtStoreDesc){.upload_queue_bytes = 3000});
    for (int i = 0; i < 16; i++) lt_prefetch(store, node(store, format("%d", i), "bytes 1000"));
    lt_store_update(store);
    pause_ms(50);
    settle(store);
    /* The queue's three, and one more in the hands of each thread. */
    assert_in_range(node_counts().most_waiting, 1, 3 + 2);
    assert_int_equal(lt_store_stats(store).warm_assets, 16);
    close_node_store(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(warm_cache_drops_the_least_recently_used_to_stay_in_budget),
        cmocka_unit_test(asset_too_large_for_the_warm_cache_does_not_flush_it),
        cmocka_unit_test(warm_assets_dependencies_count_against_the_budget),
        cmocka_unit_test(unlimited_warm_cache_keeps_and_prefetches_everything),
        cmocka_unit_test(many_values_are_freed_over_several_updates_and_dependents_first),
        cmocka_unit_test(update_that_is_out_of_time_frees_one_large_value),
        cmocka_unit_test(evicted_asset_leaves_no_memory_behind),
        cmocka_unit_test(prefetch_fills_the_warm_cache_and_stops_at_its_budget),
        cmocka_unit_test(prefetch_waits_for_what_is_needed_and_never_holds_it_up),
        cmocka_unit_test(prefetch_fails_in_silence_until_the_asset_is_acquired),
        cmocka_unit_test(acquiring_what_is_being_prefetched_loads_it_once),
        cmocka_unit_test(dependent_that_leaves_with_its_dependency_counts_as_evicted),
        cmocka_unit_test(prefetch_that_a_mount_restarts_is_still_a_prefetch),
        cmocka_unit_test(prefetch_never_builds_on_a_placeholder_when_the_budget_is_full),
        cmocka_unit_test(asset_that_is_prefetched_again_and_again_reserves_its_bytes_once),
        cmocka_unit_test(prefetched_asset_gives_its_bytes_back_once_it_is_acquired),
        cmocka_unit_test(asking_for_a_prefetch_in_every_frame_piles_nothing_up),
        cmocka_unit_test(prefetched_data_that_waits_for_the_main_thread_is_bounded),
    };
    return run_with_and_without_workers(tests);
}
