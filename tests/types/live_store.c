#include "types/live_store.h"
#include "support/heap.h"

#include <rlgl.h>

Live live;
static int workers;

static void close_live(void) {
    lt_scope_destroy(live.scope);
    lt_store_destroy(live.store);
    live = (Live){0};
}

void open_live(const char *folder, LtStoreDesc desc) {
    close_live();
    if (desc.workers == 0) desc.workers = workers;
    desc.warm_bytes = LT_NO_WARM_CACHE;
    desc.report = record_report;
    desc.report_user = &live.reports;
    live.folder = folder;
    live.store = lt_store_open(folder, &desc);
    live.scope = lt_scope_create(live.store, NULL, "test");
}

static int set_up(void **state) {
    (void)state;
    open_live(scratch_folder(), (LtStoreDesc){0});
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    close_live();
    return 0;
}

int run_live_tests(const struct CMUnitTest *tests, size_t count) {
    struct CMUnitTest *fitted = lt_allocate_zeroed(NULL, count, sizeof *fitted);
    int failures = !fitted || open_window(NULL) != 0;
    for (size_t i = 0; failures == 0 && i < count; i++) {
        fitted[i] = (struct CMUnitTest){tests[i].name, tests[i].test_func, set_up, tear_down, NULL};
    }
    for (int round = 0; round < 2 && failures == 0; round++) {
        workers = round == 0 ? LT_NO_WORKERS : 2;
        failures = _cmocka_run_group_tests(round == 0 ? "no workers" : "two workers", fitted, count, NULL, NULL);
    }
    if (IsWindowReady()) close_window(NULL);
    lt_free(NULL, fitted);
    return failures;
}

void put(const char *path, LtBytes bytes) {
    write_file(live.folder, path, bytes.data, bytes.size);
}

void put_text(const char *path, const char *text) {
    put(path, bytes_of(text));
}

void put_utf16(const char *path, const char *ascii) {
    LtBuffer file = {0};
    lt_buffer_append_le(&file, 0xFEFF, 2);
    for (; *ascii; ascii++) {
        if (*ascii == '\n') lt_buffer_append_le(&file, '\r', 2);
        lt_buffer_append_le(&file, (unsigned char)*ascii, 2);
    }
    put(path, keep_bytes(&file));
}

const char *replaced(const char *text, const char *old, const char *new_text) {
    const char *at = strstr(text, old);
    require(at);
    return format("%.*s%s%s", (int)(at - text), text, new_text, at + strlen(old));
}

void expect_refusal(const LtType *type, const char *name, LtStatus status, const char *part) {
    const LtAsset *id = lt_asset_id(live.store, type->name, name);
    const int failures = live.reports.of_kind[LT_REPORT_FAILURE];
    const LtStatus found = lt_asset_wait(live.scope, id);
    assert_contains(format("%s: %s", name, lt_asset_error(live.scope, id)), part);
    assert_string_equal(lt_status_name(found), lt_status_name(status));
    assert_true(live.reports.of_kind[LT_REPORT_FAILURE] > failures);
}

void expect_accidents_refused(const LtType *type, const char *extension) {
    static const char *const accidents[][2] = {{"", "empty file"}, {LFS_POINTER, "git lfs pull"}, {HTML_PAGE, "HTML"}};
    for (size_t i = 0; i < LT_COUNT(accidents); i++) {
        const char *name = format("accident%zu.%s", i, extension);
        put_text(name, accidents[i][0]);
        expect_refusal(type, name, LT_BAD_DATA, accidents[i][1]);
    }
}

void expect_cuts_refused(const LtType *type, LtBytes file, size_t longest) {
    for (size_t size = longest; size > 0; size = size * 7 / 8) {
        const char *name = format("cut-%zu-of-%zu", size, file.size);
        put(name, (LtBytes){file.data, size});
        expect_refusal(type, name, LT_BAD_DATA, "; ");
    }
}

void fail_each_allocation(const LtType *type, const char *name) {
    const char *folder = live.folder;
    static Heap heap;
    long turn = 1;
    for (bool was_reached = true; was_reached; turn++) {
        heap = (Heap){0};
        open_live(folder, (LtStoreDesc){.workers = LT_NO_WORKERS, .allocator = heap_allocator(&heap)});
        lt_store_add_type(live.store, type);
        const LtAsset *id = lt_asset_id(live.store, type->name, name);
        heap.fail_at = heap.calls + turn;
        const LtStatus status = lt_asset_wait(live.scope, id);
        was_reached = heap.calls >= heap.fail_at;
        heap.fail_at = 0;
        if (!was_reached) assert_int_equal(status, LT_OK);
        if (status != LT_OK) assert_contains(live.reports.all, "memory");
        close_live();
        assert_int_equal(heap.living, 0);
    }
    assert_true(turn > 5);
    open_live(folder, (LtStoreDesc){0});
}

void reload_now(const LtAsset *id) {
    const uint32_t revision = lt_asset_revision(live.scope, id);
    lt_asset_reload(live.scope, id);
    update_until(live.store, lt_asset_revision(live.scope, id) != revision);
}

int count_gl_textures(void) {
    unsigned char (*is_texture)(unsigned) = NULL;
    const void *address = rlGetProcAddress("glIsTexture");
    memcpy(&is_texture, &address, sizeof address);
    const unsigned next = rlLoadTexture(&WHITE, 1, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8, 1);
    rlUnloadTexture(next);
    int count = 0;
    for (unsigned id = 1; id < next + 1000; id++) count += is_texture(id);
    return count;
}
