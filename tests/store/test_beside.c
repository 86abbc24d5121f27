/* lt_load_beside, in a game's own type. */
#include "support/testing.h"

typedef struct Link {
    char path[64], text[16];
} Link;

/* The file holds the relative path of another. */
static LtStatus decode(LtLoad *load) {
    Link *link = lt_load_value(load);
    LtBytes text;
    if (lt_load_read_text(load, NULL, &text) != LT_OK) return LT_BAD_DATA;
    const char *path = lt_load_beside(load, (const char *)text.data);
    if (!path) return LT_BAD_NAME;
    snprintf(link->path, sizeof link->path, "%s", path);
    const LtStatus status = lt_load_read_text(load, path, &text);
    if (status == LT_OK) snprintf(link->text, sizeof link->text, "%s", (const char *)text.data);
    return status;
}

static const LtType link_type = {.name = "link", .value_size = sizeof(Link), .decode = decode};

/* "path: text", or the report. */
static const char *follow(const char *relative_path) {
    const char *folder = scratch_folder();
    write_text(folder, "maps/town/a.link", relative_path);
    write_text(folder, "maps/town/near.txt", "near");
    write_text(folder, "tiles/far.txt", "far");
    Reports reports = {0};
    LtStore *store = lt_store_create(&(LtStoreDesc){.report = record_report, .report_user = &reports});
    lt_store_add_type(store, &link_type);
    lt_mount(store, folder, NULL);
    LtScope *scope = lt_scope_create(store, NULL, "test");
    const Link *link = lt_load_asset(scope, &link_type, "maps/town/a.link");
    const char *result = reports.count > 0 ? format("%s", reports.all) : format("%s: %s", link->path, link->text);
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    return result;
}

TEST(path_is_taken_from_the_assets_own_folder) {
    assert_string_equal(follow("near.txt"), "maps/town/near.txt: near");
    assert_string_equal(follow("./near.txt"), "maps/town/near.txt: near");
    assert_string_equal(follow("../../tiles/far.txt"), "tiles/far.txt: far");
    assert_string_equal(follow("..\\..\\tiles\\far.txt"), "tiles/far.txt: far");
}

TEST(path_that_leaves_the_mounts_fails_the_load) {
    assert_contains(follow("../../../secret.txt"), "'../../../secret.txt': the path leaves its mount");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(path_is_taken_from_the_assets_own_folder),
        cmocka_unit_test(path_that_leaves_the_mounts_fails_the_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
