#include "vfs/listing.h"

#include "base/text.h"
#include "vfs/mounts.h"

#include <stdlib.h>
#include <string.h>

/* Puts a mount's `at` in front of the paths that its source lists. */
typedef struct Prefixer {
    const char *at;
    LtPathVisitor *visit;
    void *context;
} Prefixer;

static LtStatus visit_prefixed(const char *inside, void *context) {
    const Prefixer *prefixer = context;
    char path[LT_NAME_SIZE];
    if (lt_text_equal(inside, LT_CONFIG_FILE) || !lt_path_join(prefixer->at, inside, path)) return LT_OK;
    return prefixer->visit(path, prefixer->context);
}

static LtStatus list_mount(const LtMount *mount, const char *folder, LtListing listing, LtPathVisitor *visit,
                           void *context, LtError *error) {
    const char *inside = lt_path_within(folder, mount->at);
    if (!inside) {
        if (listing == LT_LIST_CHILDREN) return lt_source_offer(mount->at, folder, listing, visit, context);
        if (!lt_path_within(mount->at, folder)) return LT_OK;
        inside = "";
    }
    Prefixer prefixer = {mount->at, visit, context};
    return mount->source->kind->list(mount->source, inside, listing, visit_prefixed, &prefixer, error);
}

static LtStatus list(LtVfs *vfs, const char *folder, LtListing listing, LtPathVisitor *visit, void *context,
                     LtError *error) {
    LtStatus status = LT_OK;
    lt_mounts_begin_lookup(vfs);
    LT_EACH (const LtMount, mount, &vfs->mounts, link) {
        if (status == LT_OK) status = list_mount(mount, folder, listing, visit, context, error);
    }
    lt_mounts_end_lookup(vfs);
    return status;
}

typedef struct Glob {
    const char *pattern;
    LtPaths *paths;
} Glob;

static LtStatus collect_match(const char *path, void *context) {
    const Glob *glob = context;
    if (!lt_glob_match(glob->pattern, path)) return LT_OK;
    LtArena *arena = &glob->paths->arena;
    const char *copy = lt_arena_duplicate_string(arena, path);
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
    char normal[LT_NAME_SIZE];
    char folder[LT_NAME_SIZE];
    LT_TRY(lt_path_normalize(pattern, normal, error));
    lt_glob_folder(normal, folder);

    const LtStatus status = list(vfs, folder, LT_LIST_FILES, collect_match, &(Glob){normal, paths}, error);
    sort_and_merge(paths);
    return status == LT_OUT_OF_MEMORY ? lt_fail_memory(error) : status;
}

void lt_paths_free(LtPaths *paths) {
    lt_free(paths->arena.allocator, paths->list.items);
    lt_arena_free(&paths->arena);
    *paths = (LtPaths){0};
}

/* The search for one part of a path among its folder's children. */
typedef struct PartSearch {
    const char *wanted;
    bool is_file;
    size_t distance;
    char best[LT_NAME_SIZE]; /* a whole path, or "" */
} PartSearch;

static size_t stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? (size_t)(dot - name) : strlen(name);
}

/* Another extension, or none, is farther than another case and nearer than a typo. SIZE_MAX is too far. */
static size_t distance_to(const PartSearch *search, const char *name) {
    LtNearest nearest = {.wanted = search->wanted};
    lt_nearest_offer(&nearest, name);
    const size_t typos = nearest.best ? 2 * nearest.distance : SIZE_MAX, stem = stem_length(name);
    const bool same_stem = stem == stem_length(search->wanted) && memcmp(name, search->wanted, stem) == 0;
    return search->is_file && same_stem ? LT_MIN(typos, (size_t)1) : typos;
}

static LtStatus consider_child(const char *path, void *context) {
    PartSearch *search = context;
    const char *name = lt_path_file_name(path);
    const bool exact = lt_text_equal(name, search->wanted);
    const size_t distance = distance_to(search, name);
    /* Ties go by spelling, so that the answer does not depend on the order in which a source lists. */
    if (exact || distance < search->distance || (distance == search->distance && strcmp(path, search->best) < 0)) {
        search->distance = distance;
        snprintf(search->best, sizeof search->best, "%s", path);
    }
    return exact ? LT_CANCELLED : LT_OK;
}

static bool suggest_spelling(LtVfs *vfs, const char *path, char suggestion[LT_NAME_SIZE]) {
    char parts[LT_NAME_SIZE];
    snprintf(parts, sizeof parts, "%s", path);
    suggestion[0] = '\0';
    for (char *part = parts; part;) {
        char *next = strchr(part, '/');
        if (next) *next++ = '\0';
        PartSearch search = {.wanted = part, .is_file = !next, .distance = SIZE_MAX};
        LtError error;
        list(vfs, suggestion, LT_LIST_CHILDREN, consider_child, &search, &error);
        if (!search.best[0]) return false;
        memcpy(suggestion, search.best, LT_NAME_SIZE);
        part = next;
    }
    return !lt_text_equal(suggestion, path) && lt_vfs_stamp(vfs, suggestion) != 0;
}

/* A path that was written for raylib's loaders still starts with the folder that is now the root. */
static bool suggest_tail(LtVfs *vfs, const char *path, char suggestion[LT_NAME_SIZE]) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(suggestion, LT_NAME_SIZE, "%s", slash + 1);
        if (lt_vfs_stamp(vfs, suggestion) != 0) return true;
    }
    return false;
}

bool lt_vfs_suggest(LtVfs *vfs, const char *path, char suggestion[LT_NAME_SIZE]) {
    return suggest_spelling(vfs, path, suggestion) || suggest_tail(vfs, path, suggestion);
}
