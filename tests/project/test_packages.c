/* An installed Lantern, tried on a game outside the checkout. */
#include "outside.h"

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

TEST(nothing_installed_names_the_checkout_or_the_cache) {
    const Run found = run("grep -rIlF -e '%s/' -e '%s/' -e '%s/' -e '%s/' '%s'", SOURCE_DIR, BUILD_DIR, cache_folder(),
                          prefix, prefix);
    assert_string_equal(found.out, "");
    assert_int_equal(found.status, 1);
    assert_true(file_exists(format("%s/share/lantern/lantern_api.json", prefix)));
}

TEST(archive_builds_a_game_and_its_release_with_find_package) {
    const char *game = build_game(copy_game("game"), format("-DWAY=package '-DCMAKE_PREFIX_PATH=%s'", prefix));
    assert_game_runs(game, "build/game");
    assert_lacks(read_text(format("%s/build/CMakeCache.txt", game)), cache_folder());

    send_release(game);
    assert_true(file_exists(format("%s/sent/assets.pack", game)));
    assert_game_runs(game, "sent/game");
    const char *borrowed = run("ldd '%s/sent/game' | grep -v '%s/sent/'", game, game).out;
    static const char *const libraries[] = {"libdeflate",  "liblz4", "libutf8proc",
                                            "libfreetype", "libogg", "libvorbis"};
    for (size_t i = 0; i < LT_COUNT(libraries); i++) assert_lacks(borrowed, libraries[i]);

    const char *notices = read_text(format("%s/sent/NOTICES.txt", game));
    static const char *const holders[] = {
        "Ramon Santamaria",   "Camilla Löwy",   "Eric Biggers",      "Yann Collet",
        "Unicode, Inc",       "YaoYuan",        "Johannes Kuhlmann", "2024 The FreeType Project",
        "2002-2020 Xiph.org", "2002, Xiph.org", "Expat maintainers", "Meta Platforms",
        "Behdad Esfahbod",    "Wu Yongwei",     "==== sheenbidi",    "2010, Google Inc"};
    for (size_t i = 0; i < LT_COUNT(holders); i++) assert_contains(notices, holders[i]);
}

TEST(offline_the_notices_come_from_the_installed_libraries) {
    if (!file_exists("/usr/share/doc/liblz4-dev/copyright")) skip();
    const char *out = format("%s/NOTICES.txt", outside_folder());
    const char *command = format("cmake -DLANTERN_FETCH=NEVER '-DOUT=%s' -DNAMES=lz4", out);
    const char *script = SOURCE_DIR "/cmake/LanternNotices.cmake";
    assert_string_equal(must(attempt("%s -DHOME_lz4=/usr/include -P '%s'", command, script)).err, "");
    assert_contains(read_text(out), "Yann Collet");
    assert_contains(must(attempt("%s -P '%s'", command, script)).err, "The licence of lz4 is not on this machine");
}

TEST(archive_builds_a_game_with_the_pkg_config_line) {
    const char *game = copy_game("game");
    succeed("cd '%s' && '%s/bin/lantern' gen assets --out . --sources main.c scenes", game, prefix);
    succeed("cd '%s' && export PKG_CONFIG_PATH='%s/lib/pkgconfig' && "
            "cc -I. main.c scenes/only.c assets.c -o game $(pkg-config --static --cflags --libs lantern)",
            game, prefix);
    assert_game_runs(game, "game");
}

TEST(core_component_needs_no_raylib) {
    const char *game = build_game(
        copy_game("game"),
        format("-DWAY=core '-DCMAKE_PREFIX_PATH=%s' -DCMAKE_DISABLE_FIND_PACKAGE_raylib=ON -DLANTERN_FETCH=NEVER",
               prefix));
    assert_string_equal(succeed("cd '%s' && build/game", game), "hello\n");
}

TEST(game_for_another_processor_compiles_lantern_and_its_libraries_again) {
    if (run("command -v aarch64-linux-gnu-gcc && command -v qemu-aarch64").status != 0) skip();
    const char *game = build_game(
        copy_game("game"), format("-DWAY=core '-DCMAKE_PREFIX_PATH=%s' " UNOPTIMISED " -DCMAKE_SYSTEM_NAME=Linux "
                                  "-DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc",
                                  prefix));
    assert_string_equal(succeed("cd '%s' && qemu-aarch64 -L /usr/aarch64-linux-gnu build/game", game), "hello\n");
}

TEST(compiler_for_another_processor_is_noticed_without_a_toolchain_file) {
    if (run("command -v aarch64-linux-gnu-gcc").status != 0) skip();
    const char *game = copy_game("game");
    succeed("cd '%s' && CC=aarch64-linux-gnu-gcc cmake -B build -DWAY=core '-DCMAKE_PREFIX_PATH=%s'", game, prefix);
    assert_true(file_exists(format("%s/build/_lantern/CMakeFiles/lantern_lz4.dir", game)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_installed_names_the_checkout_or_the_cache),
        cmocka_unit_test(archive_builds_a_game_and_its_release_with_find_package),
        cmocka_unit_test(offline_the_notices_come_from_the_installed_libraries),
        cmocka_unit_test(archive_builds_a_game_with_the_pkg_config_line),
        cmocka_unit_test(core_component_needs_no_raylib),
        cmocka_unit_test(game_for_another_processor_compiles_lantern_and_its_libraries_again),
        cmocka_unit_test(compiler_for_another_processor_is_noticed_without_a_toolchain_file),
    };
    return cmocka_run_group_tests(tests, unpack_archive, remove_outside_folders);
}
