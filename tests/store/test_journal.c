#include "support/node.h"

#include "base/file.h"

static char program[LT_SYSTEM_PATH_SIZE];

TEST(log_is_flushed_as_it_goes_from_the_version_to_the_accounting) {
    const char *path = format("%s/game.log", scratch_folder());
    LtStore *store = node_store(&(LtStoreDesc){.log_file = path});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    lt_asset_wait(scope, node(store, "100%s %n", ""));
    lt_asset_wait(scope, node_id(store, "absent"));
    assert_contains(read_text(path), "Lantern " LT_VERSION);
    assert_contains(read_text(path), "loaded node '100%s %n'");
    assert_contains(read_text(path), "node 'absent' (scope 'level'): not found");
    close_node_store(store);
    assert_contains(read_text(path), "scope 'level': still alive");
    assert_contains(read_text(path), "shutdown: 1 loads");
}

TEST(trace_has_each_step_on_its_thread_and_quotes_names) {
    const char *path = format("%s/trace.json", scratch_folder());
    set_variable("LANTERN_TRACE", path);
    LtStore *store = node_store(&(LtStoreDesc){.warm_bytes = LT_NO_WARM_CACHE});
    set_variable("LANTERN_TRACE", NULL);
    lt_mount_memory(store, "odd", &(LtMemoryFile){"a \"b\"\t%d", "", 0}, 1, NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    lt_acquire(scope, node_id(store, "a \"b\"\t%d"));
    settle(store);
    lt_scope_destroy(scope);
    lt_store_update(store);
    close_node_store(store);

    const char *trace = read_text(path);
    const char *const steps[] = {"read", "decode", "upload", "evict"};
    for (size_t i = 0; i < LT_COUNT(steps); i++) {
        const char *event = format("\"name\":\"%s a \\\"b\\\"\\t%%d\",\"pid\":1,\"tid\":", steps[i]);
        const char *found = strstr(trace, event);
        require(found);
        assert_int_equal(found[strlen(event)] != '0', i < 2 && workers > 0);
    }
    assert_string_equal(trace + strlen(trace) - 5, "}\n]}\n");
}

TEST(trace_is_whole_while_the_store_lives) {
    const char *path = format("%s/trace.json", scratch_folder());
    LtStore *store = node_store(&(LtStoreDesc){.trace_file = path});
    for (int i = 0; i < 3; i++) {
        lt_store_log(store, "moment %d", i);
        const char *trace = read_text(path);
        assert_contains(trace, format("moment %d", i));
        assert_string_equal(strchr(trace, ']'), "]}\n");
    }
    close_node_store(store);
    assert_string_equal(strchr(read_text(path), ']'), "]}\n");
}

TEST(log_that_cannot_be_written_is_a_warning) {
    LtStore *store = node_store(&(LtStoreDesc){.log_file = format("%s/no/such/folder", scratch_folder())});
    assert_contains(reports.last, "folder' cannot be written");
    close_node_store(store);
}

static int use_without_acquiring(const char *name) {
    LtStore *store = lt_store_create(NULL);
    lt_store_add_type(store, &lt_data_type);
    lt_mount_memory(store, "memory", &(LtMemoryFile){"there", "", 0}, 1, NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    lt_data(scope, lt_data_id(store, name));
    puts("went on");
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    return 0;
}

TEST(strict_mode_ends_the_program_at_a_miss_or_a_failure) {
    const char *const cases[][2] = {{"there", "data 'there' (scope 'level'): missed"}, {"absent", "not found"}};
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        Run strict = run("LANTERN_STRICT=1 " EMULATOR "'%s' %s", program, cases[i][0]);
        assert_int_equal(strict.status, 1);
        assert_contains(strict.err, cases[i][1]);
        assert_lacks(strict.out, "went on");
        assert_contains(run("LANTERN_STRICT=0 " EMULATOR "'%s' %s", program, cases[i][0]).out, "went on");
    }
}

TEST(the_log_of_the_run_before_is_kept) {
    const char *folder = scratch_folder(), *path = format("%s/game.log", folder);
    for (int i = 1; i <= 3; i++) {
        LtStore *store = node_store(&(LtStoreDesc){.log_file = path});
        lt_store_log(store, "run %d", i);
        close_node_store(store);
    }
    assert_contains(read_text(path), "run 3");
    assert_lacks(read_text(path), "run 2");
    assert_contains(read_text(format("%s/game.previous.log", folder)), "run 2");
}

TEST(a_log_that_is_a_link_stays_one) {
    skip_on_windows();
    const char *folder = scratch_folder(), *link = format("%s/link", folder);
    must(run("ln -s '%s' '%s'", write_text(folder, "target", "earlier"), link));
    close_node_store(node_store(&(LtStoreDesc){.log_file = link}));
    assert_true(lt_file_is_link(link));
    assert_string_equal(run("ls '%s'", folder).out, "link\ntarget\n");
}

TEST(log_and_trace_name_no_folder_of_the_user) {
    const char *folder = scratch_folder(), *log = format("%s/log", folder), *trace = format("%s/trace", folder);
    write_text(folder, "Ann O'Hara (work)/assets/a.txt", "");
    LtStore *store = node_store(&(LtStoreDesc){.log_file = log, .trace_file = trace});
    lt_mount(store, format("%s/Ann O'Hara (work)/assets", folder), "mods/one");
    lt_mount(store, format("%s/Ann O'Hara (work)/absent", folder), NULL);
    lt_mount(store, "nowhere", NULL);
    close_node_store(store);
    assert_contains(reports.all, "Ann O'Hara");
    assert_contains(read_text(log), "mounted '.../assets' at 'mods/one/'");
    assert_contains(read_text(log), "mount '.../absent': not found");
    assert_contains(read_text(log), "beside the executable (.../)");
    assert_lacks(read_text(log), "Hara");
    assert_lacks(read_text(trace), "Hara");
}

TEST(a_name_cannot_start_a_line_or_reach_the_terminal) {
    const char *path = format("%s/game.log", scratch_folder());
    LtStore *store = node_store(&(LtStoreDesc){.log_file = path});
    LtScope *scope = lt_scope_create(store, NULL, "level");
    assert_int_equal(lt_mount_memory(store, "memory", &(LtMemoryFile){"a\nb", "", 0}, 1, NULL), LT_OK);
    lt_asset_wait(scope, node_id(store, "a\nb"));
    lt_asset_wait(scope, node_id(store, "c\x1B[2J"));
    assert_contains(reports.last, "node 'c\\x1B[2J'");
    close_node_store(store);
    assert_contains(read_text(path), "loaded node 'a\\nb'");
    assert_lacks(read_text(path), "\x1B");
}

static int fill_the_disk(void) {
    LtStore *store = lt_store_create(NULL);
    for (int i = 0; i < 200; i++) {
        lt_store_log(store, "this is line %d of many", i);
        lt_store_update(store);
    }
    lt_store_destroy(store);
    return 0;
}

TEST(a_full_disk_is_reported_once_and_leaves_the_trace_whole) {
    skip_on_windows();
    const char *folder = scratch_folder();
    for (int blocks = 2; blocks <= 5; blocks++) {
        const char *said =
            must(run("cd '%s' && trap '' XFSZ && ulimit -f %d && LANTERN_LOG=log LANTERN_TRACE=trace " EMULATOR
                     "'%s' fill the-disk",
                     folder, blocks, program))
                .err;
        assert_string_equal(said, "lantern: the trace cannot be written, so it ends early: File too large\n"
                                  "lantern: the log cannot be written, so it lacks lines: File too large\n");
        const char *end = strstr(read_text(format("%s/trace", folder)), "}\n]}\n");
        require(end);
        assert_int_equal(strspn(end + 5, " "), strlen(end + 5));
    }
}

TEST(stores_that_are_given_one_file_each_take_their_own) {
    const char *folder = scratch_folder();
    const LtStoreDesc desc = {.log_file = format("%s/game.log", folder), .trace_file = format("%s/trace", folder)};
    LtStore *stores[3];
    for (size_t i = 0; i < LT_COUNT(stores); i++) stores[i] = lt_store_create(&desc);
    for (size_t i = 0; i < LT_COUNT(stores); i++) {
        lt_store_log(stores[i], "I am store %d", (int)i + 1);
        lt_store_destroy(stores[i]);
    }
    assert_contains(read_text(desc.log_file), "I am store 1");
    assert_contains(read_text(format("%s/game.2.log", folder)), "I am store 2");
    assert_contains(read_text(format("%s/game.3.log", folder)), "I am store 3");
    assert_contains(read_text(format("%s/trace.3", folder)), "traceEvents");
    assert_int_equal(lt_file_info(format("%s/game.previous.log", folder)).kind, LT_FILE_MISSING);
}

int main(int argc, char **argv) {
    if (argc > 2) return fill_the_disk();
    if (argc > 1) return use_without_acquiring(argv[1]);
    assert_true(lt_executable_path(program));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(log_is_flushed_as_it_goes_from_the_version_to_the_accounting),
        cmocka_unit_test(trace_has_each_step_on_its_thread_and_quotes_names),
        cmocka_unit_test(trace_is_whole_while_the_store_lives),
        cmocka_unit_test(log_that_cannot_be_written_is_a_warning),
        cmocka_unit_test(strict_mode_ends_the_program_at_a_miss_or_a_failure),
        cmocka_unit_test(the_log_of_the_run_before_is_kept),
        cmocka_unit_test(a_log_that_is_a_link_stays_one),
        cmocka_unit_test(log_and_trace_name_no_folder_of_the_user),
        cmocka_unit_test(a_name_cannot_start_a_line_or_reach_the_terminal),
        cmocka_unit_test(a_full_disk_is_reported_once_and_leaves_the_trace_whole),
        cmocka_unit_test(stores_that_are_given_one_file_each_take_their_own),
    };
    return run_with_and_without_workers(tests);
}
