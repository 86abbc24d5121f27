/* `lantern gen` and `lantern why`, on real folders. */
#include "base/file.h"
#include "base/hash.h"
#include "game.h"
#include "gen/emit.h"
#include "gen/warnings.h"
#include "support/scarce_memory.h"

static const char *output(const char *game, const char *name) {
    return read_text(format("%s/out/%s", game, name));
}

static uint64_t stamp(const char *game, const char *name) {
    return lt_file_info(format("%s/out/%s", game, name)).stamp;
}

static const char *generate_source(const char *game) {
    const Run result = generate(game, "");
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
    return output(game, "assets.c");
}

TEST(ids_are_spelled_from_type_and_path) {
    static const char *const cases[][2] = {
        {"ui/red-button.png", "LtTextureAsset TEX_UI_RED_BUTTON["},
        {"Textures/crate.PNG", "LtTextureAsset TEX_CRATE["},
        {"fonts/title.ttf", "LtFontAsset FONT_TITLE["},
        {"fonts/page.png", "LtTextureAsset TEX_FONTS_PAGE["},
        {"sounds/jump.wav", "LtSoundAsset SND_JUMP["},
        {"music/theme.ogg", "LtMusicAsset MUS_THEME["},
        {"tune.xm", "LtMusicAsset MUS_TUNE["},
        {"shaders/glsl330/glow.fs", "LtShaderAsset SHADER_GLOW["},
        {"models/tree.glb", "LtModelAsset MODEL_TREE["},
        {"data/LICENSE", "LtDataAsset DATA_LICENSE["},
        {"intro.txt", "DATA_INTRO_TXT["},
        {"intro.json", "DATA_INTRO_JSON["},
        {"intro.png", "TEX_INTRO["},
        {"caf\xC3\xA9.png", "TEX_CAFU00E9["},
        {"2d/hero (1).walk.png", "TEX_2D_HERO_1_WALK["},
        {"glyphs/+.png", "TEX_GLYPHS_U002B["},
    };
    const char *game = make_game(".DS_Store ui/Thumbs.db ui/a.png~ ui/a.png.bak .git/config");
    for (size_t i = 0; i < LT_COUNT(cases); i++) write_text(game, format("assets/%s", cases[i][0]), "{}");
    const char *source = generate_source(game);
    for (size_t i = 0; i < LT_COUNT(cases); i++) assert_contains(source, cases[i][1]);
    assert_contains(source, format("{assets_all_0, %d,", (int)LT_COUNT(cases)));
    assert_contains(output(game, "assets_ui.h"), "TEX_UI_RED_BUTTON");
    assert_contains(output(game, "assets.h"), "#include <lantern/lantern.h>");
}

TEST(settings_shape_the_ids) {
    const char *game = make_game("t.ttf t.otf sky.png old.png a.psd tile_maps/one.map");
    write_text(game, "assets/lantern.toml",
               "asset = [{match = 't.*', sizes = [96, 32]}, {match = 'sky.png', type = 'cubemap', lazy = true},\n"
               "  {match = 'old.png', id = 'TEX_NEW'}, {match = '*.psd', ignore = true},\n"
               "  {match = '**/*.map', type = 'tile_map'}]\ngroups.all-fonts = ['t.*', 't.ttf']");
    const char *source = generate_source(game);
    assert_contains(
        source,
        format("CUBE_SKY[1] = {{{1, LT_ASSET_LAZY, UINT64_C(0x%016llx), \"cubemap\", \"sky.png\", \"CUBE_SKY\", NULL}",
               (unsigned long long)lt_hash_asset("cubemap", "sky.png")));
    assert_contains(source, "\"t.ttf?size=96\", \"FONT_T_TTF_96\"");
    assert_contains(source, "\"t.otf?size=96\", \"FONT_T_OTF_96\"");
    assert_contains(source, "TEX_NEW[");
    assert_contains(source, "LtTileMapAsset TILE_MAP_ONE[");
    assert_contains(source, "\"GROUP_ALL_FONTS\", NULL}, assets_of_group_7, 4}");
    assert_lacks(source, "psd");
}

