/* Loads that list files or read each mount's layer, and what a game can ask about its mounts. */
#include "support/node.h"
#include "support/store_invariants.h"
#include "support/zip_files.h"

#include "base/file.h"
#include "store/model.h"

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

static const char *text_of(const LtAsset *id) {
    lt_asset_wait(scope, id);
    settle(store);
    return get_node(scope, id)->text;
}

static void mount_file(const char *label, const char *path, const char *text) {
    assert_int_equal(lt_mount_memory(store, label, &(LtMemoryFile){path, text, strlen(text)}, 1, NULL), LT_OK);
}

TEST(a_listing_is_sorted_and_leaves_out_what_a_pack_would) {
    open_store((LtStoreDesc){0});
    const char *const files[] = {"e/b.txt", "e/a.txt", "e/.DS_Store", "e/old.txt", "e/secret.pem", "e/deep/c.txt"};
    for (size_t i = 0; i < LT_COUNT(files); i++) write_text(root, files[i], "");
    write_text(root, "lantern.toml", "[[asset]]\nmatch = 'e/old.txt'\nignore = true\n");
    lt_unmount(store, root);
    lt_mount(store, root, NULL);
    assert_string_equal(text_of(node(store, "all", "list ./e/*")), "e/a.txt e/b.txt");
    assert_int_equal(lt_asset_wait(scope, node(store, "none", "list nothing/*")), LT_OK);
    assert_int_equal(reports.count, 0);
    assert_int_equal(lt_asset_wait(scope, node(store, "out", "list ../*")), LT_BAD_NAME);
    assert_contains(reports.last, "node 'out' (scope 'test'): '../*': ");
    close_store();
}

TEST(a_listing_follows_the_mounts_that_have_a_match_and_no_others) {
    open_store((LtStoreDesc){0});
    write_text(root, "e/b.txt", "");
    const LtAsset *id = node(store, "all", "list e/*.txt");
    assert_string_equal(text_of(id), "e/b.txt");
    mount_file("unrelated", "e/a.png", "");
    assert_int_equal(lt_store_stats(store).pending, 0);
    mount_file("mod", "e/a.txt", "");
    assert_string_equal(text_of(id), "e/a.txt e/b.txt");
    lt_unmount(store, "unrelated");
    assert_int_equal(lt_store_stats(store).pending, 0);
    lt_unmount(store, "mod");
    assert_string_equal(text_of(id), "e/b.txt");
    close_store();
}

TEST(a_mod_that_was_deleted_before_it_was_unmounted_leaves_the_listing_and_the_layers) {
    open_store((LtStoreDesc){0});
    const char *mod = scratch_folder(), *file = write_text(mod, "e/a.txt", "mod");
    write_text(root, "e/a.txt", "game");
    const char *only_in_mod = write_text(mod, "e/b.txt", "");
    lt_mount(store, mod, NULL);
    const LtAsset *listing = node(store, "all", "list e/*"), *layers = node(store, "layered", "layers e/a.txt");
    assert_string_equal(text_of(listing), "e/a.txt e/b.txt");
    assert_string_equal(text_of(layers), "game mod");
    assert_true(lt_file_remove(file) && lt_file_remove(only_in_mod));
    lt_unmount(store, mod);
    assert_string_equal(text_of(listing), "e/a.txt");
    assert_string_equal(text_of(layers), "game");
    close_store();
}

TEST(a_mount_that_comes_while_a_load_is_listing_is_not_missed) {
    open_store((LtStoreDesc){0});
    const LtAsset *id = node(store, "all", "list e/*\ngate");
    lt_acquire(scope, id);
    update_until(store, node_counts().at_gate == 1);
    mount_file("mod", "e/a", "");
    open_gate();
    assert_string_equal(text_of(id), "e/a");
    close_store();
}

TEST(hot_reload_sees_a_new_file_a_removed_one_and_a_change_in_a_lower_layer) {
    open_store((LtStoreDesc){.hot_reload = true});
    const char *first = write_text(root, "e/a", "game");
    mount_file("mod", "e/a", "mod");
    const LtAsset *listing = node(store, "all", "list e/**"), *layers = node(store, "layered", "layers e/a");
    assert_string_equal(text_of(listing), "e/a");
    assert_string_equal(text_of(layers), "game mod");

    const char *second = write_text(root, "e/new/b", "");
    update_until(store, strcmp(get_node(scope, listing)->text, "e/a e/new/b") == 0);
    lt_file_remove(second);
    update_until(store, strcmp(get_node(scope, listing)->text, "e/a") == 0);
    write_text(root, "e/a", "edited");
    update_until(store, strcmp(get_node(scope, layers)->text, "edited mod") == 0);
    lt_file_remove(first);
    update_until(store, strcmp(get_node(scope, layers)->text, "mod") == 0);
    assert_int_equal(reports.count, 0);
    close_store();
}

