/* A later mount may be a stranger's. Its rules, links and memory stay within it, and it costs only what it holds. */
#include "support/node.h"
#include "support/store_invariants.h"
#include "support/zip_files.h"

#include "base/file.h"

static LtStore *store;
static LtScope *scope;
static const char *mod;

static void open_store(LtStoreDesc desc) {
    store = node_store(&desc);
    scope = lt_scope_create(store, NULL, "test");
    mod = scratch_folder();
}

static void close_store(void) {
    assert_store_is_valid(store);
    lt_scope_destroy(scope);
    close_node_store(store);
}

static void add_path(const char *path, void *list) {
    *(const char **)list = format("%s%s ", *(const char **)list, path);
}

static const char *listed(const char *pattern) {
    const char *list = "";
    assert_int_equal(lt_store_list(store, pattern, add_path, (void *)&list), LT_OK);
    return list;
}

static const char *text_of(const char *name) {
    const LtAsset *id = node_id(store, name);
    return lt_asset_wait(scope, id) == LT_OK ? get_node(scope, id)->text : format("! %s", lt_asset_error(scope, id));
}

/* ---- Rules ---- */

static LtStatus read_shade(LtLoad *load) {
    return lt_load_option_int(load, "shade", 0, 9, lt_load_value(load));
}

static const LtType shade_type = {.name = "shade", .value_size = sizeof(int), .options = "shade", .decode = read_shade};

static int shade_of(const char *name) {
    return *(const int *)lt_load_asset(scope, &shade_type, name);
}

TEST(a_mods_rules_cover_only_the_files_that_it_gives) {
    open_store((LtStoreDesc){0});
    const char *const names[] = {"own", "replaced", "twice"}, *other = scratch_folder();
    for (size_t i = 0; i < LT_COUNT(names); i++) write_text(root, names[i], "");
    write_text(mod, "replaced", "");
    write_text(mod, "twice", "");
    write_text(mod, "lantern.toml", "[[asset]]\nmatch = '**'\ntype = 'shade'\nshade = 5\n");
    write_text(other, "twice", "");
    lt_store_add_type(store, &shade_type);
    lt_mount(store, mod, NULL);
    lt_mount(store, other, NULL);
    assert_int_equal(shade_of("own"), 0);
    assert_int_equal(shade_of("replaced"), 5);
    assert_int_equal(shade_of("twice"), 0);
    close_store();
}

TEST(what_a_mod_ignores_hides_only_its_own_files) {
    open_store((LtStoreDesc){0});
    write_text(root, "levels/1", "");
    write_text(root, "levels/2", "");
    write_text(mod, "levels/2", "");
    write_text(mod, "levels/draft", "");
    write_text(mod, "lantern.toml", "[[asset]]\nmatch = 'levels/*'\nignore = true\n");
    lt_mount(store, mod, NULL);
    assert_string_equal(listed("levels/*"), "levels/1 levels/2 ");
    close_store();
}

TEST(a_mod_with_a_mistake_in_its_rules_is_not_mounted) {
    open_store((LtStoreDesc){0});
    node(store, "a", "text game");
    write_text(mod, "a", "text mod");
    write_text(mod, "lantern.toml", "[[asset]]\nmach = 'a'\n");
    assert_int_equal(lt_mount(store, mod, NULL), LT_BAD_DATA);
    assert_contains(reports.last, "lantern.toml:2:1: unknown key 'mach'");
    const LtMemoryFile files[] = {{"a", "text mod", 8}, {"lantern.toml", "[[", 2}};
    assert_int_equal(lt_mount_memory(store, "memory", files, 2, NULL), LT_BAD_DATA);
    assert_string_equal(text_of("a"), "game");
    assert_int_equal(lt_unmount(store, mod), LT_NOT_FOUND);
    close_store();
}

/* ---- Links ---- */

TEST(only_the_first_mount_may_link_out_of_itself) {
    skip_on_windows();
    open_store((LtStoreDesc){0});
    const char *home = scratch_folder();
    write_text(home, "secret", "text secret");
    write_text(mod, "art/a", "text inside");
    must(run("ln -s '%s' '%s/shared' && cd '%s' && ln -s '%s' home && ln -s '%s/secret' file && ln -s art/a alias",
             home, root, mod, home, home));
    lt_mount(store, mod, NULL);
    assert_string_equal(text_of("shared/secret"), "secret");
    assert_string_equal(text_of("alias"), "inside");
    assert_contains(text_of("home/secret"), "leads out of the mount");
    assert_contains(text_of("file"), "leads out of the mount");
    assert_contains(reports.last, mod);
    assert_string_equal(text_of("home/secrets"), "! not found");

    reports = (Reports){0};
    assert_string_equal(listed("home/*"), "");
    assert_contains(reports.last, "'home' is left out");
    assert_string_equal(listed("**"), "alias art/a shared/secret ");
    close_store();
}

/* ---- Memory ---- */

