/* Fetching the libraries' sources, from a server on this machine. */
#include "outside.h"

static const char *served, *server, *requests, *toy_hash;
static int server_id;

/* It serves the real archives, and that of a library `toy` under its makers' name and under Debian's. */
static int start_server(void **state) {
    (void)state;
    served = outside_folder();
    write_text(served, "toy-1/toy.c", "int toy;\n");
    toy_hash =
        succeed("cd '%s' && seq 9999 > toy-1/numbers && tar czf toy-1.tar.gz toy-1 && ln -s '%s'/archives/* . && "
                "cp toy-1.tar.gz toy_1.orig.tar.gz && sha256sum toy-1.tar.gz | head -c 64",
                served, cache_folder());
    requests = format("%s/requests", served);
    const char *port_file = format("%s/port", served);
    succeed("python3 '%s/tests/project/server.py' '%s' '%s' >>'%s' 2>&1 &", SOURCE_DIR, served, port_file, requests);
    for (int tries = 0; tries < 3000 && !file_exists(port_file); tries++) pause_ms(10);
    char *rest = NULL;
    server = format("http://127.0.0.1:%ld", strtol(read_text(port_file), &rest, 10));
    server_id = (int)strtol(rest, NULL, 10);
    return 0;
}

static int stop_server(void **state) {
    if (server_id > 0) run("kill %d", server_id);
    return remove_outside_folders(state);
}

static const char *take_requests(void) {
    return succeed("cat '%s' && : > '%s'", requests, requests);
}

/* A machine with its own cache. Its apt knows the mirror `debian`, or none; `makers` is how the makers serve. */
static const char *make_machine(const char *debian, const char *makers) {
    const char *machine = outside_folder();
    write_text(machine, "bin/apt-get",
               debian ? format("#!/bin/sh\necho %s/%s/debian/\n", server, debian) : "#!/bin/sh\n");
    write_text(machine, "fetch.cmake",
               format("include([[%s/cmake/LanternFetch.cmake]])\n"
                      "lantern_library(toy VERSION 1 URL %s/%s/toy-1.tar.gz SHA256 %s DEBIAN t/toy/toy_1.orig.tar.gz)\n"
                      "lantern_fetch(toy folder)\n"
                      "file(READ \"${folder}/toy.c\" text)\n"
                      "message(STATUS \"${text}\")\n",
                      SOURCE_DIR, server, makers, toy_hash));
    succeed("chmod +x '%s/bin/apt-get'", machine);
    take_requests();
    return machine;
}

static const char *fetch_command(const char *machine, const char *mirror) {
    return format("LANTERN_MIRROR='%s' LANTERN_CACHE='%s/my [cache]' PATH=\"%s/bin:$PATH\" cmake -P '%s/fetch.cmake'",
                  mirror, machine, machine, machine);
}

static Run fetch(const char *machine, const char *mirror) {
    return run_outside(fetch_command(machine, mirror));
}

TEST(source_comes_from_its_makers_once) {
    const char *machine = make_machine(NULL, "whole");
    assert_contains(must(fetch(machine, "")).out, "int toy;");
    assert_contains(must(fetch(machine, "")).out, "int toy;");
    assert_string_equal(take_requests(), "/whole/toy-1.tar.gz\n");
}

TEST(debian_machine_asks_its_own_mirror_first) {
    assert_contains(must(fetch(make_machine("whole", "whole"), "")).out, "int toy;");
    assert_string_equal(take_requests(), "/whole/debian/pool/main/t/toy/toy_1.orig.tar.gz\n");

    assert_contains(must(fetch(make_machine("absent", "whole"), "")).out, "int toy;");
    assert_string_equal(take_requests(), "/absent/debian/pool/main/t/toy/toy_1.orig.tar.gz\n/whole/toy-1.tar.gz\n");
}

TEST(mirror_is_a_folder_or_an_address_and_nothing_else_is_asked) {
    assert_contains(must(fetch(make_machine("whole", "whole"), served)).out, "int toy;");
    assert_string_equal(take_requests(), "");
    assert_contains(must(fetch(make_machine("absent", "absent"), format("%s/whole/", server))).out, "int toy;");
    assert_string_equal(take_requests(), "/whole/toy-1.tar.gz\n");

    assert_contains(only_error(fetch(make_machine("whole", "whole"), outside_folder())), "No such file");
    assert_string_equal(take_requests(), "");
}

