/* Each way of getting Lantern, tried on a game outside the checkout. */
#include "outside.h"

#define GAME_SAYS "hello 250 160 30\n"

/* Where the archive that `make package` writes has been unpacked. */
static const char *prefix;

static int unpack_archive(void **state) {
    (void)state;
    const char *folder = outside_folder();
    succeed("'%s/scripts/package.sh' '%s' '%s'", SOURCE_DIR, BUILD_DIR, folder);
    succeed("cd '%s' && tar xzf lantern-%s-*.tar.gz && mv lantern-*/ moved", folder, LT_VERSION);
    prefix = format("%s/moved", folder);
    return 0;
}

static const char *copy_game(void) {
    const char *folder = outside_folder();
    succeed("cp -R '%s/tests/project/game/.' '%s'", SOURCE_DIR, folder);
    return folder;
}

static const char *build_game(const char *options) {
    const char *game = copy_game();
    succeed("cd '%s' && cmake -S . -B build %s && cmake --build build --parallel 2", game, options);
    return game;
}

static void assert_game_runs(const char *folder, const char *program) {
    assert_contains(succeed("cd / && '%s/scripts/with-display.sh' '%s/%s'", SOURCE_DIR, folder, program), GAME_SAYS);
}

TEST(nothing_installed_names_the_checkout_or_the_cache) {
    const Run found = run("grep -rIlF -e '%s/' -e '%s/' -e '%s/' -e '%s/' '%s'", SOURCE_DIR, BUILD_DIR, cache_folder(),
                          prefix, prefix);
    assert_string_equal(found.out, "");
    assert_int_equal(found.status, 1);
}

TEST(archive_builds_a_game_and_its_release_with_find_package) {
    const char *game = build_game(format("-DWAY=package '-DCMAKE_PREFIX_PATH=%s;%s'", prefix, OWN_RAYLIB_PREFIX));
    assert_game_runs(game, "build/game");
    assert_lacks(read_text(format("%s/build/CMakeCache.txt", game)), cache_folder());

    succeed("cd '%s' && cmake --build build --target release && mv build/release/game sent && rm -r assets build",
            game);
    assert_true(file_exists(format("%s/sent/assets.pack", game)));
    assert_game_runs(game, "sent/game");
    const char *borrowed = run("ldd '%s/sent/game' | grep -v '%s/sent/'", game, game).out;
    assert_lacks(borrowed, "libdeflate");
    assert_lacks(borrowed, "liblz4");
}

TEST(archive_builds_a_game_with_the_pkg_config_line) {
    const char *game = copy_game();
    succeed("cd '%s' && '%s/bin/lantern' gen assets --out . --sources main.c", game, prefix);
    succeed("cd '%s' && export PKG_CONFIG_PATH='%s/lib/pkgconfig:%s/lib/pkgconfig' && "
            "cc main.c assets.c -o game $(pkg-config --static --cflags --libs lantern)",
            game, prefix, OWN_RAYLIB_PREFIX);
    assert_game_runs(game, "game");
}

TEST(core_component_needs_no_raylib) {
    const char *game = build_game(format("-DWAY=core '-DCMAKE_PREFIX_PATH=%s' " HIDE_RAYLIB, prefix));
    assert_string_equal(succeed("cd '%s' && build/game", game), "hello\n");
}

TEST(package_says_when_raylib_is_missing) {
    const Run cmake =
        run("cd '%s' && cmake -B build -DWAY=package '-DCMAKE_PREFIX_PATH=%s' " HIDE_RAYLIB, copy_game(), prefix);
    assert_int_not_equal(cmake.status, 0);
    assert_contains(cmake.err, "Lantern needs raylib 6.0 or later");
}

TEST(fetch_content_builds_a_game_from_a_git_url) {
    /* A repository of its own holds the files as they are now, whether or not they have been committed. */
    const char *repository = outside_folder();
    succeed("cd '%s' && cp -R CMakeLists.txt cmake include scripts src tools '%s'", SOURCE_DIR, repository);
    succeed("cd '%s' && git init -q -b main && git add . && "
            "git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm Lantern",
            repository);
    const char *game =
        build_game(format("-DWAY=fetch '-DLANTERN_URL=file://%s' '-DCMAKE_PREFIX_PATH=%s'", repository, RAYLIB_PREFIX));
    assert_game_runs(game, "build/game");
}

TEST(subdirectory_builds_a_game_beside_its_own_raylib_and_no_other_library) {
    const char *raylib = format("%s/source/raylib", cache_folder());
    if (!file_exists(raylib)) skip();
    const char *game = build_game(
        format("-DWAY=subdirectory '-DLANTERN_FOLDER=%s' '-DRAYLIB_FOLDER=%s' '-Dglfw3_DIR=%s/native/lib/cmake/glfw3' "
               "-DUSE_EXTERNAL_GLFW=ON -DLANTERN_WERROR=ON -DLANTERN_WITH_LIBDEFLATE=OFF -DLANTERN_WITH_LZ4=OFF "
               "-DLANTERN_WITH_CJSON=OFF -DLANTERN_WITH_UTF8PROC=OFF",
               SOURCE_DIR, raylib, cache_folder()));
    assert_game_runs(game, "build/game");
    assert_string_equal(run("nm '%s/build/game' | grep -E ' (libdeflate|LZ4|cJSON|utf8proc)_'", game).out, "");

    const Run release = run("cmake --build '%s/build' --target release", game);
    assert_int_not_equal(release.status, 0);
    assert_contains(release.err, "LZ4");
    succeed("cd '%s' && cmake build -DRELEASE_OPTIONS=ORIGINALS && cmake --build build --target release", game);
    assert_game_runs(game, "build/release/game/game");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_installed_names_the_checkout_or_the_cache),
        cmocka_unit_test(archive_builds_a_game_and_its_release_with_find_package),
        cmocka_unit_test(archive_builds_a_game_with_the_pkg_config_line),
        cmocka_unit_test(core_component_needs_no_raylib),
        cmocka_unit_test(package_says_when_raylib_is_missing),
        cmocka_unit_test(fetch_content_builds_a_game_from_a_git_url),
        cmocka_unit_test(subdirectory_builds_a_game_beside_its_own_raylib_and_no_other_library),
    };
    return cmocka_run_group_tests(tests, unpack_archive, remove_outside_folders);
}
