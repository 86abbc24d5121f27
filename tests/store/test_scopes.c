#include "support/node.h"

#include "base/hash.h"

TEST(asset_is_loaded_once_and_freed_after_its_last_scope) {
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = LT_NO_WARM_CACHE});
    const LtAsset *id = node(store, "a", "text hello\nbytes 100");
    LtScope *first = lt_scope_create(store, NULL, "first");
    LtScope *second = lt_scope_create(store, NULL, "second");
    lt_acquire(first, id);
    lt_acquire(first, id);
    lt_acquire(second, id);
    assert_int_equal(lt_scope_wait(first), LT_OK);
    const Node *value = get_node(second, id);
    assert_ptr_equal(value, get_node(first, id));
    assert_int_equal(lt_store_stats(store).loads, 1);
    assert_int_equal(lt_store_stats(store).resident_bytes, 100);

    lt_release(first, id);
    lt_store_update(store);
    assert_int_equal(lt_asset_status(first, id), LT_NOT_HELD);
    lt_scope_destroy(second);
    assert_string_equal(value->text, "hello"); /* it dies in the update, and not before */
    lt_store_update(store);
    assert_int_equal(lt_store_stats(store).unloads, 1);
    assert_int_equal(lt_store_stats(store).resident_bytes, 0);
    lt_scope_destroy(first);
    close_node_store(store);
    assert_int_equal(reports.count, 0);
}

TEST(child_sees_its_parents_assets_but_not_the_other_way) {
    LtStore *store = node_store(NULL);
    LtScope *parent = lt_scope_create(store, NULL, "parent");
    LtScope *child = lt_scope_create(store, parent, "child");
    lt_asset_wait(parent, node(store, "above", "text above"));
    lt_asset_wait(child, node(store, "below", "text below"));
    assert_string_equal(get_node(child, node_id(store, "above"))->text, "above");
    assert_string_equal(get_node(child, node_id(store, "below"))->text, "below");
    assert_int_equal(reports.count, 0);
    get_node(parent, node_id(store, "below"));
    assert_int_equal(reports.of_kind[LT_REPORT_MISS], 1);

    lt_release(parent, node_id(store, "above"));
    get_node(child, node_id(store, "above"));
    assert_int_equal(reports.of_kind[LT_REPORT_MISS], 2);
    close_node_store(store);
}

TEST(miss_loads_at_once_and_is_reported_once_even_when_warm) {
    LtStore *store = node_store(NULL);
    const LtAsset *id = node(store, "a", "text hello");
    for (int visit = 0; visit < 3; visit++) {
        LtScope *scope = lt_scope_create(store, NULL, "level");
        for (int i = 0; i < 100; i++) assert_string_equal(get_node(scope, id)->text, "hello");
        lt_scope_destroy(scope);
    }
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "node 'a' (scope 'level'): missed");
    assert_int_equal(lt_store_stats(store).misses, 3);
    assert_int_equal(lt_store_stats(store).loads, 1);
    close_node_store(store);
}

TEST(missing_asset_is_a_placeholder_and_one_report_with_the_real_spelling) {
    LtStore *store = node_store(NULL);
    node(store, "art/hero.node", "");
    const LtAsset *id = node_id(store, "Art/Hero.node");
    for (int visit = 0; visit < 2; visit++) {
        LtScope *scope = lt_scope_create(store, NULL, "level");
        for (int i = 0; i < 100; i++) assert_string_equal(get_node(scope, id)->text, "placeholder");
        assert_int_equal(lt_asset_status(scope, id), LT_NOT_FOUND);
        assert_int_equal(lt_scope_status(scope, NULL), LT_NOT_FOUND);
        assert_string_equal(lt_asset_error(scope, id), "not found; did you mean 'art/hero.node'?");
        lt_scope_destroy(scope);
        lt_store_update(store);
    }
    assert_int_equal(reports.count, 1);
    assert_string_equal(reports.last,
                        "lantern: node 'Art/Hero.node' (scope 'level'): not found; did you mean 'art/hero.node'?");
    close_node_store(store);
}

