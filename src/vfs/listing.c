/* Listing across the mounts. */
#include "base/text.h"
#include "vfs/givers.h"
#include "vfs/lookup.h"
#include "vfs/mounts.h"

#include <stdlib.h>
#include <string.h>

typedef struct Listing {
    const char *folder;
    LtListing kind;
    size_t depth; /* the most parts that a path may have */
    LtEntryVisitor *visit;
    void *context;
    const LtMount *mount; /* that is being listed */
    const char *layer;    /* the folder of that mount which stands for its top; "" unless it is a language's */
    LtGivers givers;      /* the visitor adds its bits */
} Listing;

static size_t count_parts(const char *path) {
    size_t parts = 1;
    for (; *path; path++) parts += *path == '/';
    return parts;
}

static bool is_left_out(const LtMount *mount, const char *inside) {
    LtSettings own = {0};
    if (!mount->is_root) lt_config_apply(&mount->config, inside, NULL, &own);
    return own.ignore == LT_ON || lt_text_equal(inside, LT_CONFIG_FILE);
}

/* Puts the mount's `at` in front of a path that its source lists. */
static LtStatus visit_in_mount(const LtEntry *inside, void *context) {
    const Listing *listing = context;
    char path[LT_NAME_SIZE];
    const bool is_folder = inside->kind == LT_ENTRY_FOLDER;
    const char *in_layer = lt_path_within(inside->path, listing->layer);
    const bool is_shown = in_layer && (!*listing->layer || lt_overlay_covers(in_layer));
    if (!is_shown || !lt_path_join(listing->mount->at, in_layer, path)) return is_folder ? LT_PENDING : LT_OK;
    const size_t parts = count_parts(path);
    const bool is_filtered = listing->kind == LT_LIST_FILES && !is_folder;
    if (is_filtered && (parts > listing->depth || is_left_out(listing->mount, inside->path))) return LT_OK;
    LT_TRY(listing->visit(&(LtEntry){path, inside->kind, inside->size, inside->crc}, listing->context));
    return is_folder && parts >= listing->depth ? LT_PENDING : LT_OK;
}

static LtStatus list_layer(Listing *listing, const LtMount *mount, const char *layer, LtError *error) {
    const char *inside = lt_path_within(listing->folder, mount->at);
    char folder[LT_NAME_SIZE];
    if (!inside && !lt_path_within(mount->at, listing->folder)) return LT_OK;
    if (!lt_path_join(layer, inside ? inside : "", folder)) return LT_OK;
    listing->mount = mount;
    listing->layer = layer;
    const LtSource *source = mount->source;
    error->status = LT_OK;
    const LtStatus status = source->kind->list(source, folder, listing->kind, visit_in_mount, listing, error);
    if (error->status != LT_OK) lt_mount_add_name(mount, error);
    return status;
}

static LtStatus list_mount(Listing *listing, const LtMount *mount, LtError *error) {
    return list_layer(listing, mount, "", error);
}

static LtStatus list_overlay(Listing *listing, const LtMount *mount, const LtOverlay *overlay, LtError *error) {
    for (size_t i = 0; i < overlay->count; i++) LT_TRY(list_layer(listing, mount, overlay->folders[i], error));
    return LT_OK;
}

LtStatus lt_overlay_walk(const LtVfs *vfs, const LtOverlay *overlay, LtEntryVisitor *visit, void *context,
                         LtError *error) {
    Listing listing = {"", LT_LIST_ALL, SIZE_MAX, visit, .context = context};
    LT_EACH (const LtMount, mount, &vfs->mounts, link) LT_TRY(list_overlay(&listing, mount, overlay, error));
    return LT_OK;
}

LtStatus lt_mount_walk(const LtMount *mount, LtEntryVisitor *visit, void *context, LtError *error) {
    return list_mount(&(Listing){"", LT_LIST_ALL, SIZE_MAX, visit, .context = context}, mount, error);
}

static LtStatus stop_at_match(const LtEntry *entry, void *context) {
    const char *const *pattern = context;
    return entry->kind != LT_ENTRY_FOLDER && lt_glob_match(*pattern, entry->path) ? LT_CANCELLED : LT_OK;
}

static bool has_match(const LtMount *mount, const LtOverlay *overlay, const char *pattern) {
    char folder[LT_NAME_SIZE];
    LtError error;
    lt_glob_folder(pattern, folder);
    Listing listing = {folder, LT_LIST_FILES, lt_glob_depth(pattern), stop_at_match, .context = (void *)&pattern};
    return list_mount(&listing, mount, &error) != LT_OK || list_overlay(&listing, mount, overlay, &error) != LT_OK;
}

bool lt_mount_has_match(const LtMount *mount, const char *pattern) {
    return has_match(mount, &(LtOverlay){0}, pattern);
}

bool lt_vfs_givers_changed(const LtVfs *vfs, const char *pattern, LtGivers *givers) {
    if (lt_givers_hash(vfs, givers) != givers->hash) return true;
    LT_EACH (const LtMount, mount, &vfs->mounts, link) {
        const bool is_newer = mount->version > givers->newest_version;
        if (is_newer && (mount->unpatched || has_match(mount, &vfs->overlay, pattern))) return true;
    }
    *givers = lt_givers_make(vfs, givers->bits);
    return false;
}

