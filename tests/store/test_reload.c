#include "support/node.h"

#include "base/file.h"

#define has_text(scope, id, expected) (strcmp(get_node(scope, id)->text, expected) == 0)

static LtStore *store;
static LtScope *scope;

static const LtAsset *open_with(const char *script) {
    store = node_store(&(LtStoreDesc){.hot_reload = true});
    scope = lt_scope_create(store, NULL, "level");
    const LtAsset *id = node(store, "a", script);
    lt_asset_wait(scope, id);
    return id;
}

/* Runs until the watcher has been round at least twice, which saving a file of its own proves. */
static void let_the_watcher_look(void) {
    static int saves;
    const LtAsset *id = node(store, "witness", format("text %d", ++saves));
    lt_acquire(scope, id);
    update_until(store, has_text(scope, id, format("%d", saves)));
    node(store, "witness", format("text %d", ++saves));
    update_until(store, has_text(scope, id, format("%d", saves)));
}

TEST(old_value_stays_valid_until_the_scopes_that_saw_it_let_go) {
    const LtAsset *id = open_with("text one");
    const Node *old = get_node(scope, id);
    node(store, "a", "text second");
    update_until(store, has_text(scope, id, "second"));
    assert_string_equal(old->text, "one");
    assert_int_equal(lt_asset_revision(scope, id), 2);

    lt_acquire(lt_scope_create(store, NULL, "next"), id);
    lt_scope_destroy(scope);
    lt_store_update(store);
    assert_int_equal(lt_store_stats(store).unloads, 1);
    assert_int_equal(lt_store_stats(store).reloads, 1);
    close_node_store(store);
}

TEST(value_changes_only_in_an_update) {
    const LtAsset *id = open_with("text one");
    node(store, "a", "text second");
    lt_asset_reload(scope, id);
    for (int i = 0; i < 20; i++) lt_acquire(scope, node(store, format("%d", i), "steps 3"));
    lt_scope_wait(scope);
    assert_true(has_text(scope, id, "one"));
    update_until(store, has_text(scope, id, "second"));
    close_node_store(store);
}

TEST(dependents_and_readers_of_side_files_follow) {
    open_with("text one");
    write_text(root, "side", "old");
    node(store, "middle", "need a");
    const LtAsset *top = node(store, "top", "need middle\nread side");
    lt_asset_wait(scope, top);
    node(store, "a", "text second");
    update_until(store, strcmp(get_node(scope, top)->dependencies[0]->dependencies[0]->text, "second") == 0);
    write_text(root, "side", "newer");
    update_until(store, has_text(scope, top, "newer"));
    close_node_store(store);
}

TEST(broken_save_keeps_the_last_good_version_and_reports_once) {
    const LtAsset *id = open_with("text good");
    node(store, "a", "fail");
    update_until(store, reports.count > 0);
    let_the_watcher_look();
    assert_true(has_text(scope, id, "good"));
    assert_int_equal(lt_asset_status(scope, id), LT_OK);
    assert_int_equal(reports.of_kind[LT_REPORT_WARNING], 1);
    assert_contains(reports.last, "the script says fail (the last good version stays)");
    node(store, "a", "text mended");
    update_until(store, has_text(scope, id, "mended"));
    assert_int_equal(reports.count, 1);
    close_node_store(store);
}

TEST(missing_file_appears_once_it_is_created_and_mends_its_dependent) {
    const LtAsset *id = open_with("need later\ntext whole");
    assert_int_equal(lt_asset_status(scope, id), LT_NOT_FOUND);
    node(store, "later", "");
    update_until(store, has_text(scope, id, "whole"));
    assert_int_equal(lt_scope_status(scope, NULL), LT_OK);
    assert_int_equal(reports.count, 2);
    close_node_store(store);
}

TEST(file_that_is_moved_away_keeps_its_value_in_silence_until_the_new_one_comes) {
    const LtAsset *id = open_with("text old");
    assert_true(lt_file_replace(format("%s/a", root), format("%s/a~", root)));
    let_the_watcher_look();
    assert_true(has_text(scope, id, "old"));
    node(store, "a", "text new");
    update_until(store, has_text(scope, id, "new"));
    assert_int_equal(reports.count, 0);
    close_node_store(store);
}