TEST(loading_asset_is_the_placeholder_with_no_report_and_no_wait) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    const LtAsset *id = node(store, "slow", "gate\ntext here");
    lt_acquire(scope, id);
    lt_store_update(store);
    assert_string_equal(get_node(scope, id)->text, "placeholder");
    assert_int_equal(lt_asset_status(scope, id), LT_PENDING);
    assert_int_equal(lt_asset_revision(scope, id), 0);
    open_gate();
    settle(store);
    assert_string_equal(get_node(scope, id)->text, "here");
    assert_int_equal(lt_asset_revision(scope, id), 1);
    assert_int_equal(reports.count, 0);
    close_node_store(store);
}

TEST(spellings_of_a_name_are_one_id_and_round_trip_through_a_save) {
    LtStore *store = node_store(NULL);
    const LtAsset *id = node_id(store, "ui/a.node?suffix=1&other=2");
    assert_ptr_equal(id, node_id(store, "./ui//x/..\\a.node?other=2&suffix=1"));
    assert_string_equal(lt_asset_name(id), "ui/a.node?other=2&suffix=1");
    assert_ptr_equal(id, node_id(store, format("%s", lt_asset_name(id))));
    assert_ptr_not_equal(id, node_id(store, "ui/a.node?other=2&suffix=2"));
    assert_ptr_not_equal(id, lt_asset_id(store, "data", lt_asset_name(id)));
    close_node_store(store);
}

TEST(name_resolves_to_its_generated_id) {
    static LtAsset generated = {.type = "node", .name = "a", .symbol = "NODE_A"};
    generated.hash = lt_hash_asset("node", "a");
    const LtAsset *const assets[] = {&generated};
    LtStore *store = node_store(&(LtStoreDesc){.catalog = &(LtCatalog){.assets = assets, .asset_count = 1}});
    assert_ptr_equal(node(store, "./a", ""), &generated);
    get_node(lt_scope_create(store, NULL, "level"), &generated);
    assert_contains(reports.last, "lt_acquire(scope, NODE_A);");
    close_node_store(store);
}

TEST(bad_names_fail_with_their_cause) {
    static const char *const cases[][2] = {
        {"../outside", "leaves its mount"},
        {"a?size=3", "unknown option 'size'; the options are: suffix other"},
        {"a?suffix", "as key=value"},
        {"a?suffix=1&suffix=2", "given twice"},
        {"", "no path"},
        {"\xFF", "not UTF-8"},
    };
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    node(store, "a", "");
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        assert_int_equal(lt_asset_wait(scope, node_id(store, cases[i][0])), LT_BAD_NAME);
        assert_contains(reports.last, cases[i][1]);
    }
    assert_int_equal(lt_asset_wait(scope, lt_asset_id(store, "unheard-of", "a")), LT_UNSUPPORTED);
    assert_contains(reports.last, "no type called 'unheard-of'");
    close_node_store(store);
}

static LtStore *store_with_config(const char *config) {
    LtStore *store = node_store(NULL);
    write_text(root, "lantern.toml", config);
    lt_unmount(store, root);
    lt_mount(store, root, NULL);
    return store;
}

TEST(options_in_the_config_are_defaults_and_stay_out_of_the_name) {
    LtStore *store = store_with_config("[[asset]]\nmatch = '*.node'\ntype = 'node'\nsuffix = '!'\n");
    LtScope *scope = lt_scope_create(store, NULL, "level");
    const LtAsset *id = node(store, "a.node", "text hi");
    assert_string_equal(((const Node *)lt_load_asset(scope, &node_type, "a.node"))->text, "hi!");
    assert_string_equal(((const Node *)lt_load_asset(scope, &node_type, "a.node?suffix=."))->text, "hi.");
    assert_string_equal(lt_asset_name(id), "a.node");
    close_node_store(store);
}

TEST(faulty_config_is_reported_with_its_place_and_the_files_still_load) {
    LtStore *store = store_with_config("[[asset]]\nmatch = '*'\nmipmap = true\n");
    assert_contains(reports.last, "lantern.toml:3:1: ");
    assert_contains(reports.last, "mipmaps");
    assert_int_equal(lt_asset_wait(lt_scope_create(store, NULL, "level"), node(store, "a", "")), LT_OK);
    close_node_store(store);
}

