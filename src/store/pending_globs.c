#include "store/pending_globs.h"

#include "store/acquire.h"
#include "store/report.h"
#include "store/slots.h"
#include "store/status.h"
#include "vfs/inventory.h"

#include <string.h>

enum { MOST_THREADS = 8 };

typedef struct Glob {
    LtLink link;
    LtScope *scope; /* NULL once it is cancelled */
    LtVfs *vfs;
    const char *written; /* the pattern as the game gave it */
    LtStoreTypes types;
    size_t acquired;
    bool is_busy; /* a callback that it has set off must leave it alone */

    /* These are the thread's while it runs. */
    LtInventory inventory;
    bool is_listed;
    LtStatus status; /* LT_PENDING until the inventory is whole */
    LtError error;

    LtThread thread;
    LtMutex mutex;
    bool thread_is_done; /* guarded by the mutex */
} Glob;

void lt_report_listing(const LtStore *store, const char *scope, const char *pattern, const LtPaths *paths,
                       const LtError *error) {
    LtReport about = {LT_REPORT_WARNING, LT_BAD_NAME, "pattern", pattern, scope, NULL, NULL};
    if (paths->warning) lt_report_cause(store, about, paths->warning);
    if (error->status == LT_OK) return;
    about.status = error->status;
    if (error->status != LT_NOT_FOUND) about.kind = LT_REPORT_FAILURE;
    lt_report_cause(store, about, error->cause);
}

/* ---- Listing ---- */

static void take_step(Glob *glob) {
    if (glob->is_listed) {
        glob->status = lt_inventory_step(glob->vfs, &glob->types, &glob->inventory, &glob->error);
    } else {
        glob->status = lt_inventory_start(glob->vfs, glob->written, &glob->inventory, &glob->error);
        glob->is_listed = true;
    }
}

static void run_thread(void *argument) {
    Glob *glob = argument;
    while (glob->status == LT_PENDING) take_step(glob);
    lt_mutex_lock(&glob->mutex);
    glob->thread_is_done = true;
    lt_mutex_unlock(&glob->mutex);
}

static bool has_running_thread(Glob *glob) {
    lt_mutex_lock(&glob->mutex);
    const bool is_done = glob->thread_is_done;
    lt_mutex_unlock(&glob->mutex);
    if (is_done) lt_thread_join(&glob->thread);
    return glob->thread.running;
}

/* Without a thread, updates take its steps. */
static void start_thread(const LtStore *store, Glob *glob) {
    size_t running = 0;
    LT_EACH (Glob, other, &store->pending_globs, link) running += has_running_thread(other);
    if (store->queue.worker_count > 0 && running < MOST_THREADS) lt_thread_start(&glob->thread, run_thread, glob);
}

void lt_pending_globs_join(LtStore *store) {
    LT_EACH (Glob, glob, &store->pending_globs, link) lt_thread_join(&glob->thread);
}

/* ---- Acquiring ---- */

static void cancel(Glob *glob) {
    /* The glob takes no share of the scope's progress, which is its assets' to make. */
    if (glob->scope) glob->scope->holds.pending--;
    glob->scope = NULL;
}

/* Takes the glob out of the list, gives its scope the outcome, and frees it. */
static void conclude(LtStore *store, Glob *glob) {
    lt_thread_join(&glob->thread);
    lt_list_remove(&store->pending_globs, &glob->link);
    LtScope *scope = glob->scope;
    cancel(glob);
    if (scope && scope->failure == LT_OK) scope->failure = glob->status;
    if (glob->status == LT_OK) glob->error.status = LT_OK;
    if (glob->status == LT_OK && glob->inventory.files.list.count == 0) {
        lt_fail(&glob->error, LT_NOT_FOUND, "matches no file");
    }
    if (scope) lt_report_listing(store, scope->name, glob->written, &glob->inventory.files, &glob->error);

    lt_inventory_free(&glob->inventory);
    lt_mutex_destroy(&glob->mutex);
    lt_free(store->allocator, glob->types.items);
    lt_free(store->allocator, glob->written);
    lt_free(store->allocator, glob);
}

/* A table that grows as it fills moves all its entries each time, which takes longest when it is fullest. If there is
 * no memory for this, acquiring says so. */
static void make_room(LtStore *store, size_t count) {
    lt_table_reserve(&store->slots_by_hash, count);
    lt_table_reserve(&store->holds, count);
}

static void acquire_next(LtStore *store, Glob *glob) {
    if (glob->acquired == 0) make_room(store, glob->inventory.list.count);
    const LtInventoryItem *item = &glob->inventory.list.items[glob->acquired++];
    if (item->lazy) return;
    LtSlot *slot = lt_slot_for_name(store, item->type, item->name);
    if (!slot || !lt_hold_for_scope(glob->scope, slot)) glob->status = lt_fail_memory(&glob->error);
}

