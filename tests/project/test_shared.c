/* Lantern as a shared library on Linux: from C and from Python. */
#include "outside.h"

static const char *prefix;

static int install_shared_lantern(void **state) {
    (void)state;
    const char *build = outside_folder();
    prefix = outside_folder();
    succeed("cmake -S '%s' -B '%s' -DBUILD_SHARED_LIBS=ON -DLANTERN_BUILD_EXAMPLES=OFF -DLANTERN_WERROR=ON "
            "-DCMAKE_INSTALL_LIBDIR=lib " UNOPTIMISED " && cmake --build '%s' --parallel 2",
            SOURCE_DIR, build, build);
    succeed("cmake --install '%s' --prefix '%s' && rm -r '%s'", build, prefix, build);
    return 0;
}

TEST(it_exports_exactly_the_public_api) {
    assert_string_equal(
        succeed("nm --dynamic --defined-only '%s/lib/liblantern.so' | cut -d ' ' -f 3 | LC_ALL=C sort", prefix),
        read_text(SOURCE_DIR "/tests/project/symbols.txt"));
    assert_lacks(succeed("readelf --dyn-syms --wide '%s/lib/liblantern.so'", prefix), " TLS ");
}

TEST(python_plays_a_game_knowing_only_the_json) {
    assert_string_equal(succeed("cd '%s/tests/project' && ../../scripts/with-display.sh python3 from_python.py "
                                "'%s/share/lantern/lantern_api.json' '%s/lib/liblantern.so' \"$PWD/game/assets\"",
                                SOURCE_DIR, prefix, prefix),
                        "hello 8\n");
}

TEST(release_holds_both_libraries_and_uses_its_own_copies) {
    const char *game = build_game(copy_game("game"), format("-DWAY=package '-DCMAKE_PREFIX_PATH=%s'", prefix));
    assert_game_runs(game, "build/game");
    send_release(game);
    assert_game_runs(game, "sent/game");
    const char *libraries = succeed("ldd '%s/sent/game'", game);
    assert_contains(libraries, "/sent/liblantern.so");
    assert_contains(libraries, "/sent/libraylib.so");
    assert_lacks(libraries, prefix);
}

TEST(static_lantern_runs_on_a_shared_raylib) {
    const char *game = copy_game("game");
    write_text(game, "before.cmake", format("find_package(raylib REQUIRED PATHS [[%s]])\n", prefix));
    build_game(game, THIS_BUILD " -DBEFORE=before.cmake");
    send_release(game);
    assert_contains(succeed("ldd '%s/sent/game'", game), "/sent/libraylib.so");
    assert_game_runs(game, "sent/game");
}

TEST(pkg_config_line_needs_no_more_than_lantern) {
    const char *game = copy_game("game");
    succeed("cd '%s' && '%s/bin/lantern' gen assets --out . --sources main.c scenes", game, prefix);
    succeed("cd '%s' && export PKG_CONFIG_PATH='%s/lib/pkgconfig' && "
            "cc -I. main.c scenes/only.c assets.c -o game '-Wl,-rpath,%s/lib' $(pkg-config --cflags --libs lantern)",
            game, prefix, prefix);
    assert_game_runs(game, "game");
}

TEST(static_raylib_of_the_games_own_is_refused) {
    const char *game = copy_game("game");
    write_text(game, "before.cmake", "add_library(raylib STATIC core.c)\n");
    assert_contains(only_error(attempt("cd '%s' && cmake -B build -DBEFORE=before.cmake -DWAY=package "
                                       "'-DCMAKE_PREFIX_PATH=%s'",
                                       game, prefix)),
                    "A shared Lantern needs a shared raylib");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_exports_exactly_the_public_api),
        cmocka_unit_test(python_plays_a_game_knowing_only_the_json),
        cmocka_unit_test(release_holds_both_libraries_and_uses_its_own_copies),
        cmocka_unit_test(static_lantern_runs_on_a_shared_raylib),
        cmocka_unit_test(pkg_config_line_needs_no_more_than_lantern),
        cmocka_unit_test(static_raylib_of_the_games_own_is_refused),
    };
    return cmocka_run_group_tests(tests, install_shared_lantern, remove_outside_folders);
}