TEST(glob_takes_types_from_the_files_and_leaves_out_junk_ignored_and_lazy) {
    LtStore *store = store_with_config("[[asset]]\nmatch = 'l/skip*'\nignore = true\n"
                                       "[[asset]]\nmatch = 'l/rare*'\nlazy = true\n");
    const char *const names[] = {"l/a.node",    "l/deep/b.node", "l/c.txt",   "l/.DS_Store",
                                 "l/skip.node", "l/rare.node",   "other.node"};
    for (size_t i = 0; i < LT_COUNT(names); i++) write_text(root, names[i], "text x");
    LtScope *scope = lt_scope_create(store, NULL, "level");
    lt_acquire_glob(scope, "l/**");
    assert_int_equal(lt_scope_wait(scope), LT_OK);
    assert_int_equal(lt_scope_asset_count(scope, NULL), 3);
    assert_int_equal(lt_asset_status(scope, node_id(store, "l/deep/b.node")), LT_OK);
    assert_string_equal(lt_data(scope, lt_data_id(store, "l/c.txt")).text, "text x");

    assert_string_equal(get_node(scope, node_id(store, "l/rare.node"))->text, "x");
    assert_int_equal(lt_store_stats(store).misses, 0);
    assert_int_equal(reports.count, 0);
    lt_acquire_glob(scope, "nothing/*");
    assert_contains(reports.last, "pattern 'nothing/*' (scope 'level'): matches no file");
    close_node_store(store);
}

TEST(lazy_asset_is_prefetched_with_its_dependencies_when_it_is_named) {
    LtStore *store = store_with_config("[[asset]]\nmatch = 'level*'\nlazy = true\n");
    node(store, "tiles", "");
    const LtAsset *level = node(store, "level", "need tiles");
    lt_prefetch(store, level);
    settle(store);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    lt_acquire(scope, level);
    assert_int_equal(lt_asset_status(scope, level), LT_OK);
    assert_int_equal(lt_store_stats(store).loads, 2);
    close_node_store(store);
}

TEST(group_is_acquired_and_released_as_its_members) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    const LtAsset *const members[] = {node(store, "a", ""), node(store, "b", "steps 3")};
    const LtGroup group[1] = {{{.flags = LT_ASSET_GROUP, .type = "group", .name = "both"}, members, 2}};
    assert_int_equal(lt_asset_status(scope, group), LT_NOT_HELD);
    assert_int_equal(lt_asset_wait(scope, group), LT_OK);
    assert_int_equal(lt_scope_asset_count(scope, NULL), 2);
    lt_release(scope, group);
    assert_int_equal(lt_scope_asset_count(scope, NULL), 0);
    close_node_store(store);
}

TEST(data_keeps_its_bytes_and_gives_its_text_as_utf8) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    write_file(root, "wide.txt", "\xFF\xFEh\0\xE9\0", 6);
    write_file(root, "marked.txt", "\xEF\xBB\xBFhi", 5);
    write_file(root, "empty.txt", "", 0);
    assert_int_equal(lt_load_data(scope, "wide.txt").size, 6);
    assert_string_equal(lt_load_data(scope, "wide.txt").text, "h\xC3\xA9");
    assert_string_equal(lt_load_data(scope, "marked.txt").text, "hi");
    assert_string_equal(lt_load_data(scope, "empty.txt").text, "");
    assert_int_equal(reports.count, 0);
    assert_string_equal(lt_load_data(scope, "absent.txt").text, "");
    close_node_store(store);
}

TEST(git_lfs_pointer_is_refused_as_data_and_as_a_games_own_type) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    write_text(root, "cave.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a21\nsize 12345\n");
    assert_int_equal(lt_load_data(scope, "cave.bin").size, 0);
    assert_contains(reports.last, "this is a Git LFS pointer, not data; run 'git lfs pull'");
    assert_int_equal(lt_asset_wait(scope, node_id(store, "cave.bin")), LT_BAD_DATA);
    assert_contains(reports.last, "this is a Git LFS pointer, not a node; run 'git lfs pull'");
    close_node_store(store);
}

TEST(shutdown_names_each_living_scope_with_its_assets_and_the_reserve) {
    LtStore *store = node_store(&(LtStoreDesc){.capacity = 8});
    LtScope *hud = lt_scope_create(store, NULL, "hud");
    lt_asset_wait(hud, node(store, "hero", "bytes 2000"));
    lt_scope_create(store, hud, "tooltip");
    close_node_store(store);
    assert_int_equal(reports.of_kind[LT_REPORT_LEAK], 2);
    assert_contains(reports.all, "scope 'hud': still alive at shutdown, holding 1 asset (2.0 kB): node 'hero'; the "
                                 "reserve for 8 assets did not have to grow");
    assert_contains(reports.all, "scope 'tooltip'");

    store = node_store(&(LtStoreDesc){.capacity = 8});
    for (int i = 0; i < 100; i++) node_id(store, format("%d", i));
    close_node_store(store);
    assert_contains(reports.last, "the reserve for 8 assets had to grow (100 were named)");
}

