/* Which type a glob gives a file, and which limits are in force. */
#include "support/zip_files.h"

#include "types/list.h"
#include "vfs/vfs.h"

static const LtType room_type = {.name = "room", .value_size = 1, .extensions = "room png fs"};
static const LtType own_font_type = {.name = "font", .value_size = 1};

static Reports reports;

static LtStore *make_store(LtStoreDesc desc) {
    reports = (Reports){0};
    desc.report = record_report;
    desc.report_user = &reports;
    LtStore *store = lt_store_create(&desc);
    lt_store_add_type(store, &lt_data_type);
    return store;
}

TEST(rule_comes_first_then_the_games_extensions_then_the_guess) {
    const char *folder = scratch_folder();
    static const char *const files[] = {"a.PNG", "b.png", "c.room", "d.ttf", "e.wav", "glsl330/f.fs"};
    for (size_t i = 0; i < LT_COUNT(files); i++) write_text(folder, files[i], "x");
    write_text(folder, "lantern.toml", "[[asset]]\nmatch = 'b.png'\ntype = 'data'\n");
    LtStore *store = make_store((LtStoreDesc){0});
    lt_store_add_type(store, &room_type);
    lt_store_add_type(store, &own_font_type);
    lt_mount(store, folder, NULL);
    LtScope *scope = lt_scope_create(store, NULL, "all");
    lt_acquire_glob(scope, "**");
    assert_int_equal(lt_scope_wait(scope), LT_OK);

    const char *found = "";
    for (size_t i = 0; i < lt_store_asset_count(store); i++) {
        const LtAsset *id = lt_store_asset_info(store, i).id;
        found = format("%s%s:%s ", found, id->type, id->name);
    }
    /* This store has no sounds, so e.wav is data. */
    assert_string_equal(found, "room:a.PNG data:b.png room:c.room font:d.ttf data:e.wav room:glsl330/f.fs ");
    lt_scope_destroy(scope);
    lt_store_destroy(store);
}

static const char *folder_with_limits(const char *lines) {
    const char *folder = scratch_folder();
    write_text(folder, "lantern.toml", format("[limits]\n%s\n", lines));
    write_text(folder, "ten.txt", "0123456789");
    return folder;
}

static LtStatus load_ten(LtStore *store) {
    LtScope *scope = lt_scope_create(store, NULL, "trial");
    const LtStatus status = lt_asset_wait(scope, lt_data_id(store, "ten.txt"));
    lt_scope_destroy(scope);
    return status;
}

TEST(roots_limits_count_unless_the_code_gives_its_own) {
    const char *root = folder_with_limits("file_bytes = 9\nglyphs = 100");
    LtStore *store = make_store((LtStoreDesc){0});
    lt_mount(store, root, NULL);
    assert_int_equal(load_ten(store), LT_TOO_LARGE);
    assert_int_equal(lt_store_desc(store)->limits.frames, 65536);
    lt_store_destroy(store);

    store = make_store((LtStoreDesc){.limits.file_bytes = 10});
    lt_mount(store, root, NULL);
    assert_int_equal(load_ten(store), LT_OK);
    assert_int_equal(lt_store_desc(store)->limits.glyphs, 100);
    lt_store_destroy(store);
}

TEST(mod_cannot_change_a_limit_even_when_it_is_left_alone) {
    const char *root = folder_with_limits("file_bytes = 9");
    LtStore *store = make_store((LtStoreDesc){0});
    lt_mount(store, root, NULL);
    lt_mount(store, folder_with_limits("file_bytes = 1000"), NULL);
    assert_int_equal(load_ten(store), LT_TOO_LARGE);
    lt_unmount(store, root);
    assert_int_equal(load_ten(store), LT_TOO_LARGE);
    lt_store_destroy(store);
}

TEST(limit_that_is_raised_while_the_game_runs_lets_the_asset_load) {
    const char *root = folder_with_limits("file_bytes = 9");
    LtStore *store = make_store((LtStoreDesc){.hot_reload = true});
    lt_mount(store, root, NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    const LtDataId id = lt_data_id(store, "ten.txt");
    assert_int_equal(lt_asset_wait(scope, id), LT_TOO_LARGE);
    write_text(root, "lantern.toml", "[limits]\nfile_bytes = 1000\n");
    update_until(store, lt_asset_status(scope, id) == LT_OK);
    assert_string_equal(lt_data(scope, id).text, "0123456789");
    lt_scope_destroy(scope);
    lt_store_destroy(store);
}

static LtStatus mount_zip_of_three(const char *config, bool as_root) {
    const ZipMember members[] = {{"a.txt", "a"}, {"b.txt", "b"}, {"lantern.toml", config}};
    LtBuffer zip = make_zip(members, LT_COUNT(members));
    const char *path = write_file(scratch_folder(), "game.zip", zip.data, zip.size);
    lt_buffer_free(&zip);

    LtVfs vfs;
    LtMount *mount = NULL;
    LtError error;
    lt_vfs_init(&vfs, NULL, NULL);
    vfs.types = &lt_built_in_rows;
    vfs.limits.mount_entries = 2; /* in place of the default's million */
    if (!as_root) assert_int_equal(lt_vfs_mount(&vfs, scratch_folder(), "root", NULL, &mount, &error), LT_OK);
    const LtStatus status = lt_vfs_mount(&vfs, path, "zip", NULL, &mount, &error);
    lt_vfs_destroy(&vfs);
    return status;
}

TEST(root_archive_can_raise_the_limit_on_its_own_entries) {
    assert_int_equal(mount_zip_of_three("[limits]\nmount_entries = 3", true), LT_OK);
    assert_int_equal(mount_zip_of_three("[limits]\nmount_entries = 3", false), LT_TOO_LARGE);
    assert_int_equal(mount_zip_of_three("[limits]\nmount_entries = 2", true), LT_TOO_LARGE);
    assert_int_equal(mount_zip_of_three("", true), LT_TOO_LARGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rule_comes_first_then_the_games_extensions_then_the_guess),
        cmocka_unit_test(roots_limits_count_unless_the_code_gives_its_own),
        cmocka_unit_test(root_archive_can_raise_the_limit_on_its_own_entries),
        cmocka_unit_test(mod_cannot_change_a_limit_even_when_it_is_left_alone),
        cmocka_unit_test(limit_that_is_raised_while_the_game_runs_lets_the_asset_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