TEST(layers_come_lowest_first_in_any_encoding_and_follow_a_mod_in_the_middle) {
    open_store((LtStoreDesc){0});
    write_text(root, "a.txt", "\xEF\xBB\xBFgame");
    const LtAsset *id = node(store, "layered", "layers a.txt");
    assert_string_equal(text_of(id), "game");
    lt_mount_memory(store, "one",
                    &(LtMemoryFile){"a.txt",
                                    "\xFF\xFE"
                                    "1\0",
                                    4},
                    1, NULL);
    mount_file("two", "a.txt", "2");
    assert_string_equal(text_of(id), "game 1 2");
    lt_unmount(store, "one");
    assert_string_equal(text_of(id), "game 2");

    const LtAsset *absent = node(store, "absent", "layers A.txt");
    assert_int_equal(lt_asset_wait(scope, absent), LT_NOT_FOUND);
    assert_contains(reports.last, "'A.txt': not found; did you mean 'a.txt'?");
    mount_file("three", "A.txt", "3");
    assert_string_equal(text_of(absent), "3");
    close_store();
}

TEST(switching_a_mod_under_layers_and_listings_takes_no_more_memory_each_time) {
    open_store((LtStoreDesc){0});
    write_text(root, "e/a", "game");
    const LtAsset *id = node(store, "both", "layers e/a\nlist e/*\nbytes 100");
    for (int i = 0; i < 10; i++) {
        assert_string_equal(text_of(id), "game e/a");
        lt_mount_memory(store, "mod", (LtMemoryFile[]){{"e/a", "mod", 3}, {"e/b", "", 0}}, 2, NULL);
        assert_string_equal(text_of(id), "game mod e/a e/b");
        lt_unmount(store, "mod");
    }
    settle(store);
    assert_int_equal(lt_store_stats(store).resident_bytes, 200);
    close_store();
}

TEST(a_report_names_the_mod_whose_layer_failed_or_else_all_that_were_read) {
    open_store((LtStoreDesc){0});
    write_text(root, "a", "game");
    write_text(root, "b", "bad");
    lt_mount_memory(store, "good", (LtMemoryFile[]){{"a", "1", 1}, {"b", "1", 1}, {"c", "1", 1}}, 3, NULL);
    lt_mount_memory(store, "broken", (LtMemoryFile[]){{"a", "bad", 3}, {"c", "2", 1}}, 2, NULL);
    lt_asset_wait(scope, node(store, "blames_mod", "layers a"));
    assert_contains(reports.last, "a layer is bad (in the mount 'broken')");
    lt_asset_wait(scope, node(store, "blames_game", "layers b"));
    assert_lacks(reports.last, "mount");
    lt_asset_wait(scope, node(store, "blames_none", "layers c\nfail"));
    assert_contains(reports.last, "(in one of the mounts 'good', 'broken')");
    close_store();
}

TEST(each_of_many_files_is_watched_once) {
    enum { FILES = 40 };
    open_store((LtStoreDesc){0});
    const char *script = "";
    for (int i = 0; i < 2 * FILES; i++) script = format("%sread %d.txt\n", script, i % FILES);
    for (int i = 0; i < FILES; i++) write_text(root, format("%d.txt", i), "game");
    const LtAsset *id = node(store, "reader", format("%sread 0.txt", script));
    assert_string_equal(text_of(id), "game");
    assert_int_equal(store->watcher.index.count, FILES + 1);
    mount_file("mod", "0.txt", "mod");
    assert_string_equal(text_of(id), "mod");
    close_store();
}

static void add_path(const char *path, void *list) {
    *(const char **)list = format("%s%s ", *(const char **)list, path);
}

static const char *overlap(const char *one, const char *other) {
    const char *list = "";
    return lt_mount_overlap(store, one, other, add_path, (void *)&list) == LT_OK ? list : "not mounted";
}