TEST(frame_that_loads_nothing_allocates_nothing) {
    enum { ASSETS = 200 };
    Heap heap = {0};
    LtStore *store =
        node_store(&(LtStoreDesc){.capacity = ASSETS, .allocator = heap_allocator(&heap), .hot_reload = true});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    const char *names[ASSETS];
    for (int i = 0; i < ASSETS; i++) lt_acquire(scope, node(store, names[i] = format("folder/asset-%d", i), "text x"));
    lt_scope_wait(scope);

    long calls = heap_now(&heap).calls;
    for (int frame = 0; frame < 50; frame++) {
        LtScope *next = lt_scope_create(store, NULL, "next");
        for (int i = 0; i < ASSETS; i++) lt_acquire(next, node_id(store, names[i]));
        lt_scope_destroy(scope);
        scope = next;
        lt_store_update(store);
        for (int i = 0; i < ASSETS; i++) get_node(scope, node_id(store, names[i]));
        assert_int_equal(lt_scope_wait(scope), LT_OK);
    }
    assert_int_equal(heap_now(&heap).calls, calls);
    assert_int_equal(lt_store_stats(store).reserve_growths, 0);
    close_node_store(store);
    assert_int_equal(heap.living, 0);
}

TEST(two_stores_do_not_disturb_each_other) {
    LtStore *store = node_store(NULL);
    LtStore *other = lt_store_create(&(LtStoreDesc){.workers = workers});
    lt_store_add_type(other, &node_type);
    lt_mount_memory(other, "memory", &(LtMemoryFile){"a", "text other", 10}, 1, NULL);
    LtScope *here = lt_scope_create(store, NULL, "here");
    LtScope *there = lt_scope_create(other, NULL, "there");
    const LtAsset *id = node_id(other, "a");
    write_text(root, "a", "text own");
    lt_asset_wait(here, id);
    lt_asset_wait(there, id);
    assert_string_equal(get_node(here, id)->text, "own");
    assert_string_equal(get_node(there, id)->text, "other");
    lt_scope_destroy(there);
    lt_store_destroy(other);
    assert_string_equal(get_node(here, node_id(store, "a"))->text, "own");
    close_node_store(store);
}

static int open_companions;

static void open_companion(LtStore *store, void *state, const void *value) {
    (void)store;
    *(const Node **)state = value;
    open_companions++;
}

static void close_companion(LtStore *store, void *state) {
    (void)store;
    assert_non_null((*(const Node **)state)->alive);
    open_companions--;
}

TEST(each_scope_has_its_own_companion_which_closes_before_the_value_dies) {
    static const LtCompanion companion = {sizeof(Node *), open_companion, close_companion};
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = LT_NO_WARM_CACHE});
    LtScope *parent = lt_scope_create(store, NULL, "parent");
    LtScope *child = lt_scope_create(store, parent, "child");
    const LtAsset *id = node(store, "a", "");
    lt_asset_wait(parent, id);
    void *own = lt_asset_companion(child, &node_type, id, &companion);
    assert_ptr_equal(own, lt_asset_companion(child, &node_type, id, &companion));
    assert_ptr_not_equal(own, lt_asset_companion(parent, &node_type, id, &companion));
    lt_scope_destroy(child);
    lt_scope_destroy(parent);
    assert_int_equal(open_companions, 2);
    lt_store_update(store);
    assert_int_equal(open_companions, 0);
    close_node_store(store);
}

static int adopted_unloads;

static void unload_adopted(LtLoad *load) {
    adopted_unloads += *(int *)lt_load_value(load);
}

