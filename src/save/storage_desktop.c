/* Changes wait in a queue, and one thread takes them to the folder. A save has at most one change that waits and one
 * that runs, so a game that saves faster than the disk can write uses no more memory for that. */
#include "save/storage.h"

#include "base/assert.h"
#include "base/hash.h"
#include "base/pages.h"
#include "base/table.h"
#include "base/text.h"
#include "base/thread.h"
#include "save/folder.h"

#include <string.h>

typedef enum Stage { WAITING, RUNNING, FAILED, REPORTED } Stage;

/* One that succeeds is freed at once. One that fails stays, as the save's status, until the save is changed again. */
typedef struct Change {
    LtTableEntry entry; /* while it `is_latest` */
    LtLink link;        /* in the list for its stage */
    Stage stage;
    bool is_latest;
    LtSaveName name;
    LtBytes content; /* its own; without data for a removal */
    size_t most_bytes;
    LtError error;
} Change;

struct LtSaveStorage {
    LtSaveFolder folder;
    LtThread writer;
    LtMutex mutex; /* guards what follows, and the changes */
    LtCondition changed;
    LtList lists[REPORTED + 1];
    LtTable latest; /* by name */
    bool is_closing;
};

static Change *first_at(const LtSaveStorage *storage, Stage stage) {
    return LT_OWNER(storage->lists[stage].first, Change, link);
}

static void move(LtSaveStorage *storage, Change *change, Stage from, Stage to) {
    LT_ASSERT(change->stage == from);
    lt_list_remove(&storage->lists[from], &change->link);
    lt_list_append(&storage->lists[to], &change->link);
    change->stage = to;
}

static Change *latest_change(const LtSaveStorage *storage, const LtSaveName *name) {
    const uint64_t hash = lt_hash_string(0, name->text);
    for (LtTableEntry *entry = NULL; (entry = lt_table_find(&storage->latest, hash, entry)) != NULL;) {
        Change *change = LT_OWNER(entry, Change, entry);
        if (lt_text_equal(change->name.text, name->text)) return change;
    }
    return NULL;
}

static const Change *pending_change(const LtSaveStorage *storage, const LtSaveName *name) {
    const Change *change = latest_change(storage, name);
    return change && change->stage <= RUNNING ? change : NULL;
}

static void destroy(LtSaveStorage *storage, Change *change) {
    if (change->is_latest) lt_table_remove(&storage->latest, &change->entry);
    lt_list_remove(&storage->lists[change->stage], &change->link);
    lt_free(storage->folder.allocator, change->content.data);
    lt_free(storage->folder.allocator, change);
}

/* ---- The writer. The mutex is locked, except around slow calls. -------------------------------------------------- */

/* False if none is waiting. */
static bool run_next_change(LtSaveStorage *storage) {
    Change *change = first_at(storage, WAITING);
    if (!change) return false;
    LtSaveFolder *folder = &storage->folder;
    const LtBytes content = change->content;
    move(storage, change, WAITING, RUNNING);
    lt_mutex_unlock(&storage->mutex);
    const LtStatus status =
        content.data ? lt_save_folder_write(folder, &change->name, content, change->most_bytes, &change->error)
                     : lt_save_folder_remove(folder, &change->name, change->most_bytes, &change->error);
    lt_mutex_lock(&storage->mutex);
    change->content = (LtBytes){0};
    if (status == LT_OK) {
        destroy(storage, change);
    } else {
        move(storage, change, RUNNING, FAILED);
    }
    lt_condition_broadcast(&storage->changed);
    lt_mutex_unlock(&storage->mutex);
    lt_free(folder->allocator, content.data);
    lt_mutex_lock(&storage->mutex);
    return true;
}

static void run_writer(void *argument) {
    LtSaveStorage *storage = argument;
    lt_mutex_lock(&storage->mutex);
    while (first_at(storage, WAITING) || !storage->is_closing) {
        if (!run_next_change(storage)) lt_condition_wait(&storage->changed, &storage->mutex);
    }
    lt_mutex_unlock(&storage->mutex);
}

/* ---- The main thread --------------------------------------------------------------------------------------------- */

LtStatus lt_save_storage_open(const LtSaveName *folder, const LtAllocator *allocator, LtSaveStorage **storage,
                              LtError *error) {
    LtSaveFolder found;
    LT_TRY(lt_save_folder_init(&found, folder, allocator, error));
    LtSaveStorage *made = lt_allocate(allocator, sizeof *made);
    if (!made) return lt_fail_memory(error);
    *made = (LtSaveStorage){.folder = found, .latest.allocator = allocator};
    lt_mutex_init(&made->mutex);
    lt_condition_init(&made->changed);
    *storage = made;
    return LT_OK;
}

void lt_save_storage_close(LtSaveStorage *storage) {
    if (!storage) return;
    lt_mutex_lock(&storage->mutex);
    storage->is_closing = true;
    lt_condition_broadcast(&storage->changed);
    lt_mutex_unlock(&storage->mutex);
    lt_thread_join(&storage->writer);

    while (first_at(storage, FAILED)) destroy(storage, first_at(storage, FAILED));
    while (first_at(storage, REPORTED)) destroy(storage, first_at(storage, REPORTED));
    lt_table_free(&storage->latest);
    lt_condition_destroy(&storage->changed);
    lt_mutex_destroy(&storage->mutex);
    lt_free(storage->folder.allocator, storage);
}

