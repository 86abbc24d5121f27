/* Lantern and raylib as DLLs, built with mingw-w64 and run under wine. The tool runs there too, as on Windows. */
#include "outside.h"

#include <unistd.h>

#define FOR_WINDOWS "--toolchain '" SOURCE_DIR "/cmake/mingw.cmake' " UNOPTIMISED

static const char *game;

static int build_with_dlls(void **state) {
    (void)state;
    set_variable("WINEPREFIX", format("%s/wine", cache_folder()));
    set_variable("WINEDEBUG", "-all");
    set_variable("WINEDLLOVERRIDES", "mscoree,mshtml=;winemenubuilder.exe=d");
    set_variable("LC_ALL", "C.UTF-8");
    game = build_game(copy_game("game"), FOR_WINDOWS " -DWAY=subdirectory '-DLANTERN_FOLDER=" SOURCE_DIR "' "
                                                     "-DBUILD_SHARED_LIBS=ON -DLANTERN_WERROR=ON");
    return 0;
}

static int stop_wine(void **state) {
    run("wineserver --wait");
    return remove_outside_folders(state);
}

static void assert_runs_under_wine(const char *folder, const char *program) {
    assert_contains(succeed("cd / && wine '%s/%s' | tr -d '\\r'", folder, program), GAME_SAYS);
}

TEST(dll_exports_exactly_the_public_api) {
    assert_string_equal(succeed("x86_64-w64-mingw32-objdump -p '%s/build/lantern/lantern.dll' | "
                                "sed -n '/Name Pointer] Table/,/^$/s/.*\\[ *[0-9]*\\] //p' | LC_ALL=C sort",
                                game),
                        read_text(SOURCE_DIR "/tests/project/symbols.txt"));
}

TEST(game_runs_with_the_dlls_beside_it) {
    const char *imports = succeed("x86_64-w64-mingw32-objdump -p '%s/build/game.exe' | grep 'DLL Name'", game);
    assert_contains(imports, "lantern.dll");
    assert_contains(imports, "raylib.dll");
    assert_runs_under_wine(game, "build/game.exe");
}

TEST(dll_of_a_release_zip_is_found) {
    const char *zip = outside_folder();
    succeed("cd '%s' && mkdir include lib && cp '" RAYLIB_SOURCE "'/src/r*.h include && "
            "cp '%s'/build/lantern/libraylib.dll.a lib/libraylibdll.a && cp '%s'/build/*raylib.dll lib/raylib.dll",
            zip, game, game);
    const char *commands = succeed("cd '%s' && cmake -B build -G Ninja " FOR_WINDOWS " -DWAY=subdirectory "
                                   "'-DLANTERN_FOLDER=%s' '-DCMAKE_PREFIX_PATH=%s' '-DCMAKE_FIND_ROOT_PATH=%s' && "
                                   "ninja -C build -t commands game | grep copy_if_different",
                                   copy_game("game"), SOURCE_DIR, zip, zip);
    assert_contains(commands, format("lantern.exe %s/lib/raylib.dll", zip));
    assert_contains(commands, format("game.exe %s/lib/raylib.dll", zip));
}

TEST(release_holds_the_dlls) {
    send_release(game);
    assert_runs_under_wine(game, "sent/game.exe");
}

int main(int count, char **arguments) {
    if (run("command -v x86_64-w64-mingw32-gcc && command -v wine").status != 0) return SKIPPED;
    /* The whole test has one display, since wine's own processes stay on the one where they started. */
    if (count == 1) return execl(SOURCE_DIR "/scripts/with-display.sh", "sh", arguments[0], "again", (char *)NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dll_exports_exactly_the_public_api),
        cmocka_unit_test(game_runs_with_the_dlls_beside_it),
        cmocka_unit_test(dll_of_a_release_zip_is_found),
        cmocka_unit_test(release_holds_the_dlls),
    };
    return cmocka_run_group_tests(tests, build_with_dlls, stop_wine);
}
