/* Machines that lack something: raylib, or apt. */
#include "outside.h"

TEST(core_and_the_generator_build_and_pass_their_tests_without_raylib) {
    const char *build = outside_folder();
    succeed("cmake -S '%s' -B '%s' -DCMAKE_BUILD_TYPE=None -DLANTERN_WITH_RAYLIB=OFF -DLANTERN_BUILD_TESTS=ON "
            "-DLANTERN_WERROR=ON " HIDE_RAYLIB " && cmake --build '%s' --parallel 2",
            SOURCE_DIR, build, build);
    /* The compiler's own lists of headers would show a raylib that is installed system-wide. */
    assert_string_equal(run("grep -rlE --include='*.d' '/(raylib|rlgl)\\.h' '%s'", build).out, "");

    const char *results = succeed("ctest --test-dir '%s' --label-exclude builds --output-on-failure", build);
    assert_contains(results, " store/");

    succeed("cd '%s/tests/project/game' && '%s/lantern' gen assets --out '%s/ids'", SOURCE_DIR, build, build);
    assert_contains(read_text(format("%s/ids/assets.h", build)), "TEX_AMBER");
    assert_contains(succeed("cd '%s/tests/project/game' && '%s/lantern' why only TEX_AMBER assets --sources main.c",
                            SOURCE_DIR, build),
                    "draw");
}

/* Runs the set-up with an empty cache, and with only these programs on PATH. */
static Run set_up_with(const char *programs, const char *variables) {
    const char *bin = outside_folder();
    succeed("for name in sh dirname mktemp rm uname %s; do ln -s \"$(command -v $name)\" '%s'; done", programs, bin);
    return run("env -i 'PATH=%s' 'HOME=%s' %s '%s/scripts/setup.sh' build display", bin, bin, variables, SOURCE_DIR);
}

#define COMPILER "cmake make cc as ld"

TEST(without_apt_the_set_up_uses_the_raylib_that_it_finds) {
    const Run set_up = set_up_with(COMPILER, "'CMAKE_PREFIX_PATH=" RAYLIB_PREFIX "'");
    assert_string_equal(set_up.err, "");
    assert_int_equal(set_up.status, 0);
}

TEST(without_apt_the_set_up_says_how_to_get_raylib) {
    const Run set_up = set_up_with(COMPILER, "");
    if (set_up.status == 0 && *OWN_RAYLIB_PREFIX) skip(); /* it is installed system-wide */
    assert_int_equal(set_up.status, 1);
    assert_contains(set_up.err, "raylib 6.0 or later was not found");
    assert_contains(set_up.err, "brew install raylib");
}

TEST(without_apt_the_set_up_names_the_missing_tools) {
    assert_contains(set_up_with("make cc as ld", "").err, "install CMake 3.21");
    assert_contains(set_up_with("cmake make", "").err, "a C11 compiler");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(core_and_the_generator_build_and_pass_their_tests_without_raylib),
        cmocka_unit_test(without_apt_the_set_up_uses_the_raylib_that_it_finds),
        cmocka_unit_test(without_apt_the_set_up_says_how_to_get_raylib),
        cmocka_unit_test(without_apt_the_set_up_names_the_missing_tools),
    };
    return cmocka_run_group_tests(tests, NULL, remove_outside_folders);
}
