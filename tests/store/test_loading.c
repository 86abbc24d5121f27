#include "support/node.h"

TEST(workers_decode_and_the_main_thread_finishes) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    for (int i = 0; i < 20; i++) lt_acquire(scope, node(store, format("%d", i), "steps 2\nuploads 2"));
    assert_int_equal(node_counts().finished, 0);
    update_until(store, lt_scope_status(scope, NULL) == LT_OK);
    assert_int_equal(node_counts().finished, 20);
    assert_int_equal(node_counts().decoded_off_main, workers > 0 ? 20 : 0);
    close_node_store(store);
}

TEST(spent_budget_leaves_the_rest_for_later_frames) {
    LtStore *store = node_store(&(LtStoreDesc){.frame_budget_ms = 1e-9});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    for (int i = 0; i < 10; i++) lt_acquire(scope, node(store, format("%d", i), ""));
    for (int before = 0; before < 10; before = node_counts().finished) {
        lt_store_update(store);
        assert_in_range(node_counts().finished, before, before + 1);
    }
    close_node_store(store);
}

TEST(blocking_load_does_not_wait_for_other_assets) {
    LtStore *store = node_store(NULL);
    LtScope *streaming = lt_scope_create(store, NULL, "streaming");
    LtScope *scope = lt_scope_create(store, NULL, "level");
    for (int i = 0; i < 4; i++) lt_acquire(streaming, node(store, format("%d", i), "gate"));
    node(store, "part", "uploads 2");
    assert_int_equal(lt_asset_wait(scope, node(store, "now", "need part\nuploads 2")), LT_OK);
    lt_acquire(scope, node(store, "soon", "steps 2\nuploads 2"));
    assert_int_equal(lt_scope_wait(scope), LT_OK);
    assert_int_equal(lt_scope_status(streaming, NULL), LT_PENDING);
    close_node_store(store);
}

TEST(destroying_a_scope_cancels_only_what_nobody_else_wants) {
    LtStore *store = node_store(NULL);
    LtScope *leaving = lt_scope_create(store, NULL, "leaving");
    LtScope *staying = lt_scope_create(store, NULL, "staying");
    lt_acquire(leaving, node(store, "own", "gate"));
    lt_acquire(leaving, node(store, "shared", "gate"));
    lt_acquire(staying, node_id(store, "shared"));
    update_until(store, node_counts().at_gate > 0);
    lt_scope_destroy(leaving);
    update_until(store, lt_store_stats(store).cancellations == 1);
    open_gate();
    assert_int_equal(lt_scope_wait(staying), LT_OK);
    assert_int_equal(lt_store_stats(store).loads, 1);
    assert_int_equal(node_counts().discarded, 2);
    assert_int_equal(reports.count, 0);
    close_node_store(store);
}

TEST(store_can_be_destroyed_with_loads_in_flight) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    node(store, "part", "gate");
    for (int i = 0; i < 30; i++) lt_acquire(scope, node(store, format("%d", i), i % 2 ? "need part" : "uploads 99"));
    lt_prefetch(store, node(store, "later", "gate"));
    update_until(store, node_counts().at_gate > 0);
    close_node_store(store);
    assert_true(node_counts().discarded > 30);
}

TEST(dependencies_are_ready_first_and_live_as_long_as_their_dependent) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = LT_NO_WARM_CACHE});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    node(store, "base", "text base\nsteps 5");
    node(store, "left", "need base");
    node(store, "right", "need base");
    assert_int_equal(lt_asset_wait(scope, node(store, "top", "need left\nneed right")), LT_OK);
    lt_store_update(store);
    const Node *top = get_node(scope, node_id(store, "top"));
    assert_string_equal(top->dependencies[0]->dependencies[0]->text, "base");
    assert_ptr_equal(top->dependencies[0]->dependencies[0], top->dependencies[1]->dependencies[0]);
    assert_int_equal(lt_store_stats(store).loads, 4);
    lt_scope_destroy(scope);
    lt_store_update(store);
    assert_int_equal(lt_store_stats(store).unloads, 4);
    close_node_store(store);
}

TEST(needed_dependency_fails_its_dependent_and_a_wanted_one_does_not) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    assert_int_equal(lt_asset_wait(scope, node(store, "strict", "need absent")), LT_NOT_FOUND);
    assert_contains(reports.all, "node 'absent' (scope 'level'): not found\n");
    assert_contains(reports.last, "node 'strict' (scope 'level'): needs the node 'absent': not found");
    assert_int_equal(lt_asset_wait(scope, node(store, "easy", "want absent")), LT_OK);
    assert_string_equal(get_node(scope, node_id(store, "easy"))->dependencies[0]->text, "placeholder");
    assert_int_equal(reports.count, 2);
    close_node_store(store);
}