static bool has_work(const Glob *glob) {
    if (!glob->scope || glob->status == LT_PENDING) return glob->scope != NULL;
    return glob->status == LT_OK && glob->acquired < glob->inventory.list.count;
}

/* For a glob without a running thread. 0 is no deadline. False if the time ran out, and otherwise the glob is gone. */
static bool work_until(LtStore *store, Glob *glob, double deadline_ms) {
    glob->is_busy = true;
    while (has_work(glob)) {
        if (glob->status == LT_PENDING) {
            take_step(glob);
        } else {
            acquire_next(store, glob);
        }
        if (deadline_ms != 0 && lt_clock_ms() >= deadline_ms) break;
    }
    glob->is_busy = false;
    if (has_work(glob)) return false;
    conclude(store, glob);
    return true;
}

static Glob *create(LtScope *scope, const char *pattern) {
    LtStore *store = scope->store;
    Glob *glob = lt_allocate_zeroed(store->allocator, 1, sizeof *glob);
    if (!glob) return NULL;
    glob->written = lt_duplicate_string(store->allocator, pattern);
    if (!glob->written || !LT_RESERVE(store->allocator, &glob->types, store->types.count)) {
        lt_free(store->allocator, glob->written);
        lt_free(store->allocator, glob);
        return NULL;
    }
    for (size_t i = 0; i < store->types.count; i++) glob->types.items[glob->types.count++] = store->types.items[i].type;
    glob->scope = scope;
    glob->vfs = &store->vfs;
    glob->status = LT_PENDING;
    lt_mutex_init(&glob->mutex);
    return glob;
}

void lt_pending_globs_add(LtScope *scope, const char *pattern) {
    LtStore *store = scope->store;
    Glob *glob = create(scope, pattern);
    if (!glob) {
        LtError error;
        if (scope->failure == LT_OK) scope->failure = LT_OUT_OF_MEMORY;
        lt_fail_memory(&error);
        lt_report_listing(store, scope->name, pattern, &(LtPaths){0}, &error);
        return;
    }
    const bool is_quick = lt_inventory_is_quick(&store->vfs, pattern);
    lt_holds_add_pending(&scope->holds);
    lt_list_append(&store->pending_globs, &glob->link);
    if (is_quick) {
        work_until(store, glob, 0);
    } else {
        start_thread(store, glob);
    }
}

/* The search starts again after each glob, because a callback may have changed the list. */
static Glob *first_ready(const LtStore *store) {
    LT_EACH (Glob, glob, &store->pending_globs, link) {
        if (!glob->is_busy && !has_running_thread(glob)) return glob;
    }
    return NULL;
}

void lt_pending_globs_update(LtStore *store, double deadline_ms) {
    for (Glob *glob = NULL; (glob = first_ready(store)) != NULL;) {
        if (!work_until(store, glob, deadline_ms) || lt_clock_ms() >= deadline_ms) return;
    }
}

static bool serves(const Glob *glob, const LtScope *scope, bool parents_too) {
    while (parents_too && scope && scope != glob->scope) scope = scope->parent;
    return scope && scope == glob->scope;
}

static Glob *first_of(const LtScope *scope, bool parents_too) {
    LT_EACH (Glob, glob, &scope->store->pending_globs, link) {
        if (!glob->is_busy && serves(glob, scope, parents_too)) return glob;
    }
    return NULL;
}

void lt_pending_globs_finish(const LtScope *scope, bool parents_too) {
    for (Glob *glob = NULL; (glob = first_of(scope, parents_too)) != NULL;) {
        lt_thread_join(&glob->thread);
        work_until(scope->store, glob, 0);
    }
}

bool lt_pending_globs_match(const LtScope *scope, const LtAsset *id) {
    LT_EACH (const Glob, glob, &scope->store->pending_globs, link) {
        char path[LT_NAME_SIZE], pattern[LT_NAME_SIZE];
        LtError error;
        if (!serves(glob, scope, true) || lt_path_normalize(glob->written, pattern, &error) != LT_OK) continue;
        snprintf(path, sizeof path, "%.*s", (int)strcspn(id->name, "?"), id->name);
        if (lt_glob_match(pattern, path)) return true;
    }
    return false;
}

size_t lt_pending_globs_count(const LtScope *scope) {
    size_t count = 0;
    LT_EACH (const Glob, glob, &scope->store->pending_globs, link) count += glob->scope == scope;
    return count;
}

void lt_pending_globs_cancel(LtScope *scope) {
    LT_EACH (Glob, glob, &scope->store->pending_globs, link) {
        if (glob->scope == scope) cancel(glob);
    }
}

void lt_pending_globs_clear(LtStore *store) {
    while (store->pending_globs.first) {
        Glob *glob = LT_OWNER(store->pending_globs.first, Glob, link);
        cancel(glob);
        conclude(store, glob);
    }
}
