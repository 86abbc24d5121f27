/* Machines that lack something: raylib, apt, or root. */
#include "outside.h"

TEST(core_and_the_generator_build_and_pass_their_tests_without_raylib) {
    const char *build = outside_folder();
    succeed("cmake -S '%s' -B '%s' " UNOPTIMISED " -DLANTERN_WITH_RAYLIB=OFF -DLANTERN_BUILD_TESTS=ON "
            "-DLANTERN_WERROR=ON && cmake --build '%s' --parallel 2",
            SOURCE_DIR, build, build);
    /* The compiler's own lists of headers would show a raylib that is installed system-wide. */
    assert_string_equal(run("grep -rlE --include='*.d' '/(raylib|rlgl)\\.h' '%s'", build).out, "");

    const char *results = succeed("ctest --test-dir '%s' --label-exclude builds --output-on-failure", build);
    assert_contains(results, " store/");

    succeed("cd '%s/tests/project/game' && '%s/lantern' gen assets --out '%s/ids'", SOURCE_DIR, build, build);
    assert_contains(read_text(format("%s/ids/assets.h", build)), "TEX_AMBER");
    assert_contains(succeed("cd '%s/tests/project/game' && '%s/lantern' why only TEX_AMBER assets --sources scenes",
                            SOURCE_DIR, build),
                    "draw");
}

TEST(debug_game_links_a_lantern_that_was_built_only_for_release) {
    const char *build = outside_folder();
    succeed("cmake -S '%s' -B '%s' -G 'Ninja Multi-Config' -DLANTERN_WITH_RAYLIB=OFF -DCMAKE_C_FLAGS_RELEASE=-O0 && "
            "cmake --build '%s' --config Release --parallel 2",
            SOURCE_DIR, build, build);
    const char *game = copy_game("game");
    succeed("cd '%s' && cmake -B build -G 'Ninja Multi-Config' -DWAY=core '-DCMAKE_PREFIX_PATH=%s' && "
            "cmake --build build --config Debug",
            game, build);
    assert_string_equal(succeed("cd '%s' && build/Debug/game", game), "hello\n");
}

/* A folder for PATH that holds only these programs. */
static const char *machine_with(const char *programs) {
    const char *bin = outside_folder();
    succeed("for name in sh dirname getconf grep env tail %s; do ln -s \"$(command -v $name)\" '%s'; done", programs,
            bin);
    return bin;
}

static void add_program(const char *bin, const char *name, const char *script) {
    succeed("chmod +x '%s'", write_text(bin, name, format("#!/bin/sh\n%s\n", script)));
}

static Run set_up(const char *bin) {
    return run("env -i 'PATH=%s' 'HOME=%s' '%s/scripts/setup.sh' build display", bin, bin, SOURCE_DIR);
}

TEST(without_apt_a_compiler_and_cmake_are_enough) {
    assert_string_equal(must(set_up(machine_with("cmake cc"))).err, "");
    assert_contains(set_up(machine_with("cc")).err, "install CMake 3.21");
    assert_contains(set_up(machine_with("cmake")).err, "a C11 compiler");
}

/* Its apt has no package installed, and knows no mirror of Debian's. */
static const char *ubuntu_for_user(int id) {
    const char *bin = machine_with("cmake cc");
    add_program(bin, "id", format("echo %d", id));
    add_program(bin, "dpkg-query", "exit 1");
    add_program(bin, "apt-get", "echo \"$@\" >> \"$HOME/apt.log\"");
    return bin;
}

TEST(on_ubuntu_the_set_up_installs_packages_and_needs_nothing_of_debians) {
    const char *bin = ubuntu_for_user(0);
    assert_lacks(must(set_up(bin)).err, "Debian");
    assert_contains(read_text(format("%s/apt.log", bin)), "libx11-dev");
}

TEST(without_root_the_set_up_goes_on_with_what_is_there) {
    const char *bin = ubuntu_for_user(1000);
    const char *said = must(set_up(bin)).err;
    assert_contains(said, "going on without");
    assert_contains(said, "fonts-dejavu-core");

    add_program(bin, "sudo", "exit 1");
    assert_contains(must(set_up(bin)).err, "going on without");
    assert_false(file_exists(format("%s/apt.log", bin)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(core_and_the_generator_build_and_pass_their_tests_without_raylib),
        cmocka_unit_test(debug_game_links_a_lantern_that_was_built_only_for_release),
        cmocka_unit_test(without_apt_a_compiler_and_cmake_are_enough),
        cmocka_unit_test(on_ubuntu_the_set_up_installs_packages_and_needs_nothing_of_debians),
        cmocka_unit_test(without_root_the_set_up_goes_on_with_what_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, remove_outside_folders);
}