TEST(dependency_loop_is_an_error_that_names_the_chain) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    node(store, "b", "need a");
    assert_int_equal(lt_asset_wait(scope, node(store, "a", "need b")), LT_BAD_DATA);
    assert_contains(lt_asset_error(scope, node_id(store, "a")), "dependency loop: b -> a -> b");
    assert_int_equal(lt_asset_wait(scope, node(store, "self", "need self")), LT_BAD_DATA);
    assert_contains(reports.last, "dependency loop: self -> self");
    lt_scope_destroy(scope);
    settle(store);
    close_node_store(store);
}

TEST(dependency_depth_has_an_adjustable_limit) {
    for (size_t limit = 9; limit <= 10; limit++) {
        LtStore *store = node_store(&(LtStoreDesc){.limits.dependency_depth = limit});
        LtScope *scope = lt_scope_create(store, NULL, "level");
        for (int i = 0; i <= 10; i++) node(store, format("%d", i), i < 10 ? format("need %d", i + 1) : "");
        assert_int_equal(lt_asset_wait(scope, node_id(store, "0")), limit == 10 ? LT_OK : LT_TOO_LARGE);
        if (limit == 9) assert_contains(reports.last, "raise limits.dependency_depth");
        close_node_store(store);
    }
}

TEST(file_past_the_limit_is_refused) {
    LtStore *store = node_store(&(LtStoreDesc){.limits.file_bytes = 8});
    assert_int_equal(lt_asset_wait(lt_scope_create(store, NULL, "level"), node(store, "a", "text long")), LT_TOO_LARGE);
    assert_contains(reports.last, "the file is 9 B, and the limit is 8 B; raise limits.file_bytes");
    close_node_store(store);
}

TEST(progress_never_falls_and_is_one_only_when_all_have_settled) {
    LtStore *store = node_store(&(LtStoreDesc){.frame_budget_ms = 1e-9});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    lt_asset_wait(lt_scope_create(store, NULL, "cache"), node(store, "cached", ""));
    node(store, "second", "steps 3");
    lt_acquire(scope, node_id(store, "cached"));
    lt_acquire(scope, node_id(store, "missing"));
    lt_acquire(scope, node(store, "cancelled", "gate"));
    lt_acquire(scope, node(store, "two files", "need second"));
    lt_acquire(scope, node(store, "last", "gate"));

    float before = 0;
    float progress = 0;
    for (int frame = 0; lt_scope_status(scope, &progress) == LT_PENDING; frame++) {
        assert_true(progress >= before && progress < 1);
        before = progress;
        if (frame == 10) lt_release(scope, node_id(store, "cancelled"));
        if (frame == 15) lt_acquire(scope, node(store, "late", "uploads 3"));
        if (frame == 30) open_gate();
        lt_store_update(store);
        pause_ms(1);
    }
    assert_true(before > 0.5F && progress == 1);
    close_node_store(store);
}

TEST(decoded_data_that_waits_for_the_main_thread_is_bounded) {
    LtStore *store = node_store(&(LtStoreDesc){.upload_queue_bytes = 3000});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    for (int i = 0; i < 50; i++) lt_acquire(scope, node(store, format("%d", i), "bytes 1000"));
    pause_ms(50);
    assert_int_equal(lt_scope_wait(scope), LT_OK);
    /* The queue's three, and one more in the hands of each thread. */
    assert_in_range(node_counts().most_waiting, 1, 3 + 3);
    close_node_store(store);
}

TEST(asset_in_a_loop_is_not_retried_when_its_other_dependency_arrives) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = LT_NO_WARM_CACHE, .frame_budget_ms = 1e-9});
    node(store, "part", "");
    lt_acquire(lt_scope_create(store, NULL, "level"), node(store, "a", "need part\nneed a"));
    settle(store);
    assert_int_equal(lt_store_stats(store).failures, 1);
    close_node_store(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_decode_and_the_main_thread_finishes),
        cmocka_unit_test(spent_budget_leaves_the_rest_for_later_frames),
        cmocka_unit_test(blocking_load_does_not_wait_for_other_assets),
        cmocka_unit_test(destroying_a_scope_cancels_only_what_nobody_else_wants),
        cmocka_unit_test(store_can_be_destroyed_with_loads_in_flight),
        cmocka_unit_test(dependencies_are_ready_first_and_live_as_long_as_their_dependent),
        cmocka_unit_test(needed_dependency_fails_its_dependent_and_a_wanted_one_does_not),
        cmocka_unit_test(dependency_loop_is_an_error_that_names_the_chain),
        cmocka_unit_test(dependency_depth_has_an_adjustable_limit),
        cmocka_unit_test(file_past_the_limit_is_refused),
        cmocka_unit_test(progress_never_falls_and_is_one_only_when_all_have_settled),
        cmocka_unit_test(decoded_data_that_waits_for_the_main_thread_is_bounded),
        cmocka_unit_test(asset_in_a_loop_is_not_retried_when_its_other_dependency_arrives),
    };
    return run_with_and_without_workers(tests);
}
