/* `check` and `pack` of a mod, over its game. */
#include "support/window/window.h"

#define SHEET "[FrameTable]\ntexture = 'hero.png'\nw = 10\nh = 10\ncolumns = 2\nrows = 1\ncount = 2\n"

static const char *work;

#define tool(command) run("cd '%s' && " OWN_TOOL " " command, work)

static void make_game_and_mod(void) {
    work = scratch_folder();
    write_png(work, "game/hero.png", 20, 10, RED);
    write_text(work, "game/walk.toml", SHEET);
    write_text(work, "game/cave.map", "each enemies/*.txt");
    write_text(work, "game/enemies/bat.txt", "flies");
    write_text(work, "mod/dance.toml", SHEET);
    write_png(work, "mod/hat.png", 4, 4, BLUE);
}

static void add_path(const char *path, void *list) {
    *(const char **)list = format("%s%s ", *(const char **)list, path);
}

static const char *files_in(const char *pack) {
    const char *list = "";
    LtStore *store = lt_store_open(format("%s/%s", work, pack), &(LtStoreDesc){.headless = true});
    lt_store_list(store, "**", add_path, (void *)&list);
    lt_store_destroy(store);
    return list;
}

TEST(a_mod_may_use_the_games_files_and_only_its_own_are_packed) {
    make_game_and_mod();
    assert_int_equal(tool("check mod").status, 1);
    must(tool("pack game --out game.pack --release"));
    const Run checks[] = {must(tool("check mod --over game")), must(tool("check mod --over game.pack"))};
    for (size_t i = 0; i < LT_COUNT(checks); i++) {
        assert_string_equal(checks[i].err, "");
        assert_contains(checks[i].out, "all               2");
    }
    assert_string_equal(must(tool("pack mod --over game.pack --out mod.pack")).err, "");
    assert_string_equal(files_in("mod.pack"), "dance.toml hat.png ");
    must(tool("check mod.pack --over game"));

    LtStore *store = lt_store_open(format("%s/game.pack", work), &(LtStoreDesc){.headless = true, .strict = true});
    LtScope *scope = lt_scope_create(store, NULL, "test");
    lt_mount(store, format("%s/mod.pack", work), NULL);
    assert_int_equal(lt_load_sheet(scope, "dance.toml").texture.width, 20);
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    assert_int_equal(tool("pack mod --over game.pack --out game.pack").status, 2);
}

TEST(what_a_mod_breaks_in_the_game_is_named_and_what_was_broken_before_is_not) {
    make_game_and_mod();
    write_text(work, "game/broken.png", "");
    write_text(work, "game/broken.map", "lorem ipsum");
    assert_string_equal(must(tool("check mod --over game")).err, "");

    write_png(work, "mod/hero.png", 10, 10, RED);
    write_text(work, "mod/enemies/rat.txt", "");
    write_text(work, "mod/hat.png", "");
    const Run check = tool("check mod --over game");
    assert_int_equal(check.status, 1);
    assert_contains(check.err, "game/walk.toml: frame 1");
    assert_contains(check.err, "game/cave.map: 'enemies/rat.txt' is empty (in the mount 'mod')");
    assert_contains(check.err, "mod/hat.png: ");
    assert_lacks(check.err, "broken");
    assert_int_equal(tool("pack mod --over game --out mod.pack").status, 1);
}

TEST(a_mods_pack_has_its_rules_and_none_of_its_private_or_ignored_files) {
    make_game_and_mod();
    write_text(work, "game/lantern.toml", "[[asset]]\nmatch = 'hero.png'\nmipmaps = true\n");
    write_text(work, "mod/lantern.toml",
               "[[asset]]\nmatch = 'hat.png'\nwrap = 'clamp'\n[[asset]]\nmatch = 'raw/*'\nignore = true\n");
    write_text(work, "mod/raw/notes.txt", "mine");
    write_text(work, "mod/raw/heights.bin", "123");
    write_text(work, "mod/hill.map", "read raw/heights.bin\nread enemies/bat.txt");
    write_text(work, "mod/signing.pem", "secret");
    assert_contains(must(tool("pack mod --over game --out mod.pack")).err,
                    "mod/signing.pem: warning: left out of packs");
    assert_contains(must(tool("show mod.pack hat.png")).out, "\"wrap\": \"clamp\"");
    must(tool("show mod.pack raw/heights.bin"));
    const Run left_out[] = {tool("show mod.pack raw/notes.txt"), tool("show mod.pack signing.pem"),
                            tool("show mod.pack enemies/bat.txt")};
    for (size_t i = 0; i < LT_COUNT(left_out); i++) assert_contains(left_out[i].err, "not found");
}

TEST(mistakes_in_how_a_mod_is_laid_out_are_named) {
    make_game_and_mod();
    assert_contains(tool("check mod --over absent").err, "absent: not found");
    write_png(work, "wrapped/winter/hero.png", 20, 10, WHITE);
    assert_contains(must(tool("check wrapped --over game")).err,
                    "wrapped: warning: all its files are in the folder 'winter'");
    write_text(work, "mod/lantern.toml", "\n[[assets]]");
    assert_contains(tool("check mod --over game").err, "mod/lantern.toml:2:3: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mod_may_use_the_games_files_and_only_its_own_are_packed),
        cmocka_unit_test(what_a_mod_breaks_in_the_game_is_named_and_what_was_broken_before_is_not),
        cmocka_unit_test(a_mods_pack_has_its_rules_and_none_of_its_private_or_ignored_files),
        cmocka_unit_test(mistakes_in_how_a_mod_is_laid_out_are_named),
    };
    SetTraceLogLevel(LOG_NONE);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
