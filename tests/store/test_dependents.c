/* What a scope has of the assets that its own depend on. */
#include "support/node.h"
#include "support/store_invariants.h"

static LtStore *store;
static LtScope *scope;

static void open_store(LtStoreDesc desc) {
    store = node_store(&desc);
    scope = lt_scope_create(store, NULL, "test");
}

static void close_store(void) {
    assert_store_is_valid(store);
    lt_scope_destroy(scope);
    close_node_store(store);
}

TEST(a_scope_uses_what_its_assets_depend_on_for_as_long_as_it_holds_them) {
    open_store((LtStoreDesc){0});
    LtScope *child = lt_scope_create(store, scope, "child"), *other = lt_scope_create(store, NULL, "other");
    const LtAsset *sound = node(store, "sound", "text growl"), *level = node(store, "level", "need enemy");
    node(store, "enemy", "want sound");
    lt_asset_wait(scope, level);
    lt_asset_wait(other, level);
    assert_string_equal(get_node(child, sound)->text, "growl");
    assert_int_equal(lt_scope_asset_count(child, NULL), 0);
    assert_int_equal(reports.count, 0);

    lt_release(scope, level);
    get_node(child, sound);
    assert_int_equal(reports.of_kind[LT_REPORT_MISS], 1);
    lt_scope_destroy(child);
    lt_scope_destroy(other);
    close_store();
}

TEST(a_scopes_memory_has_each_dependency_once) {
    open_store((LtStoreDesc){0});
    node(store, "tiles", "bytes 1000");
    node(store, "enemy", "bytes 100\nneed tiles");
    lt_asset_wait(scope, node(store, "level", "bytes 10\nneed tiles\nneed enemy"));
    lt_asset_wait(scope, node_id(store, "enemy"));
    size_t bytes = 0;
    assert_int_equal(lt_scope_asset_count(scope, &bytes), 2);
    assert_int_equal(bytes, 1110);
    close_store();
}

TEST(progress_rises_with_the_dependencies_of_dependencies) {
    enum { PARTS = 40 };
    open_store((LtStoreDesc){.frame_budget_ms = 1e-9}); /* one step in each update, on any machine */
    const char *script = "";
    for (int i = 0; i < PARTS; i++) {
        node(store, format("part%d", i), format("uploads %d", i));
        script = format("%sneed part%d\n", script, i);
    }
    node(store, "tileset", script);
    lt_acquire(scope, node(store, "map", "need tileset"));
    float before = 0, progress = 0;
    int rises = 0;
    while (lt_store_update(store), lt_scope_status(scope, &progress) == LT_PENDING) {
        assert_true(progress >= before && progress < 1);
        rises += progress > before;
        before = progress;
        if (rises == 5) lt_acquire(scope, node_id(store, "part12"));
    }
    assert_true(rises >= 10 && before > 0.75F);
    close_store();
}

TEST(a_dependency_that_finish_chooses_from_anothers_value_is_part_of_one_load) {
    open_store((LtStoreDesc){0});
    node(store, "winter", "text snow");
    node(store, "summer", "text grass");
    node(store, "season", "text winter");
    const LtAsset *level = node(store, "level", "need season\nfollow");
    assert_int_equal(lt_asset_wait(scope, level), LT_OK);
    settle(store);
    assert_string_equal(get_node(scope, level)->dependencies[1]->text, "snow");
    assert_int_equal(lt_asset_revision(scope, level), 1);
    assert_int_equal(node_counts().decoded, 3);

    for (int i = 0; i < 5; i++) {
        lt_mount_memory(store, "mod", &(LtMemoryFile){"season", "text summer", 11}, 1, NULL);
        settle(store);
        assert_string_equal(get_node(scope, level)->dependencies[1]->text, "grass");
        lt_unmount(store, "mod");
        settle(store);
        assert_string_equal(get_node(scope, level)->dependencies[1]->text, "snow");
    }
    assert_int_equal(node_counts().finished, 6);
    close_store();
}

