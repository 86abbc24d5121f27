/* The layers in layers.txt, held against what the built objects really call. */
#include "support/testing.h"

#define LAYERS SOURCE_DIR "/tests/project/layers.txt"

static Run check_objects(const char *build, const char *objects) {
    return run("NM='%s' '%s/tests/project/call_graph.sh' '%s' '%s' '%s'", NM, SOURCE_DIR, LAYERS, build, objects);
}

TEST(no_file_calls_up_the_layers_or_round_a_circle) {
    assert_contains(read_text(OBJECTS), "src/store/release.c");
    assert_contains(read_text(OBJECTS), "tools/lantern/");
    must(check_objects(BUILD_DIR, OBJECTS));
}

/* Compiles a chain of files, each of which calls the next, and checks it. With `is_circle` the last calls the first.
 * Each file defines step_N. */
static Run check_chain(const char *const *files, size_t count, bool is_circle) {
    const char *build = format("%s/a build", scratch_folder());
    const char *objects = "";
    for (size_t i = 0; i < count; i++) {
        const size_t next = (i + 1) % count;
        const char *body = next > 0 || is_circle ? format("step_%zu();", next) : "";
        const char *code = format("void step_%zu(void);\nvoid step_%zu(void) { %s }\n", next, i, body);
        const char *source = write_text(build, format("CMakeFiles/planted.dir/%s", files[i]), code);
        must(run("'%s' -c '%s' -o '%s.o'", COMPILER, source, source));
        objects = format("%s%s.o\n", objects, source);
    }
    return check_objects(build, write_text(build, "objects.txt", objects));
}

static const char *faults_of_call(const char *caller, const char *callee) {
    const Run result = check_chain((const char *[]){caller, callee}, 2, false);
    assert_int_equal(result.status != 0, *result.err != '\0');
    return result.err;
}

TEST(planted_circle_fails_and_its_files_are_named) {
    const char *const files[] = {"src/types/map/load.c", "src/types/map/parse.c", "src/types/gl/upload.c"};
    must(check_chain(files, LT_COUNT(files), false));
    const Run result = check_chain(files, LT_COUNT(files), true);
    assert_int_not_equal(result.status, 0);
    assert_contains(result.err, "in a circle");
    for (size_t i = 0; i < LT_COUNT(files); i++) assert_contains(result.err, files[i]);
}

TEST(planted_call_up_the_layers_fails) {
    assert_string_equal(faults_of_call("src/types/map/load.c", "src/store/load.c"), "");
    assert_string_equal(faults_of_call("src/store/load.c", "src/types/map/load.c"),
                        "src/store/load.c calls up the layers, to step_1 in src/types/map/load.c\n");
    assert_contains(faults_of_call("src/store/release.c", "src/store/acquire.c"), "calls up the layers");
}

TEST(new_file_in_the_store_must_be_given_a_layer) {
    assert_string_equal(faults_of_call("src/store/new.c", "src/base/table.c"), "src/store/new.c is in no layer\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_file_calls_up_the_layers_or_round_a_circle),
        cmocka_unit_test(planted_circle_fails_and_its_files_are_named),
        cmocka_unit_test(planted_call_up_the_layers_fails),
        cmocka_unit_test(new_file_in_the_store_must_be_given_a_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
