/* What a release holds, and what making one leaves alone. */
#include "outside.h"

TEST(a_release_from_a_debug_build_is_optimised_and_tells_nothing_of_its_machine) {
    static const char *const ways[] = {"-DCMAKE_BUILD_TYPE=Debug", "-G 'Ninja Multi-Config'"};
    for (size_t i = 0; i < LT_COUNT(ways); i++) {
        const char *game = copy_game("secret-name");
        const char *source = format("%s\nconst char *where = __FILE__, *flavour = FLAVOUR;\n"
                                    "#ifndef __OPTIMIZE__\nconst char *slow = \"not optimised\";\n#endif\n",
                                    read_text(format("%s/main.c", game)));
        write_text(game, "main.c", source);
        write_text(game, "assets/salaries.csv", "");
        const Run made =
            must(attempt("cd '%s' && cmake -B build " THIS_BUILD " %s '-DCMAKE_C_FLAGS=-g -DFLAVOUR=\\\"mint\\\"' && "
                         "cmake --build build --target release",
                         game, ways[i]));
        assert_contains(format("%s%s", made.out, made.err), "salaries.csv: warning: players get this file");
        const char *words = succeed("strings '%s/build/release/game/game'", game);
        assert_contains(words, "mint");
        const char *const unwanted[] = {"not optimised", ".debug_info", "secret-name", SOURCE_DIR, cache_folder()};
        for (size_t k = 0; k < LT_COUNT(unwanted); k++) assert_lacks(words, unwanted[k]);

        write_text(game, "build/release/game/assets/greeting.txt", "left over");
        assert_game_runs(game, "build/release/game/game");
    }
}

TEST(a_release_removes_only_what_it_wrote) {
    const char *game = copy_game("game");
    const char *credits = write_text(game, "release/game/CREDITS.txt", "mine");
    write_text(game, "caves/a.txt", "");
    const char *project = read_text(format("%s/CMakeLists.txt", game));
    write_text(game, "CMakeLists.txt", format("%.*s PACKS caves)\n", (int)strlen(project) - 2, project));
    succeed("cd '%s' && cmake . " THIS_BUILD " && cmake --build . --target release", game);
    assert_true(file_exists(format("%s/release/game/caves.pack", game)));

    write_text(game, "CMakeLists.txt", project);
    succeed("cd '%s' && cmake . && cmake --build . --target release", game);
    assert_false(file_exists(format("%s/release/game/caves.pack", game)));
    assert_string_equal(read_text(credits), "mine");
    assert_game_runs(game, "release/game/game");
}

static Run configure_with_packs(const char *game, const char *project, const char *folders) {
    write_text(game, "CMakeLists.txt", format("%.*s PACKS %s)\n", (int)strlen(project) - 2, project, folders));
    return attempt("cd '%s' && cmake -B build " THIS_BUILD, game);
}

TEST(packs_may_have_any_names_but_not_one_name_or_a_place_within_the_assets) {
    const char *game = copy_game("game");
    const char *project = read_text(format("%s/CMakeLists.txt", game));
    const char *const folders[] = {"第一章", "第二章", "1/art", "2/art", "assets/caves"};
    for (size_t i = 0; i < LT_COUNT(folders); i++) write_text(game, format("%s/a.txt", folders[i]), "");
    assert_contains(only_error(configure_with_packs(game, project, "1/art 2/art")), "rename one of the folders");
    assert_contains(only_error(configure_with_packs(game, project, "assets/caves")), "would get it twice");
    assert_contains(only_error(configure_with_packs(game, project, "nowhere")), "not a folder");
    must(configure_with_packs(game, project, "第一章 第二章"));
    succeed("cd '%s' && cmake --build build && test -f build/第一章.pack && test -f build/第二章.pack", game);
}

TEST(serving_on_a_busy_port_names_the_setting) {
    const Run served =
        attempt("python3 -c \"import os, socket, subprocess, sys; held = socket.create_server(('127.0.0.1', 0)); "
                "os.environ['LANTERN_PORT'] = str(held.getsockname()[1]); "
                "sys.exit(subprocess.call(['sh', '" SOURCE_DIR "/scripts/web-game.sh', 'serve', '.']))\"");
    assert_int_equal(served.status, 1);
    assert_contains(served.err, "set LANTERN_PORT");
    assert_lacks(served.err, "Traceback");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_release_from_a_debug_build_is_optimised_and_tells_nothing_of_its_machine),
        cmocka_unit_test(a_release_removes_only_what_it_wrote),
        cmocka_unit_test(packs_may_have_any_names_but_not_one_name_or_a_place_within_the_assets),
        cmocka_unit_test(serving_on_a_busy_port_names_the_setting),
    };
    return cmocka_run_group_tests(tests, NULL, remove_outside_folders);
}
