#include "store/reload.h"

#include "store/acquire.h"
#include "store/load_options.h"
#include "store/load_watches.h"
#include "store/release.h"
#include "store/status.h"
#include "vfs/shipping.h"

enum { SLOTS_BETWEEN_CLOCKS = 32 };

/* Those that failed because this asset was missing count as pending again with it, so that a wait covers them too. */
static void retry_dependents(LtStore *store, const LtSlot *slot) {
    LT_EACH (const LtHold, hold, &slot->holds, slot_link) {
        if (hold->load && !hold->load->under_way && !hold->load->slot->current)
            lt_reload_outdate(store, hold->load->slot);
    }
}

static void restart(LtStore *store, LtSlot *slot) {
    if (slot->demand == 0) {
        lt_value_evict(store, slot);
    } else if (slot->outdated && !(slot->current && slot->current->is_adopted)) {
        const bool background = slot->attempt && slot->attempt->job.background;
        if (!slot->current) retry_dependents(store, slot);
        lt_loader_drop(store, slot);
        lt_loader_start(store, slot, background, 0);
    }
}

void lt_reload_start(LtStore *store) {
    while (store->stale.first) {
        LtSlot *slot = LT_OWNER(lt_list_take(&store->stale), LtSlot, stale_link);
        slot->stale = false;
        restart(store, slot);
        if (!slot->attempt) lt_loader_wake_dependents(store, slot);
    }
}

/* What a load under way has read so far is its thread's business. It is checked when the main thread has it back. */
static const LtLoad *settled_load(const LtSlot *slot) {
    const LtLoad *load = slot->attempt ? slot->attempt : slot->current;
    return load && !load->is_adopted && !load->under_way ? load : NULL;
}

void lt_reload_check(LtStore *store, LtSlot *slot) {
    const LtLoad *load = settled_load(slot);
    if (!load) return;
    const bool has_changed_files = lt_load_files_changed(load, true);
    if (lt_load_listings_changed(load) || (!has_changed_files && lt_load_options_changed(load))) {
        lt_reload_outdate(store, slot);
    } else if (has_changed_files) {
        /* A value whose file is simply gone stays, but only for as long as it is held. */
        slot->outdated = true;
        if (slot->warm || lt_load_files_changed(load, false)) lt_reload_request(store, slot);
    }
}

static void check_all(LtStore *store) {
    for (size_t i = 0; i < store->slots.count; i++) lt_reload_check(store, store->slots.items[i]);
}

typedef struct Sweep {
    LtStore *store;
    uint64_t visit;
    size_t entries_left; /* a mount with more is quicker to check from the side of the assets */
    const char *at;      /* of the mount, if a file in its languages' folders is to count for the path beneath */
} Sweep;

static void check_once(const Sweep *sweep, const LtWatch *watch) {
    LtSlot *slot = watch->load->slot;
    if (slot->visit == sweep->visit) return;
    slot->visit = sweep->visit;
    lt_reload_check(sweep->store, slot);
}

static void check_path(const Sweep *sweep, const char *path) {
    const LtWatchIndex *index = &sweep->store->watcher.index;
    for (const LtWatch *watch = NULL; (watch = lt_watch_index_find(index, path, watch)) != NULL;) {
        check_once(sweep, watch);
    }
}

static LtStatus check_readers_of(const LtEntry *entry, void *context) {
    Sweep *sweep = context;
    check_path(sweep, entry->path);
    LtTag tag;
    char path[LT_NAME_SIZE];
    const char *inside = sweep->at ? lt_path_within(entry->path, sweep->at) : NULL;
    const char *beneath = inside ? lt_tag_of_file(inside, &tag) : NULL;
    if (beneath && lt_path_join(sweep->at, beneath, path)) check_path(sweep, path);
    /* Nothing beneath a stray link is listed, yet it hides what has the same path. */
    return sweep->entries_left-- > 0 && entry->kind != LT_ENTRY_STRAY_LINK ? LT_OK : LT_CANCELLED;
}

