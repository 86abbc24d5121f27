/* A store's own life: creation, the update of each frame, and shutdown. */
#include "base/defaults.h"
#include "base/text.h"
#include "store/accounting.h"
#include "store/client.h"
#include "store/freeing.h"
#include "store/loader.h"
#include "store/model.h"
#include "store/mount.h"
#include "store/pending_globs.h"
#include "store/prefetch.h"
#include "store/pump.h"
#include "store/release.h"
#include "store/reload.h"
#include "store/report.h"
#include "store/reserve.h"
#include "store/slots.h"
#include "store/types.h"

#include <stdlib.h>

enum { MOST_DEFAULT_WORKERS = 8 };

static bool environment_is_strict(void) {
    const char *value = getenv("LANTERN_STRICT");
    return value && *value && !lt_text_equal(value, "0");
}

static LtStoreDesc with_defaults(const LtStoreDesc *given) {
    LtStoreDesc desc = given ? *given : (LtStoreDesc){0};
    /* The main thread has a core of its own, and lends it when it blocks. */
    if (desc.workers == 0) desc.workers = LT_MAX(1, LT_MIN(lt_core_count() - 1, MOST_DEFAULT_WORKERS));
    if (desc.warm_bytes == 0) desc.warm_bytes = 128 * LT_MIB;
    if (!(desc.frame_budget_ms > 0)) desc.frame_budget_ms = 2;
    if (desc.upload_queue_bytes == 0) desc.upload_queue_bytes = 64 * LT_MIB;
    desc.limits = lt_limits_or_defaults(&desc.limits);
    desc.strict = desc.strict || environment_is_strict();
    return desc;
}

static void open_journal_file(LtStore *store, bool (*open)(LtJournal *, const char *), const char *variable,
                              const char *path) {
    char from_environment[LT_SYSTEM_PATH_SIZE];
    if (lt_path_from_environment(variable, from_environment)) path = from_environment;
    if (!path || open(&store->journal, path)) return;
    lt_report(store, (LtReport){.kind = LT_REPORT_WARNING, .status = LT_IO_ERROR}, "'%s' cannot be written", path);
}

static void open_journal(LtStore *store) {
    LtJournal *journal = &store->journal;
    open_journal_file(store, lt_journal_open_log, "LANTERN_LOG", store->desc.log_file);
    open_journal_file(store, lt_journal_open_trace, "LANTERN_TRACE", store->desc.trace_file);

    const int workers = store->queue.worker_count;
    lt_journal_log(journal, "Lantern " LT_VERSION "; workers: %d of %d cores", workers, lt_core_count());
    for (int thread = 1; thread <= workers; thread++) lt_journal_name_thread(journal, thread, "worker");
    if (workers > 0) lt_journal_name_thread(journal, workers + 1, "prefetch");
}

static bool reserve(LtStore *store) {
    const LtCatalog *catalog = store->desc.catalog;
    bool reserved = lt_reserve_allocate(store);
    for (size_t i = 0; reserved && catalog && i < catalog->asset_count; i++) {
        reserved = lt_slot_for_id(store, catalog->assets[i]) != NULL;
    }
    if (reserved && catalog && catalog->prepare) reserved = catalog->prepare(store) == LT_OK;
    lt_reserve_start_counting(store);
    return reserved;
}

static LtStore *refuse_for_memory(const LtStoreDesc *desc) {
    lt_report_without_store(desc, LT_OUT_OF_MEMORY, "lt_store_create: out of memory");
    return NULL;
}

LtStore *lt_store_create_with_rows(const LtStoreDesc *desc, const LtTypeTable *rows) {
    const LtStoreDesc filled = with_defaults(desc);
    LtStore *store = lt_allocate_zeroed(&filled.allocator, 1, sizeof *store);
    if (!store) return refuse_for_memory(&filled);

    store->main_thread = lt_thread_id();
    store->desc = filled;
    store->allocator = &store->desc.allocator;
    store->pool.arena.allocator = store->slots_by_hash.allocator = store->holds.allocator = store->allocator;
    store->prefetch.scope = (LtScope){.store = store, .name = "prefetch"};
    lt_descs_init(&store->descs, &store->desc);
    lt_vfs_init(&store->vfs, store->allocator, desc ? &desc->limits : NULL);
    store->vfs.types = rows;
    lt_journal_init(&store->journal, store->allocator);
    lt_queue_start(&store->queue, filled.workers, filled.upload_queue_bytes, lt_loader_decode);
    store->desc.workers = store->queue.worker_count > 0 ? store->queue.worker_count : LT_NO_WORKERS;
    if (filled.hot_reload) lt_watcher_start(&store->watcher, &store->vfs);
    open_journal(store);

    if (reserve(store)) return store;
    lt_store_destroy(store);
    return refuse_for_memory(&filled);
}

