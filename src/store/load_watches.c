#include "store/load_watches.h"

#include "base/hash.h"
#include "base/text.h"
#include "store/load.h"
#include "vfs/shipping.h"

/* Up to this many are searched one by one, which needs no memory. */
enum { FEW_WATCHES = 16 };

static bool is_watch_on(const LtWatch *watch, LtWatchKind kind, const char *path) {
    return watch->kind == kind && lt_text_equal(watch->path, path);
}

static LtWatch *find(const LtLoad *load, LtWatchKind kind, const char *path) {
    LtWatch *watch = load->watches;
    for (size_t i = 0; watch && i < FEW_WATCHES; i++, watch = watch->next) {
        if (is_watch_on(watch, kind, path)) return watch;
    }
    const uint64_t hash = watch ? lt_hash_string(0, path) : 0;
    for (LtTableEntry *entry = NULL; watch && (entry = lt_table_find(&load->watches_by_path, hash, entry)) != NULL;) {
        if (is_watch_on(LT_OWNER(entry, LtWatch, entry), kind, path)) return LT_OWNER(entry, LtWatch, entry);
    }
    return NULL;
}

/* Puts the oldest of the newest few in the table, since one more is about to come. */
static bool make_room(LtLoad *load) {
    if (load->watch_count < FEW_WATCHES) return true;
    LtWatch *watch = load->watches;
    for (size_t i = 1; i < FEW_WATCHES; i++) watch = watch->next;
    return lt_table_insert(&load->watches_by_path, &watch->entry, lt_hash_string(0, watch->path));
}

LtWatch *lt_load_watch(LtLoad *load, LtWatchKind kind, const char *path, bool *is_new) {
    char normal[LT_NAME_SIZE];
    LtError error;
    *is_new = false;
    if (path && lt_path_normalize(path, normal, &error) != LT_OK) {
        lt_load_fail_on(load, path, &error);
        return NULL;
    }
    LtWatch *watch = find(load, kind, path ? normal : load->path);
    if (watch) return watch;

    watch = lt_arena_allocate(&load->arena, 1, sizeof *watch);
    const char *lasting = path ? lt_arena_duplicate_string(&load->arena, normal) : load->path;
    if (!watch || !lasting || !make_room(load)) {
        lt_load_fail_memory(load);
        return NULL;
    }
    *watch = (LtWatch){.next = load->watches, .load = load, .kind = kind, .path = lasting};
    load->watches = watch;
    load->watch_count++;
    *is_new = true;
    return watch;
}

bool lt_load_exists(LtLoad *load, const char *path) {
    bool is_new = false;
    LtWatch *watch = lt_load_watch(load, LT_WATCH_FILE, path, &is_new);
    if (is_new) watch->stamp = lt_vfs_stamp(&load->store->vfs, watch->path);
    return watch && watch->stamp != 0;
}

static LtStatus keep_paths(LtLoad *load, const LtPaths *found, const char *const **paths, size_t *count) {
    const char **copies = lt_arena_allocate(&load->scratch, found->list.count + 1, sizeof *copies);
    if (!copies) return lt_load_fail_memory(load);
    for (size_t i = 0; i < found->list.count; i++) {
        copies[i] = lt_arena_duplicate_string(&load->scratch, found->list.items[i]);
        if (!copies[i]) return lt_load_fail_memory(load);
    }
    if (found->warning) lt_load_warn(load, "%s", found->warning);
    *paths = copies;
    *count = found->list.count;
    return LT_OK;
}

LtStatus lt_load_list(LtLoad *load, const char *pattern, const char *const **paths, size_t *count) {
    *paths = NULL;
    *count = 0;
    if (!pattern) return lt_load_fail(load, LT_MISUSE, "%s: the pattern is NULL", __func__);
    bool is_new = false;
    LtWatch *watch = lt_load_watch(load, LT_WATCH_LISTING, pattern, &is_new);
    if (!watch) return lt_load_watch_failure(load);

    LtPaths found;
    LtError error;
    const LtStatus listed = lt_vfs_list(&load->store->vfs, watch->path, &found, &error);
    const uint64_t stamp = listed == LT_OK ? lt_paths_stamp(&found) : 0;
    if (is_new) watch->stamp = stamp;
    if (is_new) watch->givers = found.givers;
    load->read_hash = lt_hash_mix(load->read_hash, stamp);
    const LtStatus status =
        listed == LT_OK ? keep_paths(load, &found, paths, count) : lt_load_fail_on(load, pattern, &error);
    lt_paths_free(&found);
    return status;
}

bool lt_load_files_changed(const LtLoad *load, bool gone_counts) {
    for (const LtWatch *watch = load->watches; watch; watch = watch->next) {
        if (watch->kind == LT_WATCH_LISTING) continue;
        const uint64_t now = lt_watch_stamp(&load->store->vfs, watch->kind, watch->path);
        if (now != watch->stamp && (now != 0 || gone_counts)) return true;
    }
    return false;
}

bool lt_load_listings_changed(const LtLoad *load) {
    for (LtWatch *watch = load->watches; watch; watch = watch->next) {
        if (watch->kind == LT_WATCH_LISTING && lt_vfs_givers_changed(&load->store->vfs, watch->path, &watch->givers))
            return true;
    }
    return false;
}
