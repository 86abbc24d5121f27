/* The ways in which people name their folders and split their projects. */
#include "outside.h"

static const char *const generators[] = {"-G 'Unix Makefiles'", "-G Ninja"};

TEST(starter_builds_in_any_folder_that_cmake_builds_in) {
    static const char *const names[] = {"game [jam]", "C#/game", "a$b", "música, 100% (new)"};
    for (size_t i = 0; i < LT_COUNT(names) * LT_COUNT(generators); i++) {
        const char *game = format("%s/%s", outside_folder(), names[i / LT_COUNT(generators)]);
        succeed("'%s' new '%s'", TOOL, game);
        succeed("cd '%s' && cmake -B build %s && cmake --build build --parallel 2 --target release", game,
                generators[i % LT_COUNT(generators)]);
        assert_true(file_exists(format("%s/build/assets/star.png", game)));
        assert_contains(succeed("ls '%s'/build/release/*", game), "assets.pack");
    }
}

TEST(starter_notices_a_new_source_file) {
    for (size_t i = 0; i < LT_COUNT(generators); i++) {
        const char *game = format("%s/game [jam]", outside_folder());
        succeed("'%s' new '%s'", TOOL, game);
        build_game(game, generators[i]);
        write_text(game, "src/credits.c", "int credits;\n");
        assert_contains(succeed("cmake --build '%s/build'", game), "credits.c.o");
    }
}

TEST(scenes_in_a_library_run_whichever_target_is_given_the_assets) {
    static const char *const owners[] = {"scenes", "game"};
    for (size_t i = 0; i < LT_COUNT(owners) * LT_COUNT(generators); i++) {
        const char *game =
            build_game(copy_game("game"), format(THIS_BUILD " %s -DASSETS_FOR=%s", generators[i % 2], owners[i / 2]));
        assert_game_runs(game, "build/game");
        send_release(game);
        assert_game_runs(game, "sent/game");
    }
}

TEST(under_ninja_a_new_file_reaches_the_code_in_the_same_build) {
    static const char *const folders[] = {"música", "a;b", "ui [old", "plain"};
    const char *game = copy_game("game");
    for (size_t i = 0; i < LT_COUNT(folders); i++) write_text(game, format("assets/%s/first.txt", folders[i]), "");
    write_text(game, "assets/a\"b.txt", "");
    build_game(game, THIS_BUILD " -G Ninja");
    for (size_t i = 0; i < LT_COUNT(folders); i++) {
        write_text(game, format("assets/%s/second.txt", folders[i]), "");
        assert_contains(succeed("cmake --build '%s/build'", game), "main.c.o");
        assert_lacks(succeed("cmake --build '%s/build'", game), "main.c.o");
    }
}

/* A stand-in for cmd.exe, which knows the two lines that it is given. A junction is a symbolic link here. */
static const char cmd[] = "#!/bin/sh\n"
                          "case $(cat place.bat) in\n"
                          "'@mklink /J \"%TO%\" \"%FROM%\"') ln -s \"$FROM\" \"$TO\" && echo junction >> calls ;;\n"
                          "'@rmdir \"%TO%\"') rm \"$TO\" ;;\n"
                          "*) exit 1 ;;\n"
                          "esac\n";

static Run place(const char *folder, const char *from, const char *options) {
    const char *plan = write_text(folder, "plan", format("%s/%s\n%s/beside/assets\n", folder, from, folder));
    return must(attempt("PATH=\"%s/bin:$PATH\" cmake %s '-DPLAN=%s' -P '%s/cmake/PlaceAssets.cmake'", folder, options,
                        plan, SOURCE_DIR));
}

TEST(on_windows_the_assets_are_a_junction) {
    const char *folder = outside_folder();
    succeed("chmod +x '%s'", write_text(folder, "bin/cmd", cmd));
    write_text(folder, "R&D 100%/a.txt", "one");
    write_text(folder, "other/a.txt", "two");
    place(folder, "R&D 100%", "-DCMAKE_HOST_WIN32=ON");
    place(folder, "R&D 100%", "-DCMAKE_HOST_WIN32=ON");
    assert_string_equal(read_text(format("%s/calls", folder)), "junction\n");
    assert_string_equal(read_text(format("%s/beside/assets/a.txt", folder)), "one");

    place(folder, "other", "-DCMAKE_HOST_WIN32=ON");
    assert_string_equal(read_text(format("%s/beside/assets/a.txt", folder)), "two");
    assert_true(file_exists(format("%s/R&D 100%%/a.txt", folder)));
}

TEST(copy_in_place_of_a_link_is_kept_up_to_date_and_a_strangers_folder_is_left) {
    const char *folder = outside_folder();
    write_text(folder, "assets/new.png", "");
    const char *old = write_text(folder, "beside/assets/old/a.png", "");
    assert_contains(place(folder, "assets", "").err, "remove");
    assert_true(file_exists(old));

    write_text(folder, "beside/assets/.lantern-copy", "");
    place(folder, "assets", "");
    assert_string_equal(succeed("ls '%s/beside/assets'", folder), "new.png\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starter_builds_in_any_folder_that_cmake_builds_in),
        cmocka_unit_test(starter_notices_a_new_source_file),
        cmocka_unit_test(scenes_in_a_library_run_whichever_target_is_given_the_assets),
        cmocka_unit_test(under_ninja_a_new_file_reaches_the_code_in_the_same_build),
        cmocka_unit_test(on_windows_the_assets_are_a_junction),
        cmocka_unit_test(copy_in_place_of_a_link_is_kept_up_to_date_and_a_strangers_folder_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, remove_outside_folders);
}