TEST(half_written_file_is_not_loaded_while_its_writer_pauses) {
    const LtAsset *id = open_with("text old");
    FILE *writer = lt_stream_open(format("%s/a", root), "wb");
    require(writer);
    fputs("text ha", writer);
    fflush(writer);
    let_the_watcher_look();
    bool kept = has_text(scope, id, "old");
    fputs("lf and half", writer);
    fclose(writer);
    update_until(store, has_text(scope, id, "half and half"));
    close_node_store(store);
    assert_true(kept);
}

TEST(two_saves_of_one_size_within_a_second_are_both_seen) {
    const LtAsset *id = open_with("text 1");
    pause_ms(20);
    node(store, "a", "text 2");
    update_until(store, has_text(scope, id, "2"));
    node(store, "a", "text 3");
    update_until(store, has_text(scope, id, "3"));
    close_node_store(store);
}

TEST(warm_asset_whose_file_changed_is_not_served_again) {
    const LtAsset *id = open_with("text old");
    lt_release(scope, id);
    node(store, "a", "text newer");
    update_until(store, lt_store_stats(store).warm_assets == 0);
    lt_asset_wait(scope, id);
    assert_true(has_text(scope, id, "newer"));
    close_node_store(store);
}

TEST(saving_the_config_reloads_what_its_options_touch) {
    const LtAsset *id = open_with("text a");
    lt_asset_wait(scope, node(store, "b", ""));
    write_text(root, "lantern.toml", "[[asset]]\nmatch = 'a'\ntype = 'node'\nsuffix = '!'\n");
    update_until(store, has_text(scope, id, "a!"));
    assert_int_equal(lt_store_stats(store).reloads, 1);
    close_node_store(store);
}

TEST(mounting_replaces_held_warm_and_failed_assets_and_unmounting_puts_them_back) {
    store = node_store(NULL);
    scope = lt_scope_create(store, NULL, "level");
    const char *const names[] = {"held", "warm", "untouched"};
    for (size_t i = 0; i < 3; i++) lt_asset_wait(scope, node(store, names[i], "text game"));
    lt_asset_wait(scope, node(store, "failed", "need extra\ntext whole"));
    lt_release(scope, node_id(store, "warm"));

    const LtMemoryFile mod[] = {{"held", "text mod", 8}, {"warm", "text mod", 8}, {"extra", "", 0}};
    assert_int_equal(lt_mount_memory(store, "mod", mod, 3, NULL), LT_OK);
    assert_string_equal(((const Node *)lt_load_asset(scope, &node_type, "warm"))->text, "mod");
    assert_int_equal(lt_scope_wait(scope), LT_OK);
    settle(store);
    assert_true(has_text(scope, node_id(store, "held"), "mod"));
    assert_int_equal(lt_asset_revision(scope, node_id(store, "untouched")), 1);

    int reported = reports.count;
    assert_int_equal(lt_unmount(store, "mod"), LT_OK);
    assert_int_equal(lt_unmount(store, "mod"), LT_NOT_FOUND);
    settle(store);
    assert_true(has_text(scope, node_id(store, "held"), "game"));
    assert_true(has_text(scope, node_id(store, "failed"), "whole"));
    assert_int_equal(reports.count, reported);
    close_node_store(store);
}

TEST(dependent_that_is_half_finished_follows_its_dependency) {
    for (int is_reload = 0; is_reload <= 1; is_reload++) {
        store = node_store(NULL);
        scope = lt_scope_create(store, NULL, "level");
        const LtAsset *part = node(store, "part", "text old");
        const LtAsset *top = node(store, "top", "need part");
        lt_asset_wait(scope, is_reload ? top : part);
        lt_acquire(scope, part);
        lt_acquire(scope, node(store, "top", "need part\nuploads 200"));
        if (is_reload) lt_asset_reload(scope, top);
        update_until(store, node_counts().uploads > 0);

        lt_asset_reload(scope, node(store, "part", "text new"));
        settle(store);
        assert_string_equal(get_node(scope, top)->dependencies[0]->text, "new");
        close_node_store(store);
    }
}

