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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_release_from_a_debug_build_is_optimised_and_tells_nothing_of_its_machine),
        cmocka_unit_test(a_release_removes_only_what_it_wrote),
    };
    return cmocka_run_group_tests(tests, NULL, remove_outside_folders);
}
