/* A reload that reads what a living value was made from uses that value again. */
#include "support/node.h"
#include "support/store_invariants.h"

static void mount_mod(LtStore *store, const char *whole, const char *part) {
    const LtMemoryFile files[] = {{"whole", whole, strlen(whole)}, {"part", part, strlen(part)}};
    assert_int_equal(lt_mount_memory(store, "mod", files, LT_COUNT(files), NULL), LT_OK);
    settle(store);
    assert_store_is_valid(store);
}

static void unmount_mod(LtStore *store) {
    assert_int_equal(lt_unmount(store, "mod"), LT_OK);
    settle(store);
    assert_store_is_valid(store);
}

static size_t living_values(const LtStore *store) {
    return lt_store_stats(store).loads - lt_store_stats(store).unloads;
}

TEST(mod_switched_ten_times_takes_the_memory_of_once) {
    LtStore *store = node_store(&(LtStoreDesc){.frame_budget_ms = 1e-9});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    node(store, "part", "text base part\nbytes 1000\nsteps 3");
    const LtAsset *id = node(store, "whole", "need part\ntext base\nbytes 100");
    lt_asset_wait(scope, id);
    const Node *base = get_node(scope, id), *modded = NULL;

    for (int i = 0; i < 10; i++) {
        const uint32_t revision = lt_asset_revision(scope, id);
        mount_mod(store, "need part\ntext mod\nbytes 200", "text mod part\nbytes 2000\nsteps 3");
        if (!modded) modded = get_node(scope, id);
        assert_ptr_equal(get_node(scope, id), modded);
        unmount_mod(store);
        assert_ptr_equal(get_node(scope, id), base);
        assert_int_equal(lt_asset_revision(scope, id), revision + 2);
        assert_int_equal(lt_store_stats(store).resident_bytes, 3300);
        assert_string_equal(base->dependencies[0]->text, "base part");
        assert_string_equal(modded->dependencies[0]->text, "mod part");
    }
    assert_int_equal(lt_store_stats(store).cancellations, 0);
    lt_scope_destroy(scope);
    lt_store_update(store);
    assert_int_equal(living_values(store), 0);
    close_node_store(store);
}

TEST(mod_that_has_changed_between_two_mounts_gets_a_new_value) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    node(store, "part", "text 0");
    const LtAsset *id = node(store, "whole", "need part");
    lt_asset_wait(scope, id);
    for (int i = 1; i <= 3; i++) {
        mount_mod(store, "need part", format("text %d", i));
        assert_string_equal(get_node(scope, id)->dependencies[0]->text, format("%d", i));
        unmount_mod(store);
    }
    close_node_store(store);
}

TEST(value_that_came_back_follows_its_file_again) {
    LtStore *store = node_store(&(LtStoreDesc){.hot_reload = true});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    const LtAsset *id = node(store, "part", "text first");
    lt_asset_wait(scope, id);
    mount_mod(store, "", "text mod");
    unmount_mod(store);
    static const char *const texts[] = {"done", "undone", "done", "undone"};
    for (size_t i = 0; i < LT_COUNT(texts); i++) {
        node(store, "part", format("text %s", texts[i]));
        update_until(store, strcmp(get_node(scope, id)->text, texts[i]) == 0);
    }
    assert_int_equal(living_values(store), 4);
    close_node_store(store);
}

TEST(reload_that_the_game_asks_for_always_makes_a_new_value) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    const LtAsset *id = node(store, "part", "");
    lt_asset_wait(scope, id);
    for (int i = 0; i < 3; i++) {
        lt_asset_reload(scope, id);
        settle(store);
    }
    assert_int_equal(node_counts().finished, 4);
    close_node_store(store);
}

static LtStatus read_own_file(LtLoad *load) {
    LtBytes file;
    return lt_load_read(load, NULL, &file);
}

static void prepare_nothing(LtLoad *load) {
    (void)load;
}

static LtStatus look_at_previous(LtLoad *load) {
    lt_load_previous(load);
    return LT_OK;
}

static bool refuse(LtLoad *load, void *value) {
    (void)load;
    (void)value;
    return false;
}

static size_t values_after_two_switches(const LtType *type) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    lt_store_add_type(store, type);
    write_text(root, "part", "base");
    lt_load_asset(scope, type, "part");
    for (int i = 0; i < 2; i++) {
        mount_mod(store, "", "mod");
        unmount_mod(store);
    }
    const size_t values = living_values(store);
    close_node_store(store);
    return values;
}

TEST(type_that_may_have_other_inputs_must_agree_by_itself) {
    const LtType plain = {.name = "own", .value_size = 1, .decode = read_own_file};
    LtType prepares = plain, takes_over = plain, refuses = plain;
    prepares.prepare = prepare_nothing;
    takes_over.finish = look_at_previous;
    refuses.revive = refuse;
    assert_int_equal(values_after_two_switches(&plain), 2);
    assert_int_equal(values_after_two_switches(&prepares), 5);
    assert_int_equal(values_after_two_switches(&takes_over), 5);
    assert_int_equal(values_after_two_switches(&refuses), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mod_switched_ten_times_takes_the_memory_of_once),
        cmocka_unit_test(mod_that_has_changed_between_two_mounts_gets_a_new_value),
        cmocka_unit_test(value_that_came_back_follows_its_file_again),
        cmocka_unit_test(reload_that_the_game_asks_for_always_makes_a_new_value),
        cmocka_unit_test(type_that_may_have_other_inputs_must_agree_by_itself),
    };
    return run_with_and_without_workers(tests);
}