void lt_store_update(LtStore *store) {
    if (!lt_check_store(store, __func__) || !lt_check_not_in_callback(store, __func__)) return;
    const double start_ms = lt_clock_ms();
    const double deadline_ms = start_ms + store->desc.frame_budget_ms;
    store->updating = true;

    lt_report_journal_faults(store);
    lt_services_update(store);
    if (store->desc.hot_reload) {
        lt_mounts_poll_configs(store);
        lt_reload_poll(store, start_ms + store->desc.frame_budget_ms / 2);
    }
    lt_pending_globs_update(store, deadline_ms);
    lt_reload_start(store);
    lt_pump_until(store, deadline_ms);
    lt_prefetch_update(store, deadline_ms);
    lt_reload_start(store);
    lt_services_flush(store);
    /* Freeing has time of its own, or memory would grow for as long as loading goes on. */
    lt_free_until(store, LT_MAX(deadline_ms, lt_clock_ms() + store->desc.frame_budget_ms / 2));

    store->updating = false;
    store->stats.main_thread_ms += lt_clock_ms() - start_ms;
}

LtStats lt_store_stats(const LtStore *store) {
    if (!lt_check_store(store, __func__)) return (LtStats){0};
    LtStats stats = store->stats;
    stats.warm_assets = store->warm.count;
    stats.pending += store->prefetch.requests.count + store->pending_globs.count;
    return stats;
}

const LtStoreDesc *lt_store_desc(const LtStore *store) {
    return lt_check_argument(NULL, store, __func__, "store") ? lt_descs_current(&store->descs) : NULL;
}

void lt_store_report(LtStore *store, LtReportKind kind, const LtAsset *asset, const char *format, ...) {
    if (!lt_check_store(store, __func__)) return;
    LtReport about = {.kind = kind, .status = kind == LT_REPORT_MISUSE ? LT_MISUSE : LT_OK};
    if (asset) {
        about.type = asset->type;
        about.name = asset->name;
        about.scope = lt_report_scope_name(store, lt_slot_find(store, asset));
    }
    va_list arguments;
    va_start(arguments, format);
    lt_report_list(store, about, format, arguments);
    va_end(arguments);
}

static void release_everything(LtStore *store) {
    lt_pending_globs_clear(store);
    lt_holds_release(store, &store->prefetch.scope.holds);
    /* The scopes stay usable, since an `unload` may destroy one that its value owns. */
    LT_EACH (LtScope, scope, &store->scopes, link) lt_holds_release(store, &scope->holds);
    lt_queue_stop(&store->queue);
    for (LtJob *job = NULL; (job = lt_queue_take(&store->queue, LT_LANE_FINISH)) != NULL;) {
        lt_loader_step(store, job, 0);
    }
    lt_services_flush(store);
    lt_free_everything(store);
}

void lt_store_destroy(LtStore *store) {
    if (!store || !lt_check_store(store, __func__) || !lt_check_not_in_callback(store, __func__)) return;
    lt_services_stop(store);
    lt_account_living_scopes(store);
    /* A `discard` or an `unload` may acquire more. */
    do {
        release_everything(store);
    } while (store->stats.pending > 0 || store->stats.resident_assets > 0 || store->pending_globs.count > 0);
    lt_watcher_stop(&store->watcher);
    lt_types_destroy(store);
    lt_services_destroy(store);
    lt_account_totals(store);
    lt_report_journal_faults(store);

    lt_queue_destroy(&store->queue);
    lt_vfs_destroy(&store->vfs);
    lt_descs_destroy(&store->descs);
    lt_journal_destroy(&store->journal);
    lt_table_free(&store->holds);
    lt_table_free(&store->slots_by_hash);
    lt_arena_free(&store->pool.arena);
    const LtAllocator allocator = store->desc.allocator;
    lt_free(&allocator, store->slots.items);
    lt_free(&allocator, store->shortcuts.items);
    lt_free(&allocator, store);
}