TEST(a_loop_through_such_a_dependency_is_named) {
    open_store((LtStoreDesc){0});
    node(store, "season", "text boss");
    node(store, "boss", "need level");
    assert_int_equal(lt_asset_wait(scope, node(store, "level", "need season\nfollow")), LT_BAD_DATA);
    assert_contains(reports.all, "dependency loop: boss -> level -> boss");
    close_store();
}

static LtStatus ask_too_late(LtLoad *load) {
    lt_load_need(load, &node_type, "late");
    return LT_OK;
}

TEST(a_finish_that_asks_for_more_and_does_not_wait_is_told_so) {
    static const LtType hasty = {.name = "hasty", .value_size = 1, .finish = ask_too_late};
    open_store((LtStoreDesc){0});
    lt_store_add_type(store, &hasty);
    assert_int_equal(lt_asset_wait(scope, lt_asset_id(store, "hasty", "a")), LT_MISUSE);
    assert_contains(reports.last, "asked for 'late', and returned before that had loaded; return LT_PENDING");
    close_store();
}

TEST(the_limit_of_depth_counts_a_chain_that_is_loaded_already) {
    open_store((LtStoreDesc){.limits.dependency_depth = 3});
    node(store, "0", "");
    for (int i = 1; i <= 4; i++) {
        assert_int_equal(lt_asset_wait(scope, node(store, format("%d", i), format("need %d", i - 1))),
                         i <= 3 ? LT_OK : LT_TOO_LARGE);
    }
    close_store();
}

static LtStatus write_down(LtLoad *load, const LtOutcome *outcome, void *text) {
    lt_buffer_printf(text, "%s %s %zu:", lt_load_path(load), lt_status_name(outcome->status), outcome->bytes);
    for (const LtInput *input = outcome->inputs; input < outcome->inputs + outcome->input_count; input++) {
        lt_buffer_printf(text, " %c=%s%s", "FLA"[input->kind], input -> type ? input -> type : "", input->name);
    }
    lt_buffer_append_string(text, "\n");
    return strcmp(lt_load_path(load), "unwanted") == 0 ? lt_load_fail(load, LT_BAD_DATA, "not here") : LT_OK;
}

TEST(an_observer_sees_what_each_load_took_in_and_may_fail_it) {
    open_store((LtStoreDesc){0});
    LtBuffer seen = {0};
    lt_store_observe(store, write_down, &seen);
    node(store, "part", "read gone");
    lt_asset_wait(scope, node(store, "whole", "bytes 5\nwant part\nlist e/*\nread part"));
    assert_string_equal(lt_buffer_string(&seen),
                        "part not found 0: F=part F=gone\nwhole ok 5: F=whole L=e/* F=part A=nodepart\n");
    write_text(root, "unwanted", "");
    assert_int_equal(lt_asset_wait(scope, lt_data_id(store, "unwanted")), LT_BAD_DATA);
    assert_contains(reports.last, "not here");
    close_store();
    lt_buffer_free(&seen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scope_uses_what_its_assets_depend_on_for_as_long_as_it_holds_them),
        cmocka_unit_test(a_scopes_memory_has_each_dependency_once),
        cmocka_unit_test(progress_rises_with_the_dependencies_of_dependencies),
        cmocka_unit_test(a_dependency_that_finish_chooses_from_anothers_value_is_part_of_one_load),
        cmocka_unit_test(a_loop_through_such_a_dependency_is_named),
        cmocka_unit_test(a_finish_that_asks_for_more_and_does_not_wait_is_told_so),
        cmocka_unit_test(the_limit_of_depth_counts_a_chain_that_is_loaded_already),
        cmocka_unit_test(an_observer_sees_what_each_load_took_in_and_may_fail_it),
    };
    return run_with_and_without_workers(tests);
}
