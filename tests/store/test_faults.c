#include "support/faults.h"
#include "support/node.h"

#include "base/file.h"

static const char *make_assets(void) {
    const char *folder = scratch_folder();
    write_text(folder, "lantern.toml", "[[asset]]\nmatch = 'top.node'\ntype = 'node'\nsuffix = '!'\n");
    write_text(folder, "top.node", "need part.node\nwant other/leaf.node\nread wide.txt");
    write_text(folder, "part.node", "steps 1\nuploads 1\nlist other/*\nlayers wide.txt");
    write_text(folder, "other/leaf.node", "list none/*");
    write_file(folder, "wide.txt", "\xFF\xFEh\0i\0", 6);
    return folder;
}

static const LtSceneDef parent_scene = {.name = "parent", .state_size = 100000};
static const LtSceneDef child_scene = {.name = "child", .parent = &parent_scene};

/* Goes through most of what a game does. True if all of it came out right. */
static bool play(LtStore *store) {
    LtScope *scope = lt_scope_create(store, NULL, "level");
    if (!scope) return false;
    const Node *top = lt_load_asset(scope, &node_type, "top.node");
    bool right = top && strcmp(top->text, "hi!") == 0 && strcmp(top->dependencies[1]->text, "") == 0;

    lt_acquire_glob(scope, "**");
    right = lt_scope_wait(scope) == LT_OK && lt_scope_asset_count(scope, NULL) == 4 && right;
    right = strcmp(lt_load_data(scope, "wide.txt").text, "hi") == 0 && right;
    right = lt_mount_memory(store, "mod", &(LtMemoryFile){"part.node", "layers wide.txt\ntext mod", 24}, 1, NULL) ==
                LT_OK &&
            right;
    settle(store);
    settle(store);
    top = lt_load_asset(scope, &node_type, "top.node");
    right = top && top->dependencies[0] && strcmp(top->dependencies[0]->text, "mod") == 0 && right;

    LtSceneStack *stack = lt_scene_stack_create(store, &(LtSceneStackDesc){.first_scene = &child_scene});
    right = stack && lt_scene_stack_update(stack, 0) && right;
    lt_scene_stack_destroy(stack);
    lt_scope_destroy(scope);
    return right;
}

static LtStore *open_store(const char *folder, Heap *heap) {
    reset_nodes();
    LtStore *store = lt_store_create(&(LtStoreDesc){
        .workers = workers, .allocator = heap_allocator(heap), .report = record_report, .report_user = &reports});
    if (!store) return NULL;
    lt_store_add_type(store, &node_type);
    lt_store_add_type(store, &lt_data_type);
    lt_mount(store, folder, NULL);
    return store;
}

TEST(each_allocation_can_fail_with_a_report_and_no_leak) {
    const char *folder = make_assets();
    for (long fail_at = 1;; fail_at++) {
        Heap heap = {.fail_at = fail_at};
        LtStore *store = open_store(folder, &heap);
        bool right = store && play(store);
        lt_store_destroy(store);
        assert_int_equal(heap.living, 0);
        assert_int_equal(node_counts().finished, node_counts().unloaded);
        if (!right) assert_contains(reports.all, "out of memory");
        if (heap.calls >= fail_at) continue;
        assert_true(right && fail_at > 50);
        assert_int_equal(reports.count, 0);
        break;
    }
}

TEST(each_read_can_fail_with_a_report_and_no_leak) {
    const char *folder = make_assets();
    for (long fail_at = 1;; fail_at++) {
        Heap heap = {0};
        LtStore *store = open_store(folder, &heap);
        fail_a_read(store, fail_at);
        bool right = play(store);
        lt_store_destroy(store);
        assert_int_equal(heap.living, 0);
        if (!read_has_failed()) {
            assert_true(right && fail_at > 10);
            break;
        }
        assert_contains(reports.all, "injected fault");
    }
}

static void (*call_store)(const char *path);

static LtStatus decode_while_meddling(LtLoad *load) {
    LtLoadFile *file = NULL;
    LtBytes bytes;
    LT_TRY(lt_load_open(load, NULL, &file));
    char path[LT_SYSTEM_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", root, lt_load_path(load));
    call_store(path);
    LT_TRY(lt_load_file_read_all(file, &bytes));
    memcpy(lt_load_value(load), bytes.data, 4);
    return LT_OK;
}

static void shrink(const char *path) {
    fclose(lt_stream_open(path, "wb"));
}

static void vanish(const char *path) {
    lt_file_remove(path);
}

static void be_replaced(const char *path) {
    char other[LT_SYSTEM_PATH_SIZE];
    snprintf(other, sizeof other, "%s/other", root);
    lt_file_replace(other, path);
}

TEST(file_that_shrinks_vanishes_or_is_replaced_during_a_load_is_whole_or_reported) {
    static const LtType type = {.name = "call_stored", .value_size = 8, .decode = decode_while_meddling};
    void (*const ways[])(const char *) = {shrink, vanish, be_replaced};
    for (size_t i = 0; i < LT_COUNT(ways); i++) {
        LtStore *store = node_store(NULL);
        lt_store_add_type(store, &type);
        write_text(root, "a", "mine");
        write_text(root, "other", "someone else's");
        call_store = ways[i];
        const char *value = lt_load_asset(lt_scope_create(store, NULL, "level"), &type, "a");
        assert_string_equal(value, call_store == shrink ? "" : "mine");
        assert_int_equal(reports.count, call_store == shrink);
        if (call_store == shrink) assert_contains(reports.last, "shrunk");
        close_node_store(store);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_can_fail_with_a_report_and_no_leak),
        cmocka_unit_test(each_read_can_fail_with_a_report_and_no_leak),
        cmocka_unit_test(file_that_shrinks_vanishes_or_is_replaced_during_a_load_is_whole_or_reported),
    };
    return run_with_and_without_workers(tests);
}