static void reload_a(LtLoad *load) {
    (void)load;
    lt_asset_reload(scope, node(store, "a", "text third"));
}

TEST(reload_that_is_asked_for_as_an_earlier_one_ends_is_not_lost) {
    static const LtType trigger = {.name = "trigger", .value_size = 1, .discard = reload_a};
    if (workers > 0) skip(); /* only one thread gives one order */
    store = node_store(&(LtStoreDesc){.frame_budget_ms = 1000});
    lt_store_add_type(store, &trigger);
    scope = lt_scope_create(store, NULL, "level");
    const LtAsset *id = node(store, "a", "text first");
    lt_asset_wait(scope, id);
    lt_asset_reload(scope, node(store, "a", "text second\nuploads 1"));
    lt_store_update(store);
    const LtAsset *cancelled = lt_asset_id(store, "trigger", "t");
    lt_acquire(scope, cancelled);
    lt_release(scope, cancelled);
    settle(store);
    assert_true(has_text(scope, id, "third"));
    close_node_store(store);
}

TEST(group_reloads_its_members_and_tells_their_error) {
    store = node_store(NULL);
    scope = lt_scope_create(store, NULL, "level");
    const LtAsset *const members[] = {node(store, "a", "text old"), node_id(store, "absent")};
    const LtGroup group = {{.flags = LT_ASSET_GROUP, .type = "group", .name = "both"}, members, 2};
    assert_int_equal(lt_asset_wait(scope, &group), LT_NOT_FOUND);
    node(store, "a", "text new");
    lt_asset_reload(scope, &group);
    settle(store);
    assert_true(has_text(scope, members[0], "new"));
    assert_string_equal(lt_asset_error(scope, &group), "not found");
    assert_int_equal(lt_asset_revision(scope, &group), 2);
    close_node_store(store);
}

TEST(asset_of_an_unmounted_mod_keeps_its_value_only_while_it_is_held) {
    store = node_store(NULL);
    scope = lt_scope_create(store, NULL, "level");
    lt_mount_memory(store, "mod", &(LtMemoryFile){"extra", "text mod", 8}, 1, NULL);
    const LtAsset *id = node_id(store, "extra");
    lt_asset_wait(scope, id);
    lt_unmount(store, "mod");
    settle(store);
    assert_true(has_text(scope, id, "mod"));
    assert_int_equal(reports.count, 0);
    lt_release(scope, id);
    assert_int_equal(lt_asset_wait(scope, id), LT_NOT_FOUND);
    close_node_store(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_value_stays_valid_until_the_scopes_that_saw_it_let_go),
        cmocka_unit_test(value_changes_only_in_an_update),
        cmocka_unit_test(dependents_and_readers_of_side_files_follow),
        cmocka_unit_test(broken_save_keeps_the_last_good_version_and_reports_once),
        cmocka_unit_test(missing_file_appears_once_it_is_created_and_mends_its_dependent),
        cmocka_unit_test(file_that_is_moved_away_keeps_its_value_in_silence_until_the_new_one_comes),
        cmocka_unit_test(half_written_file_is_not_loaded_while_its_writer_pauses),
        cmocka_unit_test(two_saves_of_one_size_within_a_second_are_both_seen),
        cmocka_unit_test(warm_asset_whose_file_changed_is_not_served_again),
        cmocka_unit_test(saving_the_config_reloads_what_its_options_touch),
        cmocka_unit_test(mounting_replaces_held_warm_and_failed_assets_and_unmounting_puts_them_back),
        cmocka_unit_test(dependent_that_is_half_finished_follows_its_dependency),
        cmocka_unit_test(reload_that_is_asked_for_as_an_earlier_one_ends_is_not_lost),
        cmocka_unit_test(group_reloads_its_members_and_tells_their_error),
        cmocka_unit_test(asset_of_an_unmounted_mod_keeps_its_value_only_while_it_is_held),
    };
    return run_with_and_without_workers(tests);
}