/* The pattern is normalized. */
static LtStatus list_for(LtVfs *vfs, const char *pattern, Listing *listing, LtError *error) {
    char folder[LT_NAME_SIZE];
    lt_glob_folder(pattern, folder);
    *listing = (Listing){folder, LT_LIST_FILES, lt_glob_depth(pattern), listing->visit, .context = listing->context};
    LtStatus status = LT_OK;
    lt_mounts_begin_lookup(vfs);
    LT_EACH (const LtMount, mount, &vfs->mounts, link) {
        if (status == LT_OK) status = list_mount(listing, mount, error);
        if (status == LT_OK) status = list_overlay(listing, mount, &vfs->overlay, error);
    }
    listing->givers = lt_givers_make(vfs, listing->givers.bits);
    lt_mounts_end_lookup(vfs);
    listing->folder = NULL;
    return status;
}

LtStatus lt_vfs_walk(LtVfs *vfs, const char *pattern, LtEntryVisitor *visit, void *context, LtError *error) {
    char normal[LT_NAME_SIZE];
    LT_TRY(lt_path_normalize(pattern, normal, error));
    return list_for(vfs, normal, &(Listing){.visit = visit, .context = context}, error);
}

typedef struct Glob {
    Listing listing;
    char pattern[LT_NAME_SIZE];
    const LtMount *also_in; /* if it is not NULL, a file counts only if this mount has it too */
    LtPaths *paths;
} Glob;

static LtStatus note_stray_link(const Glob *glob, const char *path) {
    LtError warning;
    lt_fail(&warning, LT_BAD_NAME, "'%s' is left out: this link " LT_STRAY_LINK_CAUSE, path);
    lt_mount_add_name(glob->listing.mount, &warning);
    glob->paths->warning = lt_arena_duplicate_string(&glob->paths->arena, warning.cause);
    return glob->paths->warning ? LT_OK : LT_OUT_OF_MEMORY;
}

static LtStatus collect_match(const LtEntry *entry, void *context) {
    Glob *glob = context;
    if (entry->kind == LT_ENTRY_STRAY_LINK && !glob->paths->warning) return note_stray_link(glob, entry->path);
    if (entry->kind != LT_ENTRY_FILE || !lt_glob_match(glob->pattern, entry->path)) return LT_OK;
    if (glob->also_in && !lt_mount_has(glob->also_in, entry->path)) return LT_OK;
    glob->listing.givers.bits |= lt_giver_bit(glob->listing.mount);
    LtArena *arena = &glob->paths->arena;
    const char *copy = lt_arena_duplicate_string(arena, entry->path);
    return copy && LT_PUSH(arena->allocator, &glob->paths->list, copy) ? LT_OK : LT_OUT_OF_MEMORY;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort_and_merge(LtPaths *paths) {
    const char **items = paths->list.items;
    if (paths->list.count == 0) return;
    qsort(items, paths->list.count, sizeof *items, compare_paths);
    size_t kept = 1;
    for (size_t i = 1; i < paths->list.count; i++) {
        if (!lt_text_equal(items[i], items[kept - 1])) items[kept++] = items[i];
    }
    paths->list.count = kept;
}

LtStatus lt_vfs_glob(LtVfs *vfs, const char *pattern, LtPaths *paths, LtError *error) {
    *paths = (LtPaths){.arena = {.allocator = vfs->allocator}};
    Glob glob = {.listing = {.visit = collect_match, .context = &glob}, .paths = paths};
    LT_TRY(lt_path_normalize(pattern, glob.pattern, error));
    const LtStatus status = list_for(vfs, glob.pattern, &glob.listing, error);
    paths->givers = glob.listing.givers;
    sort_and_merge(paths);
    return status == LT_OUT_OF_MEMORY ? lt_fail_memory(error) : status;
}

LtStatus lt_mounts_overlap(LtVfs *vfs, const LtMount *one, const LtMount *other, LtPaths *paths, LtError *error) {
    /* The game is as a rule far larger than a mod, so the mod is the one to list. */
    const LtMount *listed = one->is_root ? other : one;
    *paths = (LtPaths){.arena = {.allocator = vfs->allocator}};
    Glob glob = {
        {"", LT_LIST_FILES, SIZE_MAX, collect_match, .context = &glob}, "**", listed == one ? other : one, paths};
    const LtStatus status = list_mount(&glob.listing, listed, error);
    sort_and_merge(paths);
    return status == LT_OUT_OF_MEMORY ? lt_fail_memory(error) : status;
}

uint64_t lt_paths_stamp(const LtPaths *paths) {
    uint64_t stamp = 0;
    for (size_t i = 0; i < paths->list.count; i++) stamp = lt_hash_string(stamp, paths->list.items[i]);
    return stamp | 1;
}

void lt_paths_free(LtPaths *paths) {
    lt_free(paths->arena.allocator, paths->list.items);
    lt_arena_free(&paths->arena);
    *paths = (LtPaths){0};
}
