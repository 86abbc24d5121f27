/* Fetching where there is no browser. tests/web has the downloads. */
#include "support/heap.h"
#include "support/testing.h"

#include <lantern/fetch.h>

static Reports reports;

static LtStore *create_store(LtAllocator allocator) {
    reports = (Reports){0};
    LtStore *store = lt_store_create(&(LtStoreDesc){
        .workers = LT_NO_WORKERS, .allocator = allocator, .report = record_report, .report_user = &reports});
    lt_store_add_type(store, &lt_data_type);
    return store;
}

static const char *write_chapter(void) {
    const char *folder = scratch_folder();
    write_text(folder, "story.txt", "once");
    return folder;
}

TEST(path_is_mounted_by_the_next_update) {
    LtStore *store = create_store((LtAllocator){0});
    const char *chapter = write_chapter();
    const LtFetch *fetch = lt_fetch_start(store, chapter, "two");
    float progress = -1;
    assert_int_equal(lt_fetch_status(fetch, &progress), LT_PENDING);
    assert_true(progress == 0);

    lt_store_update(store);
    assert_int_equal(lt_fetch_status(fetch, &progress), LT_OK);
    assert_true(progress == 1);
    LtScope *scope = lt_scope_create(store, NULL, "test");
    assert_string_equal(lt_load_data(scope, "two/story.txt").text, "once");

    /* A second fetch has nothing to do. */
    assert_int_equal(lt_fetch_status(lt_fetch_start(store, chapter, "two"), NULL), LT_OK);
    lt_store_update(store);
    assert_int_equal(lt_unmount(store, chapter), LT_OK);
    assert_null(lt_mount_of(store, "two/story.txt"));
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    assert_int_equal(reports.count, 0);
}

TEST(failure_is_reported_once) {
    LtStore *store = create_store((LtAllocator){0});
    const LtFetch *missing = lt_fetch_start(store, "absent.pack", NULL);
    const LtFetch *remote = lt_fetch_start(store, "http://localhost/chapter.pack", NULL);
    lt_store_update(store);
    lt_store_update(store);
    assert_int_equal(lt_fetch_status(missing, NULL), LT_NOT_FOUND);
    assert_int_equal(lt_fetch_status(remote, NULL), LT_UNSUPPORTED);
    assert_int_equal(reports.of_kind[LT_REPORT_FAILURE], 2);
    assert_contains(reports.all, "'absent.pack'");
    assert_contains(reports.last, "only a web build can download");
    lt_store_destroy(store);
}

TEST(destroyed_fetch_mounts_nothing) {
    LtStore *store = create_store((LtAllocator){0});
    const char *chapter = write_chapter();
    lt_fetch_destroy(lt_fetch_start(store, chapter, NULL));
    lt_store_update(store);
    assert_int_equal(lt_unmount(store, chapter), LT_NOT_FOUND);
    lt_store_destroy(store);
}

static void destroy_on_report(const LtReport *report, void *fetch) {
    (void)report;
    lt_fetch_destroy(*(LtFetch **)fetch);
    *(LtFetch **)fetch = NULL;
}

TEST(report_callback_may_destroy_the_fetch) {
    LtFetch *fetch = NULL;
    LtStore *store = lt_store_create(&(LtStoreDesc){.report = destroy_on_report, .report_user = &fetch});
    fetch = lt_fetch_start(store, "absent.pack", NULL);
    lt_store_update(store);
    lt_store_update(store);
    assert_null(fetch);
    lt_store_destroy(store);
}

TEST(null_url_is_misuse) {
    LtStore *store = create_store((LtAllocator){0});
    LtFetch *fetch = lt_fetch_start(store, NULL, NULL);
    assert_int_equal(lt_fetch_status(fetch, NULL), LT_MISUSE);
    assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], 1);
    lt_fetch_destroy(fetch);
    lt_store_destroy(store);
}

TEST(each_failed_allocation_is_reported) {
    bool started = false;
    for (int failing = 1; !started; failing++) {
        Heap heap = {0};
        LtStore *store = create_store(heap_allocator(&heap));
        heap.fail_at = heap.calls + failing;
        started = lt_fetch_start(store, "chapter.pack", "two") != NULL;
        assert_int_equal(started, heap.calls < heap.fail_at);
        assert_int_equal(reports.count, started ? 0 : 1);
        heap.fail_at = 0;
        lt_store_destroy(store);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(path_is_mounted_by_the_next_update),
        cmocka_unit_test(failure_is_reported_once),
        cmocka_unit_test(destroyed_fetch_mounts_nothing),
        cmocka_unit_test(report_callback_may_destroy_the_fetch),
        cmocka_unit_test(null_url_is_misuse),
        cmocka_unit_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
