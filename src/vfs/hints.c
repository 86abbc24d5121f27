#include "vfs/hints.h"

#include "base/text.h"
#include "vfs/folder_names.h"
#include "vfs/mounts.h"

#include <string.h>

/* The search for one part of a path among its folder's children. */
typedef struct PartSearch {
    const char *wanted;
    bool is_file;
    size_t distance;
    char best[LT_NAME_SIZE]; /* a name, or "" */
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

static void consider_name(const char *name, void *context) {
    PartSearch *search = context;
    if (lt_text_equal(search->best, search->wanted)) return;
    const size_t distance = distance_to(search, name);
    /* Ties go by spelling, so that the answer does not depend on the order in which a source lists. */
    const bool is_nearer = distance == search->distance ? strcmp(name, search->best) < 0 : distance < search->distance;
    if (!is_nearer && !lt_text_equal(name, search->wanted)) return;
    search->distance = distance;
    snprintf(search->best, sizeof search->best, "%s", name);
}

static void search_folder(LtVfs *vfs, const char *folder, PartSearch *search) {
    lt_mounts_begin_lookup(vfs);
    LT_EACH (LtMount, mount, &vfs->mounts, link) {
        const char *inside = lt_path_within(folder, mount->at);
        const char *rest = inside ? NULL : lt_path_within(mount->at, folder);
        char first_part[LT_NAME_SIZE];
        if (rest) {
            snprintf(first_part, sizeof first_part, "%.*s", (int)strcspn(rest, "/"), rest);
            consider_name(first_part, search);
        } else if (inside) {
            lt_mutex_lock(&vfs->hints_mutex);
            lt_folder_names_near(mount, inside, search->wanted, consider_name, search);
            lt_mutex_unlock(&vfs->hints_mutex);
        }
    }
    lt_mounts_end_lookup(vfs);
}

static bool suggest_spelling(LtVfs *vfs, const char *path, char suggestion[LT_NAME_SIZE]) {
    char parts[LT_NAME_SIZE];
    snprintf(parts, sizeof parts, "%s", path);
    suggestion[0] = '\0';
    for (char *part = parts; part;) {
        char *next = strchr(part, '/');
        if (next) *next++ = '\0';
        PartSearch search = {.wanted = part, .is_file = !next, .distance = SIZE_MAX};
        char longer[LT_NAME_SIZE];
        search_folder(vfs, suggestion, &search);
        if (!search.best[0] || !lt_path_join(suggestion, search.best, longer)) return false;
        memcpy(suggestion, longer, LT_NAME_SIZE);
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
