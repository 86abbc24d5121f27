/* The tool ships nothing private, loses nothing in silence, and replaces nothing that it did not write. */
#include "support/window/window.h"

#include "base/file.h"

static const char *home, *assets, *pack;

static int make_folders(void **state) {
    (void)state;
    home = scratch_folder();
    assets = format("%s/assets", home);
    pack = format("%s/game.pack", home);
    write_png(assets, "hero.png", 4, 4, RED);
    return 0;
}

static Run try_to_pack(const char *flags) {
    return run("cd '%s' && '" TOOL "' pack assets --out '%s' %s", home, pack, flags);
}

static Run check(const char *flags) {
    return run("cd '%s' && '" TOOL "' check assets %s", home, flags);
}

static const char *entries(void) {
    return must(run("unzip -Z1 '%s' | grep -v '^.lantern/' | tr '\\n' ' '", pack)).out;
}

static void expect_old_pack_to_stay(const char *cause) {
    const uint64_t stamp = lt_file_info(pack).stamp;
    const Run result = try_to_pack("");
    assert_contains(result.err, cause);
    assert_int_equal(result.status, 1);
    assert_int_equal(lt_file_info(pack).stamp, stamp);
}

/* ---- What ships ---- */

TEST(private_files_stay_out_and_are_named_unless_a_rule_or_an_asset_wants_them) {
    static const char *const names[] = {"prod.env", "keys/signing.pem", "hero.blend",    "hero.kra",
                                        "hero.psd", "plan.xlsx",        "hero.aseprite", "deploy.json"};
    for (size_t i = 0; i < LT_COUNT(names); i++) write_text(assets, names[i], "private");
    write_text(assets, "deploy.json", "{\"key\": \"-----BEGIN PRIVATE KEY-----\"}");
    write_text(assets, "server.pem", "a certificate");
    write_text(assets, "colours.key", "newmtl red\n");
    write_text(assets, "a.obj", "mtllib colours.key\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_text(assets, "lantern.toml", "[[asset]]\nmatch = 'server.pem'\ntype = 'data'\n");
    const Run results[] = {must(try_to_pack("")), must(try_to_pack("")), must(check(""))};
    assert_string_equal(entries(), "a.obj colours.key hero.png lantern.toml server.pem ");
    assert_string_equal(results[0].err, results[1].err);
    for (size_t i = 0; i < LT_COUNT(names); i++) {
        assert_contains(results[0].err, format("assets/%s: warning: left out of packs", names[i]));
        assert_contains(results[2].err, format("assets/%s: warning: left out of packs", names[i]));
    }
    assert_lacks(results[0].err, "colours.key");
    assert_lacks(results[0].err, "server.pem");
}

TEST(a_release_names_links_that_lead_outside_and_data_that_nothing_mentions) {
    write_text(home, "photos/me.txt", "");
    write_text(assets, "levels/1.txt", "");
    write_text(assets, "salaries.csv", "");
    write_text(home, "main.c", "int main(void) { load(\"levels/%d.txt\"); load(\"art/me.txt\"); }");
    must(run("cd '%s' && ln -s ../photos art && ln -s hero.png twin.png", assets));
    const char *warnings = must(try_to_pack("--release --sources main.c")).err;
    assert_contains(warnings, "assets/art: warning: this link leads out of the assets folder");
    assert_contains(warnings, "assets/salaries.csv: warning: players get this file, though nothing mentions it");
    assert_lacks(warnings, ".png");
    assert_lacks(warnings, ".txt");
}

TEST(check_names_files_that_load_from_the_folder_and_would_not_ship) {
    static const char *const names[] = {"maps/town.old/map.txt", "ruins.tmp", "hero.png.bak", "notes/a.txt"};
    for (size_t i = 0; i < LT_COUNT(names); i++) write_text(assets, names[i], "");
    write_text(assets, "lantern.toml", "[[asset]]\nmatch = 'notes/*'\nignore = true\n");
    write_text(home, "main.c", "int main(void) { load(\"notes/a.txt\"); load(\"maps/town.old/map.txt\"); }");
    const Run result = must(check("--sources main.c"));
    assert_contains(result.err, "assets/maps/town.old: warning: left out of packs");
    assert_contains(result.err, "assets/ruins.tmp: warning: left out of packs");
    assert_lacks(result.err, "hero.png.bak");
    assert_contains(result.out, "notes/a.txt: a pack leaves this file out");
    assert_contains(result.out, "maps/town.old/map.txt: a pack leaves this file out");
}

TEST(music_that_cannot_be_played_is_named_and_stays_data) {
    write_text(assets, "music/a.it", "IMPM\1\2\3");
    write_text(assets, "music/b.s3m", format("%-28s\x1A\x10%14sSCRM", "tone", ""));
    const Run result = must(check(""));
    assert_contains(result.err, "a.it: warning: it cannot be played, and counts as data: this is an Impulse Tracker");
    assert_contains(result.err, "b.s3m: warning: it cannot be played, and counts as data: this is a Scream Tracker");
}

TEST(a_pack_keeps_the_file_where_cooking_would_lose_something) {
    static const char *const names[] = {"walk.gif", "deep.png", "deep.ppm"};
    must(run("cd '%s' && convert -size 4x4 xc:red xc:green xc:blue walk.gif && convert -size 4x300 gradient: -depth 16 "
             "deep.png && convert deep.png -depth 16 deep.ppm",
             assets));
    write_text(assets, "lantern.toml", "[[asset]]\nmatch = '*.ppm'\ntype = 'texture'\n");
    must(try_to_pack(""));
    for (size_t i = 0; i < LT_COUNT(names); i++)
        must(run("unzip -p '%s' %s | cmp - '%s/%s'", pack, names[i], assets, names[i]));
    assert_contains(must(run("unzip -p '%s' hero.png", pack)).out, "LTPIX");
}

/* ---- What is not lost ---- */

TEST(a_link_whose_target_has_gone_stops_the_pack) {
    write_text(home, "shared/a.txt", "");
    must(run("ln -s ../shared '%s/shared'", assets));
    must(try_to_pack(""));
    must(run("rm -r '%s/shared'", home));
    expect_old_pack_to_stay("assets/shared: this is a link whose target has gone");
}

TEST(a_folder_that_may_not_be_read_stops_the_pack) {
    if (!obey_permissions()) skip();
    write_text(assets, "levels/1.txt", "");
    must(try_to_pack(""));
    for (int mode = 0; mode <= 600; mode += 600) {
        must(run("chmod %d '%s/levels'", mode, assets));
        expect_old_pack_to_stay("permission denied");
    }
    must(run("chmod 700 '%s/levels'", assets));
}

TEST(an_emptied_folder_does_not_replace_a_pack) {
    must(try_to_pack(""));
    must(run("rm '%s/hero.png'", assets));
    expect_old_pack_to_stay("there are no assets here");
    must(run("rm '%s'", pack));
    must(try_to_pack(""));
    must(try_to_pack(""));
}

TEST(names_that_a_pack_cannot_hold_stop_it) {
    must(try_to_pack(""));
    write_text(assets, "a:/b.txt", "");
    expect_old_pack_to_stay("the folder 'a:' would be taken for a drive");
    must(run("rm -r '%s/a:'", assets));
    write_text(assets, "caf\xC3\xA9.txt", "one");
    write_text(assets, "cafe\xCC\x81.txt", "two");
    const bool has_both = strcmp(read_text(format("%s/caf\xC3\xA9.txt", assets)), "one") == 0; /* not on macOS */
    if (has_both) expect_old_pack_to_stay("has this name twice");
}

TEST(pack_warns_of_a_rule_that_matches_nothing) {
    write_text(assets, "lantern.toml", "[[asset]]\nmatch = 'hreo.png'\nmipmaps = true\n");
    assert_contains(must(try_to_pack("")).err,
                    "lantern.toml:2:9: warning: the pattern 'hreo.png' matches nothing; did");
}

TEST(packs_inside_the_assets_do_not_swallow_each_other) {
    for (int round = 0; round < 4; round++) {
        pack = format("%s/%d.pack", assets, round % 2);
        must(try_to_pack(""));
        assert_string_equal(entries(), "hero.png ");
    }
    pack = write_text(assets, "level.pack", "the game's own format");
    expect_old_pack_to_stay("give --out another name");
    pack = write_text(assets, ".hidden/notes.txt", "notes");
    expect_old_pack_to_stay("give --out another name");
}

TEST(show_never_replaces_what_it_reads) {
    must(try_to_pack(""));
    const char *const commands[] = {"assets hero.png --out assets/./hero.png", "game.pack hero.png --out game.pack"};
    const uint64_t stamps = lt_file_info(pack).stamp + lt_file_info(format("%s/hero.png", assets)).stamp;
    for (size_t i = 0; i < LT_COUNT(commands); i++) {
        const Run result = run("cd '%s' && '" TOOL "' show %s", home, commands[i]);
        assert_contains(result.err, "not replaced");
        assert_int_equal(result.status, 1);
    }
    assert_int_equal(lt_file_info(pack).stamp + lt_file_info(format("%s/hero.png", assets)).stamp, stamps);
}

TEST(check_verifies_an_entry_that_no_asset_reads) {
    const LtBytes font = read_file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
    write_file(assets, "a.ttf", font.data, font.size);
    must(try_to_pack(""));
    const LtBytes bytes = read_file(pack);
    ((unsigned char *)bytes.data)[bytes.size / 2] ^= 1;
    const Run result = run("'" TOOL "' check '%s'", write_file(home, "flipped.pack", bytes.data, bytes.size));
    assert_contains(result.err, "flipped.pack/a.ttf: the zip is damaged");
    assert_int_equal(result.status, 1);
}

TEST(a_pack_that_is_overwritten_in_place_never_gives_other_pixels) {
    must(try_to_pack(""));
    Reports reports = {0};
    LtStore *store = lt_store_open(pack, &(LtStoreDesc){.report = record_report, .report_user = &reports});
    LtScope *scope = lt_scope_create(store, NULL, "test");
    must(run("touch '%s'", pack));
    assert_color(GetImageColor(lt_load_image(scope, "hero.png?opaque=1"), 0, 0), RED);

    write_png(assets, "hero.png", 4, 4, BLUE);
    must(run("cd '%s' && '" TOOL "' pack assets --out new.pack && cat new.pack >game.pack", home));
    lt_load_image(scope, "hero.png");
    assert_contains(reports.all, "has been overwritten");
    lt_scope_destroy(scope);
    lt_store_destroy(store);
}

TEST(a_name_never_gives_orders_to_the_terminal) {
    write_text(assets, "a\n\x1B[2J.png", "");
    write_text(assets, "a\n\x1B[2j.png", "");
    const Run results[] = {check(""), try_to_pack(""), run("cd '%s' && '" TOOL "' gen assets --out out", home)};
    for (size_t i = 0; i < LT_COUNT(results); i++) {
        assert_contains(results[i].err, "a\\n\\x1B[2");
        assert_lacks(format("%s%s", results[i].out, results[i].err), "\x1B");
    }
}

/* ---- gen ---- */

static void write_two_versions(void) {
    for (int i = 0; i < 40; i++) {
        write_text(home, format("old/f%d/old.txt", i), "");
        write_text(home, format("new/f%d/new.txt", i), "");
    }
}

static void assert_one_version(void) {
    const char *versions = must(run("cat '%s'/out/*.[ch] | grep -oE '_(OLD|NEW)\\b' | sort -u", home)).out;
    if (strcmp(versions, "_OLD\n") != 0) assert_string_equal(versions, "_NEW\n");
}

TEST(two_runs_of_gen_into_one_folder_both_succeed) {
    write_two_versions();
    for (int i = 0; i < 8; i++) {
        must(run("cd '%s' || exit; '" TOOL "' gen old --out out & '" TOOL "' gen new --out out && wait $!", home));
        assert_one_version();
    }
}

/* It is killed as soon as it has replaced its first file. Locking the folder waits for whatever is left of it. */
TEST(a_gen_that_is_killed_leaves_one_version_whole) {
    if (run("command -v flock").status != 0) skip();
    write_two_versions();
    for (int i = 0; i < 8; i++) {
        must(run("cd '%s' && '" TOOL "' gen old --out out && touch before && sleep 0.02 || exit; '" TOOL
                 "' gen new --out out & "
                 "until [ out/assets.c -nt before ] || [ out/assets_f0.h -nt before ]; do :; done; "
                 "kill -9 $!; flock out true",
                 home));
        assert_one_version();
    }
}

#define WITH_FOLDERS(name) cmocka_unit_test_setup(name, make_folders)

TEST(pack_removes_what_a_killed_run_left_and_not_what_another_is_writing) {
    write_text(home, "game.pack.1234~", "killed");
    write_text(home, "game.pack.old~", "the user's");
    FILE *live = lt_stream_open(format("%s.77~", pack), "wb");
    must(try_to_pack(""));
    fclose(live);
    assert_string_equal(must(run("cd '%s' && echo *~", home)).out, "game.pack.77~ game.pack.old~\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FOLDERS(private_files_stay_out_and_are_named_unless_a_rule_or_an_asset_wants_them),
        WITH_FOLDERS(a_release_names_links_that_lead_outside_and_data_that_nothing_mentions),
        WITH_FOLDERS(check_names_files_that_load_from_the_folder_and_would_not_ship),
        WITH_FOLDERS(music_that_cannot_be_played_is_named_and_stays_data),
        WITH_FOLDERS(a_pack_keeps_the_file_where_cooking_would_lose_something),
        WITH_FOLDERS(a_link_whose_target_has_gone_stops_the_pack),
        WITH_FOLDERS(a_folder_that_may_not_be_read_stops_the_pack),
        WITH_FOLDERS(an_emptied_folder_does_not_replace_a_pack),
        WITH_FOLDERS(names_that_a_pack_cannot_hold_stop_it),
        WITH_FOLDERS(pack_warns_of_a_rule_that_matches_nothing),
        WITH_FOLDERS(packs_inside_the_assets_do_not_swallow_each_other),
        WITH_FOLDERS(show_never_replaces_what_it_reads),
        WITH_FOLDERS(check_verifies_an_entry_that_no_asset_reads),
        WITH_FOLDERS(a_pack_that_is_overwritten_in_place_never_gives_other_pixels),
        WITH_FOLDERS(a_name_never_gives_orders_to_the_terminal),
        WITH_FOLDERS(two_runs_of_gen_into_one_folder_both_succeed),
        WITH_FOLDERS(a_gen_that_is_killed_leaves_one_version_whole),
        WITH_FOLDERS(pack_removes_what_a_killed_run_left_and_not_what_another_is_writing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
