/* What a store does about the difference between a game's folder and its release. */
#include "support/zip_files.h"

static Reports reports;

static LtScope *open_scope(const char *root) {
    reports = (Reports){0};
    LtStore *store = lt_store_create(&(LtStoreDesc){.report = record_report, .report_user = &reports});
    lt_store_add_type(store, &lt_data_type);
    assert_int_equal(lt_mount(store, root, NULL), LT_OK);
    return lt_scope_create(store, NULL, "test");
}

static void close_scope(LtScope *scope) {
    LtStore *store = lt_scope_store(scope);
    lt_scope_destroy(scope);
    lt_store_destroy(store);
}

static const char *write_zip(const char *folder, const char *name, const ZipMember *members, size_t count) {
    LtBuffer zip = make_zip(members, count);
    const LtBytes bytes = keep_bytes(&zip);
    return write_file(folder, name, bytes.data, bytes.size);
}

TEST(a_file_that_would_not_ship_loads_with_a_warning) {
    static const char *const cases[][3] = {
        {"maps/town.old/map.txt", "map", "hidden, temporary or a backup"},
        {"ruins.tmp", "ruins", "hidden, temporary or a backup"},
        {"notes/a.txt", "note", "a rule in lantern.toml ignores it"},
        {"prod.env", "A=1", "a file of secret settings"},
        {"server.txt", "-----BEGIN RSA PRIVATE KEY-----", "a file with a private key"},
    };
    const char *folder = scratch_folder();
    write_text(folder, "lantern.toml", "[[asset]]\nmatch = 'notes/**'\nignore = true\n");
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        write_text(folder, cases[i][0], cases[i][1]);
        LtScope *scope = open_scope(folder);
        assert_string_equal(lt_load_data(scope, cases[i][0]).text, cases[i][1]);
        assert_int_equal(reports.count, 1);
        assert_int_equal(reports.of_kind[LT_REPORT_WARNING], 1);
        assert_contains(reports.last, "a release cannot load it");
        assert_contains(reports.last, cases[i][2]);
        close_scope(scope);
    }
}

TEST(a_type_from_a_rule_or_a_place_in_a_zip_or_mod_needs_no_warning) {
    const char *folder = scratch_folder(), *mod = scratch_folder();
    write_text(folder, "lantern.toml", "[[asset]]\nmatch = '*.pem'\ntype = 'data'\n");
    write_text(folder, "roots.pem", "roots");
    write_text(mod, "door.key", "door");
    LtScope *scope = open_scope(folder);
    lt_mount(lt_scope_store(scope), mod, NULL);
    lt_mount(lt_scope_store(scope), write_zip(scratch_folder(), "a.zip", &(ZipMember){"a.tmp", "a"}, 1), NULL);
    assert_string_equal(lt_load_data(scope, "roots.pem").text, "roots");
    assert_string_equal(lt_load_data(scope, "door.key").text, "door");
    assert_string_equal(lt_load_data(scope, "a.tmp").text, "a");
    assert_string_equal(reports.all, "");
    close_scope(scope);
}

static void append_path(const char *path, void *list) {
    lt_buffer_printf(list, "%s ", path);
}

TEST(patterns_pass_over_private_files) {
    static const char *const names[] = {"a.txt", "art.KRA", "b.aseprite", "c.aseprite", "c.json", "prod.env"};
    const char *folder = scratch_folder();
    for (size_t i = 0; i < LT_COUNT(names); i++) write_text(folder, names[i], "1");
    LtScope *scope = open_scope(folder);
    LtBuffer list = {0};
    lt_store_list(lt_scope_store(scope), "*", append_path, &list);
    assert_string_equal(lt_buffer_string(&list), "a.txt b.aseprite c.json ");
    lt_buffer_free(&list);
    lt_acquire_glob(scope, "*");
    assert_int_equal(lt_scope_asset_count(scope, NULL), 3);
    close_scope(scope);
}

static const char *text_under(const char *root) {
    LtScope *scope = open_scope(root);
    const char *text = format("%s", lt_load_data(scope, "a.txt").text);
    close_scope(scope);
    return text;
}

TEST(a_releases_pack_wins_over_a_folder_that_was_left_over) {
    const ZipMember members[] = {{"a.txt", "pack"}, {".lantern/release", ""}};
    const char *folder = scratch_folder(), *root = format("%s/assets", folder);
    write_text(root, "a.txt", "folder");
    write_zip(folder, "assets.pack", members, 1);
    assert_string_equal(text_under(root), "folder");
    assert_false(lt_is_release(root));

    write_zip(folder, "assets.pack", members, 2);
    assert_string_equal(text_under(root), "pack");
    assert_true(lt_is_release(root));
    assert_false(lt_is_release(format("%s/absent", folder)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_would_not_ship_loads_with_a_warning),
        cmocka_unit_test(a_type_from_a_rule_or_a_place_in_a_zip_or_mod_needs_no_warning),
        cmocka_unit_test(patterns_pass_over_private_files),
        cmocka_unit_test(a_releases_pack_wins_over_a_folder_that_was_left_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