TEST(the_catalog_knows_its_folders_name_however_the_path_is_spelled) {
    const char *game = scratch_folder();
    write_text(game, "my resources/ui/a.png", "");
    const char *const paths[] = {".", "../my resources/", "ui/..", "ui/.././/", format("%s/my resources", game)};
    for (size_t i = 0; i < LT_COUNT(paths); i++) {
        must(run("cd '%s/my resources' && " TOOL " gen '%s' --out ../out", game, paths[i]));
        assert_contains(output(game, "assets.c"), "NULL, 0, \"my resources\", NULL};");
    }
}

TEST(a_collision_names_both_files_and_the_setting_that_resolves_it) {
    const char *game = make_game("a-b.png a_b.png fonts/default.ttf");
    const Run result = generate(game, "");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "assets/a_b.png: its id TEX_A_B is also that of 'a-b.png'");
    assert_contains(result.err, "assets/fonts/default.ttf: its id FONT_DEFAULT is a name of raylib's");
    assert_false(file_exists(format("%s/out/assets.h", game)));

    const char *advice = strstr(result.err, "[[asset]]");
    write_text(game, "assets/lantern.toml", format("%.*s", (int)(strstr(advice, "assets/") - advice), advice));
    assert_int_equal(generate(game, "--core").status, 0);
    assert_contains(output(game, "assets.h"), "TEX_A_B_OTHER");
}

TEST(pingus_has_one_collision) {
    const char *data = package_data("pingus-data", "usr/share/games/pingus/data");
    if (!data) skip();
    const Run result = run(TOOL " gen '%s' --out '%s'", data, scratch_folder());
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "editor/button_pressed.png: its id");
    assert_contains(result.err, "editor/button-pressed.png'");
    assert_lacks(strstr(result.err, "its id") + 1, "its id");
}

TEST(a_pattern_that_matches_nothing_is_named_with_the_nearest_spelling) {
    static const char *const cases[][2] = {
        {"fonts/titel.ttf", "fonts/title.ttf"}, {"backgronds/**", "backgrounds/**"},
        {"skins/*.pgn", "skins/*.png"},         {"Skins/*.png", "skins/*.png"},
        {"**/nigth/*", "**/night/*"},           {"backgrounds", "backgrounds/**"},
        {"title.ttf", "fonts/title.ttf"},       {"assets/skins/*.png", "skins/*.png"},
    };
    const char *game = make_game("fonts/title.ttf backgrounds/night/sky.png skins/red.png");
    const char *config = "[groups]\n";
    for (size_t i = 0; i < LT_COUNT(cases); i++) config = format("%sg%d = '%s'\n", config, (int)i, cases[i][0]);
    write_text(game, "assets/lantern.toml", config);
    const Run result = generate(game, "");
    assert_int_equal(result.status, 1);
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        assert_contains(result.err,
                        format("assets/lantern.toml:%d:6: the pattern '%s' matches nothing; did you mean '%s'?",
                               (int)i + 2, cases[i][0], cases[i][1]));
    }

    write_text(game, "assets/lantern.toml", "asset = [{match = '**/*.psd', ignore = true}]\nscenes.levle = 'skins/*'");
    write_text(game, "a.c", "const LtSceneDef s = {.name = \"level\"};");
    const Run mild = generate(game, "--sources a.c");
    assert_int_equal(mild.status, 0);
    assert_contains(mild.err, "1:19: warning: the pattern '**/*.psd' matches nothing");
    assert_contains(mild.err, "2:8: warning: no scene has the .name 'levle'; did you mean 'level'?");
}

