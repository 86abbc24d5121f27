#include "store/watch_index.h"

#include "base/text.h"
#include "vfs/shipping.h"

uint64_t lt_watch_stamp(LtVfs *vfs, LtWatchKind kind, const char *path) {
    if (kind == LT_WATCH_FILE) return lt_vfs_stamp(vfs, path);
    if (kind == LT_WATCH_LAYERS) return lt_vfs_stamp_layers(vfs, path);
    LtPaths paths;
    LtError error;
    const uint64_t stamp = lt_vfs_list(vfs, path, &paths, &error) == LT_OK ? lt_paths_stamp(&paths) : 0;
    lt_paths_free(&paths);
    return stamp;
}

static LtList *mount_list(LtWatchIndex *index, const LtWatch *watch) {
    return watch->kind == LT_WATCH_FILE ? &index->by_mount_group[lt_stamp_group(watch->stamp)] : &index->across_mounts;
}

void lt_watch_index_add(LtWatchIndex *index, LtWatch *watch) {
    if (watch->is_indexed) return;
    watch->is_indexed = true;
    watch->path_hash = lt_hash_string(0, watch->path);
    lt_list_append(&index->by_path[watch->path_hash % LT_COUNT(index->by_path)], &watch->path_link);
    lt_list_append(mount_list(index, watch), &watch->mount_link);
    index->count++;
}

void lt_watch_index_remove(LtWatchIndex *index, LtWatch *watch) {
    if (!watch->is_indexed) return;
    watch->is_indexed = false;
    lt_list_remove(&index->by_path[watch->path_hash % LT_COUNT(index->by_path)], &watch->path_link);
    lt_list_remove(mount_list(index, watch), &watch->mount_link);
    index->count--;
}

const LtWatch *lt_watch_index_find(const LtWatchIndex *index, const char *path, const LtWatch *after) {
    const uint64_t hash = after ? after->path_hash : lt_hash_string(0, path);
    const LtLink *link = after ? after->path_link.next : index->by_path[hash % LT_COUNT(index->by_path)].first;
    for (; link; link = link->next) {
        const LtWatch *watch = LT_OWNER(link, LtWatch, path_link);
        if (watch->path_hash == hash && lt_text_equal(watch->path, path)) return watch;
    }
    return NULL;
}