TEST(adopted_value_dies_with_its_scope_and_is_never_kept_warm) {
    static const LtType number_type = {.name = "number", .value_size = sizeof(int), .unload = unload_adopted};
    LtStore *store = node_store(NULL);
    lt_store_add_type(store, &number_type);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    adopted_unloads = 0;
    const LtAsset *id = lt_scope_adopt(scope, &number_type, "made/seven", &(int){7}, 64);
    assert_int_equal(*(const int *)lt_asset_value(scope, &number_type, id), 7);
    assert_null(lt_scope_adopt(scope, &number_type, "made/seven", &(int){8}, 64));
    assert_contains(reports.last, "is in use");
    assert_int_equal(lt_store_stats(store).resident_bytes, 64);
    lt_scope_destroy(scope);
    lt_store_update(store);
    assert_int_equal(adopted_unloads, 7);
    assert_int_equal(lt_store_stats(store).resident_bytes, 0);
    close_node_store(store);
}

TEST(values_adopted_without_a_name_leave_nothing_behind) {
    static const LtType number_type = {.name = "number", .value_size = sizeof(int), .unload = unload_adopted};
    Heap heap = {0};
    LtStore *store = node_store(&(LtStoreDesc){.allocator = heap_allocator(&heap)});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    assert_null(lt_scope_adopt(scope, &number_type, NULL, &(int){1}, 64));
    assert_contains(reports.last, "lt_store_add_type");
    lt_store_add_type(store, &number_type);
    const LtAsset *kept = lt_scope_adopt(scope, &number_type, NULL, &(int){0}, 64);

    enum { COUNT = 20000, WARM_UP = 200 };
    size_t slots = 0;
    long blocks = 0;
    adopted_unloads = 0;
    for (int i = 0; i < COUNT; i++) {
        const LtAsset *id = lt_scope_adopt(scope, &number_type, NULL, &(int){1}, 64);
        assert_int_equal(*(const int *)lt_asset_value(scope, &number_type, id), 1);
        lt_release(scope, id);
        lt_store_update(store);
        assert_int_equal(lt_asset_status(scope, id), LT_NOT_HELD);
        if (i != WARM_UP) continue;
        slots = lt_store_asset_count(store);
        blocks = heap_now(&heap).living;
    }
    assert_int_equal(adopted_unloads, COUNT);
    assert_int_equal(lt_store_asset_count(store), slots);
    assert_int_equal(heap_now(&heap).living, blocks);
    assert_int_equal(*(const int *)lt_asset_value(scope, &number_type, kept), 0);
    close_node_store(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(asset_is_loaded_once_and_freed_after_its_last_scope),
        cmocka_unit_test(child_sees_its_parents_assets_but_not_the_other_way),
        cmocka_unit_test(miss_loads_at_once_and_is_reported_once_even_when_warm),
        cmocka_unit_test(missing_asset_is_a_placeholder_and_one_report_with_the_real_spelling),
        cmocka_unit_test(loading_asset_is_the_placeholder_with_no_report_and_no_wait),
        cmocka_unit_test(spellings_of_a_name_are_one_id_and_round_trip_through_a_save),
        cmocka_unit_test(name_resolves_to_its_generated_id),
        cmocka_unit_test(bad_names_fail_with_their_cause),
        cmocka_unit_test(options_in_the_config_are_defaults_and_stay_out_of_the_name),
        cmocka_unit_test(faulty_config_is_reported_with_its_place_and_the_files_still_load),
        cmocka_unit_test(glob_takes_types_from_the_files_and_leaves_out_junk_ignored_and_lazy),
        cmocka_unit_test(lazy_asset_is_prefetched_with_its_dependencies_when_it_is_named),
        cmocka_unit_test(group_is_acquired_and_released_as_its_members),
        cmocka_unit_test(data_keeps_its_bytes_and_gives_its_text_as_utf8),
        cmocka_unit_test(git_lfs_pointer_is_refused_as_data_and_as_a_games_own_type),
        cmocka_unit_test(shutdown_names_each_living_scope_with_its_assets_and_the_reserve),
        cmocka_unit_test(frame_that_loads_nothing_allocates_nothing),
        cmocka_unit_test(two_stores_do_not_disturb_each_other),
        cmocka_unit_test(each_scope_has_its_own_companion_which_closes_before_the_value_dies),
        cmocka_unit_test(adopted_value_dies_with_its_scope_and_is_never_kept_warm),
        cmocka_unit_test(values_adopted_without_a_name_leave_nothing_behind),
    };
    return run_with_and_without_workers(tests);
}