TEST(only_what_changed_is_rewritten_and_stale_headers_go) {
    const char *game = make_game("ui/a.png old/b.png map/c.png");
    write_text(game, "a.c", "int main(void) {}");
    write_text(game, "out/assets_mine.h", "/* the game's own */");
    generate(game, "--sources .");
    const uint64_t top = stamp(game, "assets.h"), ui = stamp(game, "assets_ui.h"), source = stamp(game, "assets.c");
    generate(game, "--sources .");
    assert_true(stamp(game, "assets.c") == source);

    write_text(game, "a.c", "int main(void) { use(TEX_UI_A); }");
    write_text(game, "assets/map/d.png", "");
    generate(game, "--sources .");
    assert_contains(output(game, "assets.c"), "assets_of_game_0, 1, ");
    assert_contains(output(game, "assets_map.h"), "TEX_MAP_D");
    assert_true(stamp(game, "assets.h") == top && stamp(game, "assets_ui.h") == ui);

    assert_true(lt_file_remove(format("%s/assets/old/b.png", game)));
    write_text(game, "out/assets.c.draft~.99~", "left by a run that was killed");
    generate(game, "");
    assert_string_equal(run("cd '%s/out' && LC_ALL=C ls", game).out,
                        "assets.c\nassets.h\nassets_map.h\nassets_mine.h\nassets_ui.h\n");
}

TEST(a_file_of_the_games_own_is_never_replaced) {
    const char *game = make_game("a.png");
    write_text(game, "out/assets.c", "void load_assets(void) {}");
    const Run result = generate(game, "");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "out/assets.c: `lantern gen` did not write this file");
    assert_string_equal(run("ls '%s/out' && cat '%s/out/assets.c'", game, game).out,
                        "assets.c\nvoid load_assets(void) {}");
}

/* A limit on the size of files stops the write of assets.c, after the headers: by an error, or by a deadly signal. */
TEST(a_full_disk_or_a_kill_leaves_the_earlier_output_whole) {
    skip_on_windows();
    const char *game = make_game("ui/a.png");
    generate(game, "");
    const char *before = run("cd '%s/out' && cat *.c *.h", game).out;
    for (int i = 0; i < 40; i++) write_text(game, format("assets/new/%d.png", i), "");
    for (int killed = 1; killed >= 0; killed--) {
        const Run result = run("cd '%s' && (%s ulimit -c 0; ulimit -f 8; " TOOL " gen assets --out out)", game,
                               killed ? "" : "trap '' XFSZ;");
        assert_true(killed ? result.status > 128 : result.status == 1);
        if (!killed) assert_contains(result.err, "out/assets.c: cannot be written");
        assert_string_equal(run("cd '%s/out' && cat *.c *.h", game).out, before);
    }
    assert_lacks(run("ls '%s/out'", game).out, "~");
}

TEST(wrong_usage_and_missing_input_have_their_exit_statuses) {
    const char *game = make_game("a.png");
    assert_int_equal(run(TOOL " gen '%s'", game).status, 2);
    assert_int_equal(run(TOOL " gen '%s/none' --out '%s/out'", game, game).status, 1);
    assert_contains(generate(game, "--sources none.c").err, "none.c: there is no such source file");
    write_text(game, "assets/lantern.toml", "\n[[asset]\n");
    assert_contains(generate(game, "").err, "assets/lantern.toml:2:8: expected ']]'");
}

static const char *make_two_scenes(void) {
    const char *game = make_game("a.png b.png c.png skins/red.png levels/1.txt");
    write_text(game, "assets/lantern.toml", "groups.skins = 'skins/*'\nscenes.level = 'levels/*'");
    write_text(game, "hud.h", "#define ICON TEX_A\n#define T(n) TEX_##n\n");
    write_text(game, "hud.cpp",
               "#include \"hud.h\"\nstruct Hud { Hud() { use(ICON); } };\nLtTextureId skin;\n"
               "void world() { use(TEX_B, T(C), skin); }\nvoid hud() { Hud h; skin = TEX_C; }");
    write_text(game, "level.c",
               "const LtSceneDef w = {.name = \"world\", .draw = world};\n"
               "static void draw(void) {\n hud();\n use(GROUP_SKINS); }\n"
               "const LtSceneDef l = {.name = \"level\", .parent = &w, .draw = draw};");
    return game;
}

