#include "gen/nearest_pattern.h"

#include "base/text.h"

#include <string.h>

enum { MOST_LENGTH_CHANGE = 2 };

typedef struct Search {
    LtNearest nearest;
    char *best;
} Search;

static void offer(Search *search, const char *candidate, const char *file) {
    LtNearest trial = search->nearest;
    lt_nearest_offer(&trial, candidate);
    if (trial.best != candidate || !lt_glob_match(candidate, file)) return;
    snprintf(search->best, LT_NAME_SIZE, "%s", candidate);
    search->nearest.best = search->best;
    search->nearest.distance = trial.distance;
}

/* Puts each piece of the file's path that could stand there in the place of one run of the pattern's plain text. */
static void offer_repairs(Search *search, size_t start, size_t length, const char *file) {
    const char *pattern = search->nearest.wanted;
    const char *rest = pattern + start + length;
    const size_t file_length = strlen(file);
    for (size_t size = length > MOST_LENGTH_CHANGE ? length - MOST_LENGTH_CHANGE : 1;
         size <= length + MOST_LENGTH_CHANGE && size <= file_length; size++) {
        const size_t last = start == 0 ? 0 : file_length - size;
        for (size_t at = *rest ? 0 : file_length - size; at <= last; at++) {
            const bool is_anchored = start == 0 || !*rest;
            if (!is_anchored && file[at] != pattern[start]) continue;
            char candidate[LT_NAME_SIZE];
            snprintf(candidate, sizeof candidate, "%.*s%.*s%s", (int)start, pattern, (int)size, file + at, rest);
            offer(search, candidate, file);
        }
    }
}

static bool find_respelling(const char *pattern, const LtPaths *files, char nearest[LT_NAME_SIZE]) {
    Search search = {.nearest.wanted = pattern};
    search.best = nearest;
    for (size_t i = 0; i < files->list.count; i++) {
        for (size_t start = strspn(pattern, "*?"); pattern[start]; start += strspn(pattern + start, "*?")) {
            const size_t length = strcspn(pattern + start, "*?");
            offer_repairs(&search, start, length, files->list.items[i]);
            start += length;
        }
    }
    return search.nearest.best != NULL;
}

/* Tries the pattern with something before or after it. A pattern without wildcards becomes the file's own path. */
static bool find_wider(const char *before, const char *pattern, const char *after, const LtPaths *files,
                       char nearest[LT_NAME_SIZE]) {
    snprintf(nearest, LT_NAME_SIZE, "%s%s%s", before, pattern, after);
    for (size_t i = 0; i < files->list.count; i++) {
        if (!lt_glob_match(nearest, files->list.items[i])) continue;
        if (!*after && !strpbrk(pattern, "*?")) snprintf(nearest, LT_NAME_SIZE, "%s", files->list.items[i]);
        return true;
    }
    return false;
}

bool lt_nearest_pattern(const char *pattern, const LtPaths *files, char nearest[LT_NAME_SIZE]) {
    const char *slash = strchr(pattern, '/');
    return find_wider("", pattern, "/**", files, nearest) || find_wider("**/", pattern, "", files, nearest) ||
           find_respelling(pattern, files, nearest) ||
           (slash && lt_text_starts_with(pattern, "assets/") && find_wider("", slash + 1, "", files, nearest));
}
