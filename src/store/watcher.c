#include "store/watcher.h"

enum { PAUSE_BETWEEN_ROUNDS_MS = 80, LEAST_FILES_IN_A_ROUND = 64 };
#define ROUND_MS 1.25

/* After a look at a listing, the next comes this many times later than that look took. */
#define REST_AFTER_LISTING 50

static void move(LtWatch *watch, LtList *list) {
    if (watch->list) lt_list_remove(watch->list, &watch->link);
    watch->list = list;
    if (list) lt_list_append(list, &watch->link);
}

/* A file has been saved when it differs from what was loaded, is there, is as it was a round ago, and has no writer.
 * That waits out the steps of a save: moved away, truncated, half written. The mutex is released meanwhile. */
static void check_watch(LtWatcher *watcher, LtWatch *watch, LtWriters *writers) {
    char path[LT_NAME_SIZE];
    snprintf(path, sizeof path, "%s", watch->path);
    const uint64_t loaded = watch->stamp;
    const uint64_t before = watch->last_seen;
    const bool is_new = !watch->is_listened_to;
    const LtWatchKind kind = watch->kind;
    const double start_ms = lt_clock_ms();
    watcher->checking = watch;

    lt_mutex_unlock(&watcher->mutex);
    if (is_new) lt_vfs_listen(watcher->vfs, path);
    const uint64_t now = lt_watch_stamp(watcher->vfs, kind, path);
    const bool saved =
        now != loaded && now != 0 && now == before && !lt_vfs_is_being_written(watcher->vfs, path, writers);
    lt_mutex_lock(&watcher->mutex);

    if (!watcher->checking) return;
    watch->last_seen = now;
    watch->is_listened_to = true;
    if (kind == LT_WATCH_LISTING) watch->next_look_ms = start_ms + REST_AFTER_LISTING * (lt_clock_ms() - start_ms);
    if (saved) {
        move(watch, &watcher->changed);
    } else {
        move(watch, now == loaded || now == 0 ? &watcher->quiet : &watcher->suspect);
    }
}

/* Looks at each watch of the list once, or at as many as there is time for. 0 is no deadline. */
static void check_list(LtWatcher *watcher, const LtList *list, double deadline_ms, LtWriters *writers) {
    const size_t count = list->count;
    for (size_t i = 0; i < count && list->first && !watcher->stopping; i++) {
        if (deadline_ms != 0 && i >= LEAST_FILES_IN_A_ROUND && lt_clock_ms() > deadline_ms) return;
        LtWatch *watch = LT_OWNER(list->first, LtWatch, link);
        if (deadline_ms != 0 && watch->next_look_ms > deadline_ms) {
            move(watch, watch->list);
        } else {
            check_watch(watcher, watch, writers);
        }
    }
}

static bool has_news(LtWatcher *watcher) {
    lt_mutex_unlock(&watcher->mutex);
    const bool result = lt_vfs_has_news(watcher->vfs);
    lt_mutex_lock(&watcher->mutex);
    return result;
}

static void watch_files(void *argument) {
    LtWatcher *watcher = argument;
    lt_mutex_lock(&watcher->mutex);
    while (!watcher->stopping) {
        /* One look at the writers serves the round: whoever wrote a file before the last round had it open by then. */
        LtWriters writers = {.allocator = watcher->vfs->allocator};
        check_list(watcher, &watcher->suspect, 0, &writers);
        check_list(watcher, &watcher->quiet, has_news(watcher) ? 0 : lt_clock_ms() + ROUND_MS, &writers);
        lt_writers_free(&writers);
        if (!watcher->stopping) lt_condition_wait_ms(&watcher->wake, &watcher->mutex, PAUSE_BETWEEN_ROUNDS_MS);
    }
    lt_mutex_unlock(&watcher->mutex);
}

static void destroy_locks(LtWatcher *watcher) {
    lt_condition_destroy(&watcher->wake);
    lt_mutex_destroy(&watcher->mutex);
}

void lt_watcher_start(LtWatcher *watcher, LtVfs *vfs) {
    watcher->vfs = vfs;
    lt_mutex_init(&watcher->mutex);
    lt_condition_init(&watcher->wake);
    if (!lt_thread_start(&watcher->thread, watch_files, watcher)) destroy_locks(watcher);
}

void lt_watcher_stop(LtWatcher *watcher) {
    if (!watcher->thread.running) return;
    lt_mutex_lock(&watcher->mutex);
    watcher->stopping = true;
    lt_condition_signal(&watcher->wake);
    lt_mutex_unlock(&watcher->mutex);
    lt_thread_join(&watcher->thread);
    destroy_locks(watcher);
}

static void move_all(LtWatcher *watcher, LtWatch *watches, LtList *list) {
    if (!watcher->thread.running) return;
    lt_mutex_lock(&watcher->mutex);
    for (LtWatch *watch = watches; watch; watch = watch->next) {
        if (watcher->checking == watch) watcher->checking = NULL;
        move(watch, list);
    }
    lt_mutex_unlock(&watcher->mutex);
}

void lt_watcher_add(LtWatcher *watcher, LtWatch *watches) {
    for (LtWatch *watch = watches; watch; watch = watch->next) lt_watch_index_add(&watcher->index, watch);
    move_all(watcher, watches, &watcher->suspect);
}

void lt_watcher_remove(LtWatcher *watcher, LtWatch *watches) {
    for (LtWatch *watch = watches; watch; watch = watch->next) lt_watch_index_remove(&watcher->index, watch);
    move_all(watcher, watches, NULL);
}

LtLoad *lt_watcher_take_changed(LtWatcher *watcher) {
    if (!watcher->thread.running) return NULL;
    lt_mutex_lock(&watcher->mutex);
    LtWatch *watch = LT_OWNER(watcher->changed.first, LtWatch, link);
    if (watch) move(watch, NULL);
    lt_mutex_unlock(&watcher->mutex);
    return watch ? watch->load : NULL;
}
