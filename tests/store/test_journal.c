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

int main(int argc, char **argv) {
    if (argc > 1) return use_without_acquiring(argv[1]);
    assert_true(lt_executable_path(program));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(log_is_flushed_as_it_goes_from_the_version_to_the_accounting),
        cmocka_unit_test(trace_has_each_step_on_its_thread_and_quotes_names),
        cmocka_unit_test(trace_is_whole_while_the_store_lives),
        cmocka_unit_test(log_that_cannot_be_written_is_a_warning),
        cmocka_unit_test(strict_mode_ends_the_program_at_a_miss_or_a_failure),
    };
    return run_with_and_without_workers(tests);
}
