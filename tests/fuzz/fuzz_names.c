/* The input is a name, a line break, and a pattern. */
#include "fuzz/fuzz.h"
#include "support/testing.h"

#include "formats/name.h"

static void insist(bool rule) {
    if (!rule) abort();
}

static void check_path(const char *path) {
    char framed[LT_NAME_SIZE + 2];
    snprintf(framed, sizeof framed, "/%s/", path);
    insist(!strstr(framed, "/../") && !strstr(framed, "/./") && !strstr(framed, "//") && !strchr(path, '\\'));
    insist(lt_glob_match(path, path) && lt_glob_match("**", path));
}

void fuzz_one(LtBytes input) {
    char *name = lt_duplicate(NULL, input.data, input.size);
    char *pattern = name + strcspn(name, "\n");
    if (*pattern) *pattern++ = '\0';

    char once[LT_NAME_SIZE];
    char twice[LT_NAME_SIZE];
    LtName parsed;
    LtError error;
    if (lt_name_normalize(name, once, &error) == LT_OK) {
        insist(lt_name_normalize(once, twice, &error) == LT_OK && strcmp(once, twice) == 0);
        insist(lt_name_parse(once, &parsed, &error) == LT_OK);
        check_path(parsed.path);
        if (lt_path_normalize(pattern, once, &error) == LT_OK && lt_glob_match(once, parsed.path)) {
            lt_glob_folder(once, twice);
            insist(lt_path_within(parsed.path, twice) != NULL);
        }
    }
    if (lt_path_part_from_disk(name, once)) insist(!strpbrk(once, "?\\"));
    lt_path_is_junk(name);
    lt_path_beside(name, pattern, once, &error);
    lt_free(NULL, name);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    add(bytes_of("ui/./x/../title.ttf?size=96&chars=32-126\nui/**/*.tt?"));
    add(bytes_of("cafe\xCC\x81\\.DS_Store\ncaf?/*"));
}
