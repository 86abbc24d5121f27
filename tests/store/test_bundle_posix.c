/* A game inside a macOS application bundle. This program copies itself into one, and runs there as the game. */
#include "support/testing.h"

#include "base/file.h"

static char program[LT_SYSTEM_PATH_SIZE];

static int print_greeting(void) {
    LtStore *store = lt_store_create(NULL);
    lt_store_add_type(store, &lt_data_type);
    if (lt_mount(store, "assets", NULL) == LT_OK) {
        LtScope *scope = lt_scope_create(store, NULL, "game");
        fputs(lt_load_data(scope, "greeting.txt").text, stdout);
        lt_scope_destroy(scope);
    }
    lt_store_destroy(store);
    return 0;
}

/* The Finder starts an application in another working directory. */
static Run start_in(const char *folder, const char *working_folder) {
    must(run("mkdir -p '%s' && cp '%s' '%s/game'", folder, program, folder));
    return must(run("cd '%s' && " EMULATOR "'%s/game' --game", working_folder, folder));
}

TEST(resources_are_searched_after_the_executables_folder_and_before_the_working_one) {
    const char *contents = format("%s/My Game.app/Contents", scratch_folder());
    const char *macos = format("%s/MacOS", contents);
    const char *elsewhere = scratch_folder();
    assert_contains(start_in(macos, elsewhere).err, "in the bundle's Contents/Resources");

    write_text(elsewhere, "assets/greeting.txt", "working folder");
    assert_string_equal(start_in(macos, elsewhere).out, "working folder");

    const char *packed = scratch_folder();
    write_text(packed, "greeting.txt", "pack");
    must(run("cd '%s' && mkdir '%s/Resources' && zip -q '%s/Resources/assets.pack' *", packed, contents, contents));
    assert_string_equal(start_in(macos, elsewhere).out, "pack");

    write_text(contents, "Resources/assets/greeting.txt", "resources");
    assert_string_equal(start_in(macos, elsewhere).out, "resources");
    assert_string_equal(start_in(format("%s/bin", contents), elsewhere).out, "working folder");

    write_text(macos, "assets/greeting.txt", "beside");
    assert_string_equal(start_in(macos, elsewhere).out, "beside");
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--game") == 0) return print_greeting();
    assert_true(lt_executable_path(program));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resources_are_searched_after_the_executables_folder_and_before_the_working_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