void lt_reload_after_mount(LtStore *store, const LtMount *mount) {
    /* An archive's entry is looked up many times faster than a file on disk is looked at. */
    Sweep sweep = {store, ++store->visits, store->watcher.index.count * (mount->is_folder ? 1 : 8), mount->at};
    LtError error;
    store->files_epoch++;
    const bool touches_all = mount->is_root || mount->unpatched;
    if (touches_all || lt_mount_walk(mount, check_readers_of, &sweep, &error) != LT_OK) {
        check_all(store);
    } else {
        LT_EACH (LtWatch, watch, &store->watcher.index.across_mounts, mount_link) {
            if (watch->kind == LT_WATCH_LISTING && lt_vfs_givers_changed(&store->vfs, watch->path, &watch->givers))
                lt_reload_outdate(store, watch->load->slot);
        }
    }
    lt_reload_start(store);
}

void lt_reload_after_unmount(LtStore *store, const LtMount *mount) {
    const Sweep sweep = {store, ++store->visits, 0, NULL};
    const LtWatchIndex *index = &store->watcher.index;
    store->files_epoch++;
    if (mount->is_root || mount->unpatched) {
        check_all(store);
    } else {
        LT_EACH (const LtWatch, watch, &index->by_mount_group[lt_mount_group(mount)], mount_link)
            check_once(&sweep, watch);
        LT_EACH (const LtWatch, watch, &index->across_mounts, mount_link) {
            if (lt_givers_may_have(&watch->givers, mount)) check_once(&sweep, watch);
        }
    }
    lt_reload_start(store);
}

/* A listing that is as it was now counts as this language's. */
static void check_listing(LtStore *store, LtWatch *watch) {
    LtPaths paths;
    LtError error;
    if (lt_vfs_list(&store->vfs, watch->path, &paths, &error) == LT_OK && lt_paths_stamp(&paths) == watch->stamp) {
        watch->givers = paths.givers;
    } else {
        lt_reload_outdate(store, watch->load->slot);
    }
    lt_paths_free(&paths);
}

void lt_reload_after_language(LtStore *store, const LtOverlay *before) {
    Sweep sweep = {store, ++store->visits, store->watcher.index.count, NULL};
    LtError error;
    store->files_epoch++;
    LT_EACH (LtWatch, watch, &store->watcher.index.across_mounts, mount_link) {
        if (watch->kind == LT_WATCH_LISTING) check_listing(store, watch);
    }
    if (lt_overlay_walk(&store->vfs, before, check_readers_of, &sweep, &error) != LT_OK ||
        lt_overlay_walk(&store->vfs, &store->vfs.overlay, check_readers_of, &sweep, &error) != LT_OK) {
        check_all(store);
    }
    lt_reload_start(store);
}

void lt_reload_after_config(LtStore *store) {
    store->files_epoch++;
    store->slots_to_recheck = store->slots.count;
}

void lt_reload_retry_too_large(LtStore *store) {
    for (size_t i = 0; i < store->slots.count; i++) {
        if (store->slots.items[i]->status == LT_TOO_LARGE) lt_reload_outdate(store, store->slots.items[i]);
    }
}

void lt_reload_poll(LtStore *store, double deadline_ms) {
    for (const LtLoad *load = NULL; (load = lt_watcher_take_changed(&store->watcher)) != NULL;) {
        lt_reload_outdate(store, load->slot);
        lt_reload_start(store);
        if (lt_clock_ms() >= deadline_ms) break;
    }
    while (store->slots_to_recheck > 0) {
        LtSlot *slot = store->slots.items[--store->slots_to_recheck];
        const LtLoad *load = settled_load(slot);
        if (load && lt_load_options_changed(load)) lt_reload_outdate(store, slot);
        lt_reload_start(store);
        if (store->slots_to_recheck % SLOTS_BETWEEN_CLOCKS == 0 && lt_clock_ms() >= deadline_ms) break;
    }
}
