/* What `make test` says of the tests that were skipped. */
#include "outside.h"

/* Runs ctest over one program, and then the report. */
static Run report(const char *output, int status, const char *variables, bool has_data) {
    const char *build = outside_folder();
    write_text(build, "output", output);
    write_text(build, "CTestTestfile.cmake",
               format("add_test(some/test sh -c \"cat output; exit %d\")\n"
                      "set_tests_properties(some/test PROPERTIES SKIP_RETURN_CODE 77)\n",
                      status));
    succeed("ctest --test-dir '%s'", build);
    return attempt("%s '%s/scripts/report-skips.sh' '%s' '%s%s'", variables, SOURCE_DIR, build, build,
                   has_data ? "" : "/absent");
}

#define PLAIN \
    "[ RUN      ] one\n[ DATA     ] a\n[       OK ] one\n[ RUN      ] two\n[  SKIPPED ] two\n[  SKIPPED ] two\n"
#define CONFORMANCE "[ RUN      ] suite\n[ DATA     ] a\n[  SKIPPED ] suite\n"

TEST(skips_are_listed) {
    assert_string_equal(must(report(PLAIN, 0, "CI=true", true)).out, "Skipped:\n  some/test: two\n");
    assert_string_equal(must(report("", SKIPPED, "CI=true", true)).out, "Skipped:\n  some/test\n");
    assert_string_equal(must(report("", 0, "CI=true", true)).out, "");
}

TEST(skipped_conformance_test_fails_ci_where_the_files_are) {
    assert_int_equal(report(CONFORMANCE, 0, "CI=true", true).status, 1);
    assert_int_equal(report("[ DATA     ] a\n", SKIPPED, "CI=true", true).status, 1);
    assert_contains(must(report(CONFORMANCE, 0, "CI=true", false)).out, "suite (conformance)");
    assert_contains(must(report(CONFORMANCE, 0, "CI=", true)).out, "suite (conformance)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skips_are_listed),
        cmocka_unit_test(skipped_conformance_test_fails_ci_where_the_files_are),
    };
    return cmocka_run_group_tests(tests, NULL, remove_outside_folders);
}