TEST(a_game_can_ask_where_a_path_comes_from_and_what_two_mods_both_replace) {
    open_store((LtStoreDesc){0});
    write_text(root, "hero.png", "");
    write_text(root, "ui/own.png", "");
    const LtMemoryFile one[] = {{"ui/b", "", 0}, {"hero.png", "", 0}, {"one", "", 0}, {"lantern.toml", "", 0}};
    const LtMemoryFile two[] = {{"ui/b", "", 0}, {"hero.png", "", 0}, {"two", "", 0}, {"lantern.toml", "", 0}};
    lt_mount_memory(store, "one", one, 4, NULL);
    lt_mount_memory(store, "two", two, 4, NULL);
    lt_mount_memory(store, "in ui", &(LtMemoryFile){"b", "", 0}, 1, "ui");
    assert_string_equal(lt_mount_of(store, "./hero.png?mipmaps=1"), "two");
    assert_string_equal(lt_mount_of(store, "ui\\own.png"), root);
    assert_string_equal(lt_mount_of(store, "one"), "one");
    assert_null(lt_mount_of(store, "absent"));
    assert_null(lt_mount_of(store, "../outside"));
    assert_string_equal(overlap("one", "two"), "hero.png ui/b ");
    assert_string_equal(overlap("one", "in ui"), "ui/b ");
    assert_string_equal(overlap(root, "two"), "hero.png ");
    assert_string_equal(overlap("one", "three"), "not mounted");
    close_store();
}

/* What mounting a zip of these files reports. */
static const char *said_of_zip(const char *first, const char *second) {
    LtBuffer zip = make_zip((ZipMember[]){{first, ""}, {second, ""}}, 2);
    reports = (Reports){0};
    assert_int_equal(lt_mount(store, write_file(scratch_folder(), "mod.zip", zip.data, zip.size), NULL), LT_OK);
    lt_buffer_free(&zip);
    return reports.all;
}

TEST(a_mod_that_was_zipped_with_its_folder_gets_a_warning_that_names_it) {
    open_store((LtStoreDesc){0});
    write_text(root, "hero.png", "");
    write_text(root, "enemies/bat.txt", "");
    assert_contains(said_of_zip("Winter Mod/hero.png", "__MACOSX/Winter Mod/._hero.png"), "in the folder 'Winter Mod'");
    assert_contains(said_of_zip("README.txt", "more/enemies/new.txt"), "in the folder 'more'");
    assert_contains(said_of_zip("mod/assets/hero.png", "mod/notes.txt"), "in the folder 'mod/assets'");
    assert_int_equal(reports.of_kind[LT_REPORT_WARNING], 1);
    assert_string_equal(said_of_zip("enemies/hero.png", "enemies/new.txt"), "");
    assert_string_equal(said_of_zip("chapter2/boss.png", "chapter2/map.txt"), "");
    assert_string_equal(said_of_zip("extra/hero.png", "hero.png"), "");

    const char *unzipped = scratch_folder();
    write_text(unzipped, "winter/hero.png", "");
    lt_mount(store, unzipped, NULL);
    assert_contains(reports.last, "in the folder 'winter'");
    close_store();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listing_is_sorted_and_leaves_out_what_a_pack_would),
        cmocka_unit_test(a_listing_follows_the_mounts_that_have_a_match_and_no_others),
        cmocka_unit_test(a_mod_that_was_deleted_before_it_was_unmounted_leaves_the_listing_and_the_layers),
        cmocka_unit_test(a_mount_that_comes_while_a_load_is_listing_is_not_missed),
        cmocka_unit_test(hot_reload_sees_a_new_file_a_removed_one_and_a_change_in_a_lower_layer),
        cmocka_unit_test(layers_come_lowest_first_in_any_encoding_and_follow_a_mod_in_the_middle),
        cmocka_unit_test(switching_a_mod_under_layers_and_listings_takes_no_more_memory_each_time),
        cmocka_unit_test(a_report_names_the_mod_whose_layer_failed_or_else_all_that_were_read),
        cmocka_unit_test(each_of_many_files_is_watched_once),
        cmocka_unit_test(a_game_can_ask_where_a_path_comes_from_and_what_two_mods_both_replace),
        cmocka_unit_test(a_mod_that_was_zipped_with_its_folder_gets_a_warning_that_names_it),
    };
    return run_with_and_without_workers(tests);
}