TEST(a_mods_assets_together_have_a_limit_which_the_games_own_do_not) {
    open_store((LtStoreDesc){.limits.mod_bytes = 100000, .warm_bytes = LT_NO_WARM_CACHE});
    const char *const names[] = {"a", "b", "c"};
    for (size_t i = 0; i < LT_COUNT(names); i++) write_text(mod, names[i], "text mod\nbytes 40000");
    node(store, "own", "text game\nbytes 900000");
    lt_mount(store, mod, NULL);
    assert_string_equal(text_of("own"), "game");
    assert_string_equal(text_of("a"), "mod");
    assert_string_equal(text_of("b"), "mod");
    assert_contains(text_of("c"), "raise limits.mod_bytes");
    assert_int_equal(reports.last_status, LT_TOO_LARGE);
    assert_contains(reports.last, mod);

    lt_release(scope, node_id(store, "a"));
    lt_release(scope, node_id(store, "c"));
    settle(store);
    assert_string_equal(text_of("c"), "mod");
    close_store();
}

TEST(a_large_mod_may_take_100_times_its_size) {
    open_store((LtStoreDesc){.limits.mod_bytes = 1000});
    write_text(mod, "fits", "text mod\nbytes 900000");
    write_text(mod, "too much", "text mod\nbytes 200000");
    write_text(mod, "padding", format("%10000s", ""));
    lt_mount(store, mod, NULL);
    assert_string_equal(text_of("fits"), "mod");
    assert_contains(text_of("too much"), "raise limits.mod_bytes");
    close_store();
}

TEST(an_entry_that_would_inflate_past_the_limit_is_refused_before_it_is_read) {
    open_store((LtStoreDesc){0});
    enum { CLAIMED = 1000 << 20 };
    const char *noise = format("%01100000d", 0);
    LtBuffer zip =
        make_zip((ZipMember[]){{"a", "text mod\nbytes 200000000"}, {"b", noise, .method = 8, .size = CLAIMED}}, 2);
    lt_mount(store, write_file(mod, "mod.zip", zip.data, zip.size), NULL);
    lt_buffer_free(&zip);
    assert_string_equal(text_of("a"), "mod");
    assert_contains(text_of("b"), "raise limits.mod_bytes");
    close_store();
}

/* ---- What a change of mounts touches ---- */

static void mount_one_file(const char *path, const char *text) {
    assert_int_equal(lt_mount_memory(store, path, &(LtMemoryFile){path, text, strlen(text)}, 1, NULL), LT_OK);
}

TEST(an_unrelated_mount_does_not_start_a_load_over) {
    open_store((LtStoreDesc){.frame_budget_ms = 1e-9});
    const LtAsset *id = node(store, "slow", "text game\nsteps 20\nuploads 20");
    lt_acquire(scope, id);
    for (int frame = 0; lt_asset_status(scope, id) == LT_PENDING; frame++) {
        mount_one_file("other", "x");
        lt_store_update(store);
        lt_unmount(store, "other");
        pause_ms(1);
        assert_in_range(frame, 0, 20000);
    }
    assert_int_equal(node_counts().prepared, 1);
    close_store();
}

TEST(a_load_under_way_ends_with_the_file_that_counts_by_then) {
    open_store((LtStoreDesc){0});
    const LtAsset *id = node(store, "a", "text game\nuploads 3");
    lt_acquire(scope, id);
    update_until(store, node_counts().uploads > 0);
    mount_one_file("a", "text mod");
    assert_string_equal(text_of("a"), "mod");
    assert_int_equal(lt_store_stats(store).loads, 1);
    close_store();
}

/* The file `kept` has changed on the disk, which only a look at every asset would find. */
TEST(a_mount_and_an_unmount_look_only_at_the_assets_whose_files_it_holds) {
    open_store((LtStoreDesc){0});
    for (int i = 0; i < 10; i++) lt_acquire(scope, node(store, format("filler%d", i), ""));
    lt_acquire(scope, node(store, "kept", "text before"));
    lt_acquire(scope, node(store, "old.tmp", "text game"));
    lt_acquire(scope, node_id(store, "new"));
    lt_scope_wait(scope);
    write_text(root, "kept", "text after the edit");
    write_text(mod, "old.tmp", "text mod");
    write_text(mod, "new", "text mod");
    lt_mount(store, mod, NULL);
    settle(store);
    assert_string_equal(text_of("old.tmp"), "mod");
    assert_string_equal(text_of("new"), "mod");

    assert_true(lt_file_remove(format("%s/old.tmp", mod)));
    lt_unmount(store, mod);
    settle(store);
    assert_string_equal(text_of("old.tmp"), "game");
    assert_string_equal(text_of("kept"), "before");
    close_store();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mods_rules_cover_only_the_files_that_it_gives),
        cmocka_unit_test(what_a_mod_ignores_hides_only_its_own_files),
        cmocka_unit_test(a_mod_with_a_mistake_in_its_rules_is_not_mounted),
        cmocka_unit_test(only_the_first_mount_may_link_out_of_itself),
        cmocka_unit_test(a_mods_assets_together_have_a_limit_which_the_games_own_do_not),
        cmocka_unit_test(a_large_mod_may_take_100_times_its_size),
        cmocka_unit_test(an_entry_that_would_inflate_past_the_limit_is_refused_before_it_is_read),
        cmocka_unit_test(an_unrelated_mount_does_not_start_a_load_over),
        cmocka_unit_test(a_load_under_way_ends_with_the_file_that_counts_by_then),
        cmocka_unit_test(a_mount_and_an_unmount_look_only_at_the_assets_whose_files_it_holds),
    };
    return run_with_and_without_workers(tests);
}