static Run why(const char *game, const char *question) {
    return run("cd '%s' && " TOOL " why %s assets --sources level.c hud.cpp", game, question);
}

TEST(why_prints_the_chain) {
    const char *game = make_two_scenes();
    assert_string_equal(why(game, "level TEX_A").out, "level.c:5: scene 'level' mentions draw\n"
                                                      "level.c:3: draw mentions hud\n"
                                                      "hud.cpp:5: hud mentions Hud\n"
                                                      "hud.cpp:2: Hud has Hud::Hud\n"
                                                      "hud.cpp:2: Hud::Hud mentions ICON\n"
                                                      "hud.h:1: ICON mentions TEX_A (texture 'a.png')\n");
    assert_contains(why(game, "level skins/red.png").out,
                    "lantern.toml:1: [groups] skins has 'skins/*', which matches TEX_SKINS_RED");
    assert_contains(why(game, "level DATA_LEVELS_1").out, "lantern.toml:2: [scenes] level has 'levels/*'");

    const Run inherited = why(game, "level TEX_B");
    assert_int_equal(inherited.status, 1);
    assert_contains(inherited.err, "its parent 'world' does");
    const Run misspelt = why(game, "levle TEX_SKINS_RAD");
    assert_int_equal(misspelt.status, 1);
    assert_contains(misspelt.err, "did you mean 'level'?");
    assert_contains(misspelt.err, "did you mean 'TEX_SKINS_RED'?");
}

TEST(warnings_have_file_and_line_and_do_not_fail_the_build) {
    const char *game = make_two_scenes();
    write_text(game, "list", "level.c\r\nhud.cpp\nicon.rc\nnot_generated_yet.c\n-I\n");
    const Run result = generate(game, "--sources @list");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "/hud.cpp:5:21: warning: the scan cannot follow an id");
    assert_contains(result.err, "/hud.h:2:18: warning: the scan cannot follow token pasting");
    assert_contains(output(game, "assets.c"), "{\"level\", \"world\", assets_of_scene_1, 4, NULL, 0}");
}

TEST(each_failed_allocation_is_reported) {
    const char *game = make_two_scenes();
    char *const sources[] = {(char *)game};
    for (ScarceMemory memory = {0}; next_shortage(&memory);) {
        Project project;
        Output files = {.allocator = &memory.allocator};
        const bool is_written =
            lt_project_open(&project, format("%s/assets", game), NULL, (Words){sources, 1}, &memory.allocator) ==
                EXIT_FINE &&
            lt_print_warnings(&project.catalog, game) == EXIT_FINE &&
            lt_emit_files(&project.ids, &project.catalog, (EmitOptions){.namespaces = true}, &files) &&
            lt_output_write(&files, format("%s/out", game)) == EXIT_FINE;
        assert_true(is_written != has_run_short(&memory));
        lt_output_free(&files);
        lt_project_close(&project);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_are_spelled_from_type_and_path),
        cmocka_unit_test(settings_shape_the_ids),
        cmocka_unit_test(the_catalog_knows_its_folders_name_however_the_path_is_spelled),
        cmocka_unit_test(a_collision_names_both_files_and_the_setting_that_resolves_it),
        cmocka_unit_test(pingus_has_one_collision),
        cmocka_unit_test(a_pattern_that_matches_nothing_is_named_with_the_nearest_spelling),
        cmocka_unit_test(only_what_changed_is_rewritten_and_stale_headers_go),
        cmocka_unit_test(a_file_of_the_games_own_is_never_replaced),
        cmocka_unit_test(a_full_disk_or_a_kill_leaves_the_earlier_output_whole),
        cmocka_unit_test(wrong_usage_and_missing_input_have_their_exit_statuses),
        cmocka_unit_test(why_prints_the_chain),
        cmocka_unit_test(warnings_have_file_and_line_and_do_not_fail_the_build),
        cmocka_unit_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