static bool enqueue(LtSaveStorage *storage, Change *change) {
    Change *earlier = latest_change(storage, &change->name);
    if (!lt_table_insert(&storage->latest, &change->entry, lt_hash_string(0, change->name.text))) return false;
    LtList *queue = &storage->lists[WAITING];
    /* It takes the earlier one's turn, or else a save that is written in each frame might never have one. */
    if (earlier && earlier->stage == WAITING) {
        lt_list_insert(queue, &change->link, &earlier->link, earlier->link.next);
    } else {
        lt_list_append(queue, &change->link);
    }
    if (earlier && (earlier->stage == WAITING || earlier->stage == REPORTED)) {
        destroy(storage, earlier);
    } else if (earlier) {
        lt_table_remove(&storage->latest, &earlier->entry);
        earlier->is_latest = false;
    }
    return true;
}

/* This is nearly all that a write costs the main thread. It has no data if memory ran out. */
static LtBytes copy_of(LtBytes content, const LtAllocator *allocator) {
    unsigned char *data = lt_allocate(allocator, content.size);
    if (data && content.size > 0) {
        lt_pages_will_fill(data, content.size);
        memcpy(data, content.data, content.size);
    }
    return (LtBytes){data, content.size};
}

LtStatus lt_save_storage_change(LtSaveStorage *storage, const LtSaveName *name, const LtBytes *content,
                                size_t most_bytes, LtError *error) {
    const LtAllocator *allocator = storage->folder.allocator;
    const LtBytes copy = content ? copy_of(*content, allocator) : (LtBytes){0};
    Change *change = content && !copy.data ? NULL : lt_allocate(allocator, sizeof *change);
    if (change) *change = (Change){.is_latest = true, .name = *name, .content = copy, .most_bytes = most_bytes};

    const bool has_writer = storage->writer.running || lt_thread_start(&storage->writer, run_writer, storage);
    lt_mutex_lock(&storage->mutex);
    const bool is_queued = change && enqueue(storage, change);
    if (!has_writer) run_next_change(storage);
    lt_condition_broadcast(&storage->changed);
    lt_mutex_unlock(&storage->mutex);
    if (is_queued) return LT_OK;
    lt_free(allocator, copy.data);
    lt_free(allocator, change);
    return lt_fail_memory(error);
}

LtStatus lt_save_storage_status(LtSaveStorage *storage, const LtSaveName *name) {
    lt_mutex_lock(&storage->mutex);
    const Change *change = latest_change(storage, name);
    LtStatus status = LT_OK;
    if (change) status = change->stage <= RUNNING ? LT_PENDING : change->error.status;
    lt_mutex_unlock(&storage->mutex);
    return status == LT_OK ? lt_save_folder_find(&storage->folder, name) : status;
}

void lt_save_storage_wait(LtSaveStorage *storage, const LtSaveName *name) {
    lt_mutex_lock(&storage->mutex);
    while (name ? pending_change(storage, name) != NULL : first_at(storage, WAITING) || first_at(storage, RUNNING)) {
        lt_condition_wait(&storage->changed, &storage->mutex);
    }
    lt_mutex_unlock(&storage->mutex);
}

bool lt_save_storage_take_failure(LtSaveStorage *storage, LtSaveName *name, LtError *error) {
    lt_mutex_lock(&storage->mutex);
    Change *change = first_at(storage, FAILED);
    const bool has_failure = change != NULL;
    if (change) {
        *name = change->name;
        *error = change->error;
        move(storage, change, FAILED, REPORTED);
        if (!change->is_latest) destroy(storage, change);
    }
    lt_mutex_unlock(&storage->mutex);
    return has_failure;
}

LtStatus lt_save_storage_read(LtSaveStorage *storage, const LtSaveName *name, size_t most_bytes, LtBuffer *content,
                              LtError *error) {
    lt_mutex_lock(&storage->mutex);
    const Change *change = pending_change(storage, name);
    const bool is_pending = change != NULL, is_removed = change && !change->content.data;
    if (is_pending && !is_removed) lt_buffer_append(content, change->content.data, change->content.size);
    lt_mutex_unlock(&storage->mutex);

    if (!is_pending) return lt_save_folder_read(&storage->folder, name, most_bytes, content, error);
    if (is_removed) return lt_fail(error, LT_NOT_FOUND, "not found");
    return content->failed ? lt_fail_memory(error) : LT_OK;
}

static LtStatus list_locked(const LtSaveStorage *storage, LtSaveNames *names, LtError *error) {
    LT_TRY(lt_save_folder_list(&storage->folder, names, error));
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        if (!pending_change(storage, &names->items[i])) names->items[kept++] = names->items[i];
    }
    names->count = kept;
    for (int stage = WAITING; stage <= RUNNING; stage++) {
        LT_EACH (const Change, change, &storage->lists[stage], link) {
            if (!change->is_latest || !change->content.data) continue;
            if (!LT_PUSH(storage->folder.allocator, names, change->name)) return lt_fail_memory(error);
        }
    }
    return LT_OK;
}

/* With the mutex held, a change that reaches the folder meanwhile still counts as pending, so it is listed once. */
LtStatus lt_save_storage_list(LtSaveStorage *storage, LtSaveNames *names, LtError *error) {
    lt_mutex_lock(&storage->mutex);
    const LtStatus status = list_locked(storage, names, error);
    lt_mutex_unlock(&storage->mutex);
    return status;
}
