/* The audit of files: their names and their content. */
#include "base/hash.h"
#include "base/text.h"
#include "base/unicode.h"
#include "gen/audit_findings.h"

#include <stdlib.h>
#include <string.h>

/* Paths that belong together have one key. */
typedef struct Keyed {
    uint64_t key;
    const char *path;
} Keyed;

typedef LT_ARRAY(Keyed) KeyedPaths;

static int compare_keyed(const void *left, const void *right) {
    const Keyed *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : strcmp(a->path, b->path);
}

/* Sorts the paths by key, and drops those that share theirs with no other. */
static void keep_shared(KeyedPaths *paths) {
    if (paths->count == 0) return;
    qsort(paths->items, paths->count, sizeof *paths->items, compare_keyed);
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++) {
        const Keyed each = paths->items[i];
        const bool like_last = kept > 0 && paths->items[kept - 1].key == each.key;
        if (like_last || (i + 1 < paths->count && paths->items[i + 1].key == each.key)) paths->items[kept++] = each;
    }
    paths->count = kept;
}

static int compare_first_paths(const void *left, const void *right) {
    return strcmp((*(const Keyed *const *)left)->path, (*(const Keyed *const *)right)->path);
}

/* Adds the sets of paths that share a key, in the order of their first paths. */
static bool add_sets(const Audit *audit, KeyedPaths *paths, Findings *findings) {
    keep_shared(paths);
    LT_ARRAY(const Keyed *) sets = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < paths->count; i++) {
        if (i == 0 || paths->items[i].key != paths->items[i - 1].key)
            fine = LT_PUSH(audit->allocator, &sets, &paths->items[i]);
    }
    if (sets.count > 0) qsort(sets.items, sets.count, LT_ITEM_SIZE(&sets), compare_first_paths);
    for (size_t i = 0; i < sets.count; i++) {
        const Keyed *first = sets.items[i];
        for (const Keyed *each = first; fine && each < paths->items + paths->count && each->key == first->key; each++) {
            fine = LT_PUSH(audit->allocator, findings, (Finding){.path = each->path, .continues = each != first});
        }
    }
    lt_free(audit->allocator, sets.items);
    return fine;
}

/* Lists each file, and each folder once, with a slash at its end. */
static bool list_with_folders(Audit *audit, KeyedPaths *paths) {
    const LtPaths *files = &audit->input->inventory->files;
    for (size_t i = 0; i < files->list.count; i++) {
        const char *path = files->list.items[i];
        for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
            const size_t length = (size_t)(slash - path) + 1;
            if (i > 0 && strncmp(files->list.items[i - 1], path, length) == 0) continue;
            const char *folder = lt_arena_duplicate(&audit->arena, path, length);
            if (!folder || !LT_PUSH(audit->allocator, paths, (Keyed){.path = folder})) return false;
        }
        if (!LT_PUSH(audit->allocator, paths, (Keyed){.path = path})) return false;
    }
    return true;
}

/* The last part of a file's or folder's path. */
static LtBytes last_part(const char *path) {
    const size_t end = strlen(path) - lt_text_ends_with(path, "/");
    size_t start = end;
    while (start > 0 && path[start - 1] != '/') start--;
    return (LtBytes){(const unsigned char *)path + start, end - start};
}

static uint64_t hash_caseless(const char *path) {
    uint64_t hash = 0;
    for (size_t left = strlen(path) - lt_text_ends_with(path, "/"), step; left > 0; left -= step, path += step) {
        uint32_t codepoint = (unsigned char)*path;
        step = lt_utf8_decode(path, left, &codepoint);
        step += step == 0;
        hash = lt_hash_mix(hash, lt_unicode_fold(codepoint));
    }
    return hash;
}

bool lt_find_case_clashes(Audit *audit, Findings *findings) {
    KeyedPaths paths = {0};
    bool fine = list_with_folders(audit, &paths);
    for (size_t i = 0; i < paths.count; i++) paths.items[i].key = hash_caseless(paths.items[i].path);
    fine = fine && add_sets(audit, &paths, findings);
    lt_free(audit->allocator, paths.items);
    return fine;
}

static const char *why_windows_forbids(LtBytes part) {
    char name[LT_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)part.size, (const char *)part.data);
    /* In a path, a question mark and a backslash on the disk are written %3F and %5C. */
    if (strstr(name, "%3F") || strstr(name, "%5C")) return lt_why_windows_forbids("?");
    return lt_why_windows_forbids(name);
}

bool lt_find_forbidden_names(Audit *audit, Findings *findings) {
    KeyedPaths paths = {0};
    bool fine = list_with_folders(audit, &paths);
    for (size_t i = 0; fine && i < paths.count; i++) {
        const char *cause = why_windows_forbids(last_part(paths.items[i].path));
        if (cause) fine = LT_PUSH(audit->allocator, findings, (Finding){.path = paths.items[i].path, .cause = cause});
    }
    lt_free(audit->allocator, paths.items);
    return fine;
}

/* Sets the key to a file's size or, `by_content`, to a hash of it. One that cannot be read gets a key of its own. */
static bool key_file(const Audit *audit, Keyed *keyed, bool by_content) {
    LtVfsFile file = {0};
    LtError error;
    LtStatus status = lt_vfs_open(audit->input->vfs, keyed->path, &file, &error);
    if (status == LT_OK) {
        unsigned char piece[1 << 14];
        keyed->key = file.size;
        for (size_t at = 0; by_content && status == LT_OK && at < file.size; at += sizeof piece) {
            const size_t size = LT_MIN(sizeof piece, file.size - at);
            status = lt_vfs_read(&file, at, piece, size, &error);
            if (status == LT_OK) keyed->key = lt_hash_bytes(keyed->key, piece, size);
        }
        lt_vfs_close(&file);
    }
    if (status != LT_OK) keyed->key = lt_hash_string(1, keyed->path);
    return status != LT_OUT_OF_MEMORY;
}

bool lt_find_identical(Audit *audit, Findings *findings) {
    const LtPaths *files = &audit->input->inventory->files;
    KeyedPaths paths = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < files->list.count; i++) {
        Keyed keyed = {.path = files->list.items[i]};
        if (lt_vfs_settings(audit->input->vfs, keyed.path).ignore == LT_ON) continue;
        fine = key_file(audit, &keyed, false) && (keyed.key == 0 || LT_PUSH(audit->allocator, &paths, keyed));
    }
    keep_shared(&paths);
    for (size_t i = 0; fine && i < paths.count; i++) fine = key_file(audit, &paths.items[i], true);
    fine = fine && add_sets(audit, &paths, findings);
    lt_free(audit->allocator, paths.items);
    return fine;
}