TEST(bad_download_gives_one_message_and_the_next_run_recovers) {
    static const struct {
        const char *way, *cause;
    } faults[] = {{"absent", "the server answered 404"},
                  {"cut", "partial file"},
                  {"wrong", "wrong SHA-256"},
                  {"page", "its 27 bytes have the wrong SHA-256"}};
    for (size_t i = 0; i < LT_COUNT(faults); i++) {
        const char *machine = make_machine(NULL, faults[i].way);
        const char *error = only_error(fetch(machine, ""));
        assert_contains(error, "could not fetch toy 1");
        assert_contains(error, format("%s/%s/toy-1.tar.gz: ", server, faults[i].way));
        assert_contains(error, faults[i].cause);
        assert_contains(error, "LANTERN_MIRROR");
        assert_string_equal(succeed("find '%s/my [cache]' -type f -size +0", machine), "");
        assert_contains(must(fetch(machine, format("%s/whole", server))).out, "int toy;");
    }
}

TEST(leftovers_of_a_killed_run_are_replaced) {
    const char *machine = make_machine(NULL, "whole");
    write_text(machine, format("my [cache]/sources/toy-1-%.8s.draft/files/other/toy.c", toy_hash), "half");
    write_text(machine, "my [cache]/archives/toy-1.tar.gz", "half");
    assert_contains(must(fetch(machine, "")).out, "int toy;");
}

TEST(builds_that_start_together_fetch_once) {
    const char *command = fetch_command(make_machine(NULL, "whole"), "");
    succeed("%s & one=$!; %s & two=$!; %s && wait $one && wait $two", command, command, command);
    assert_string_equal(take_requests(), "/whole/toy-1.tar.gz\n");
}

TEST(password_in_an_address_is_not_printed) {
    const Run result =
        fetch(make_machine(NULL, "whole"), format("http://me:hunter2@%s/absent", server + strlen("http://")));
    assert_lacks(only_error(result), "hunter2");
    assert_lacks(result.out, "hunter2");
}

static Run configure_core(const char *mode) {
    take_requests();
    return attempt("LANTERN_CACHE='%s' cmake -S '%s' -B '%s' -DLANTERN_WITH_RAYLIB=OFF -DLANTERN_FETCH=%s "
                   "-DLANTERN_MIRROR=%s/whole -DCMAKE_DISABLE_FIND_PACKAGE_yyjson=ON",
                   outside_folder(), SOURCE_DIR, outside_folder(), mode, server);
}

TEST(installed_library_is_taken_unless_always_is_asked_for) {
    if (!file_exists("/usr/include/lz4hc.h")) skip();
    must(configure_core("AUTO"));
    const char *asked = take_requests();
    assert_contains(asked, "yyjson");
    assert_lacks(asked, "lz4");
    must(configure_core("ALWAYS"));
    assert_contains(take_requests(), "lz4");
}

TEST(never_names_what_is_missing_and_asks_nobody) {
    assert_contains(only_error(configure_core("NEVER")), "which was not found, and LANTERN_FETCH is NEVER");
    assert_string_equal(take_requests(), "");
    assert_contains(only_error(configure_core("OFF")), "must be AUTO, ALWAYS or NEVER");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(source_comes_from_its_makers_once),
        cmocka_unit_test(debian_machine_asks_its_own_mirror_first),
        cmocka_unit_test(mirror_is_a_folder_or_an_address_and_nothing_else_is_asked),
        cmocka_unit_test(bad_download_gives_one_message_and_the_next_run_recovers),
        cmocka_unit_test(leftovers_of_a_killed_run_are_replaced),
        cmocka_unit_test(builds_that_start_together_fetch_once),
        cmocka_unit_test(password_in_an_address_is_not_printed),
        cmocka_unit_test(installed_library_is_taken_unless_always_is_asked_for),
        cmocka_unit_test(never_names_what_is_missing_and_asks_nobody),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}
