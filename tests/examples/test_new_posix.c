/* What `lantern new` writes, and when it refuses. */
#include "support/testing.h"

static const char *new_game(const char *name) {
    const char *folder = format("%s/%s", scratch_folder(), name);
    assert_int_equal(run("'%s' new '%s'", TOOL, folder).status, 0);
    return folder;
}

TEST(it_writes_a_project_that_names_this_lantern) {
    const char *folder = new_game("deep/down/moth");
    const char *project = read_text(format("%s/CMakeLists.txt", folder));
    assert_contains(project, "add_executable(moth ");
    assert_contains(project, "HINTS \"" BUILD_DIR "\"");
    assert_contains(read_text(format("%s/README.md", folder)), "\nbuild/moth ");
    assert_true(file_exists(format("%s/.gitignore", folder)));

    const LtBytes written = read_file(format("%s/assets/hero.png", folder));
    const LtBytes original = read_file(SOURCE_DIR "/tools/lantern/template/assets/hero.png");
    assert_int_equal(written.size, original.size);
    assert_memory_equal(written.data, original.data, original.size);
}

TEST(an_installed_tool_names_its_prefix) {
    const char *prefix = format("%s/a $prefix", scratch_folder());
    const Run result = run("mkdir -p '%s/bin' && cd '%s' && cp '%s' bin && bin/lantern new game", prefix, prefix, TOOL);
    assert_int_equal(result.status, 0);
    assert_contains(read_text(format("%s/game/CMakeLists.txt", prefix)), "/a \\$prefix\")");
}

TEST(any_folder_gives_a_name_that_cmake_accepts) {
    const char *const cases[][2] = {
        {"My \"first\" game!/", "My-first-game"},
        {"\xe6\xb8\xb8\xe6\x88\x8f", "game"},
        {"test", "test-game"},
        {"Assets", "Assets-game"},
        {"0123456789012345678901234567890123456789012345678901", "01234567890123456789012345678901234567890123456"},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        assert_contains(read_text(format("%s/CMakeLists.txt", new_game(cases[i][0]))),
                        format("project(%s ", cases[i][1]));
    }
}

TEST(it_writes_beside_other_files_in_the_working_folder) {
    const char *folder = format("%s/here", scratch_folder());
    const char *notes = write_text(folder, "src/notes.txt", "mine");
    assert_int_equal(run("cd '%s' && '%s' new .", folder, TOOL).status, 0);
    assert_contains(read_text(format("%s/CMakeLists.txt", folder)), "project(here ");
    assert_string_equal(read_text(notes), "mine");
}

TEST(one_file_in_the_way_stops_it_all) {
    const char *folder = scratch_folder();
    const char *mine = write_text(folder, "src/title.c", "mine");
    const Run result = run("'%s' new '%s'", TOOL, folder);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "src/title.c: exists already");
    assert_string_equal(read_text(mine), "mine");
    assert_false(file_exists(format("%s/CMakeLists.txt", folder)));
}

TEST(it_never_writes_through_a_link_and_takes_back_what_it_wrote) {
    const char *folder = scratch_folder();
    const Run result = run("cd '%s' && mkdir src && ln -s ../elsewhere src/title.c && '%s' new .", folder, TOOL);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "src/title.c: cannot be created");
    assert_string_equal(run("cd '%s' && find . ! -type d", folder).out, "./src/title.c\n");
}

TEST(wrong_usage_is_explained) {
    assert_int_equal(run("'%s' new", TOOL).status, 2);
    assert_int_equal(run("'%s' new ''", TOOL).status, 2);
    const Run result = run("'%s' new '%s'", TOOL, write_text(scratch_folder(), "game", ""));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "this is a file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_writes_a_project_that_names_this_lantern),
        cmocka_unit_test(an_installed_tool_names_its_prefix),
        cmocka_unit_test(any_folder_gives_a_name_that_cmake_accepts),
        cmocka_unit_test(it_writes_beside_other_files_in_the_working_folder),
        cmocka_unit_test(one_file_in_the_way_stops_it_all),
        cmocka_unit_test(it_never_writes_through_a_link_and_takes_back_what_it_wrote),
        cmocka_unit_test(wrong_usage_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
