#include "formats/name.h"

#include "base/unicode.h"

#include <stdio.h>
#include <string.h>

/* The matcher follows every way through the pattern at once: reached[i] says that what it has read of the pattern can
 * match the first i bytes of the path. So no pattern can make it backtrack. */
typedef struct Matcher {
    const char *path;
    size_t length;
    bool reached[LT_NAME_SIZE];
} Matcher;

/* How many bytes at that place of the path one character of the pattern matches. */
static size_t matched_length(const Matcher *m, size_t at, char wanted) {
    if (wanted != '?') return m->path[at] == wanted;
    uint32_t codepoint = 0;
    return m->path[at] == '/' ? 0 : lt_utf8_decode(m->path + at, m->length - at, &codepoint);
}

static void match_run(Matcher *m, bool crosses_folders) {
    for (size_t i = 0; i < m->length; i++) {
        if (m->reached[i] && (crosses_folders || m->path[i] != '/')) m->reached[i + 1] = true;
    }
}

static void match_folders(Matcher *m) {
    bool started = false;
    for (size_t i = 0; i < m->length; i++) {
        started = started || m->reached[i];
        if (started && m->path[i] == '/') m->reached[i + 1] = true;
    }
}

static bool match_one(Matcher *m, char wanted) {
    bool any = false;
    m->reached[m->length] = false;
    for (size_t i = m->length; i-- > 0;) {
        const size_t length = m->reached[i] ? matched_length(m, i, wanted) : 0;
        if (length > 0) m->reached[i + length] = any = true;
        m->reached[i] = false;
    }
    return any;
}

bool lt_glob_match(const char *pattern, const char *path) {
    const size_t literal = strcspn(pattern, "*?");
    if (strncmp(pattern, path, literal) != 0) return false;

    Matcher m;
    m.path = path + literal;
    m.length = strlen(m.path);
    if (m.length >= LT_NAME_SIZE) return false;
    memset(m.reached, false, m.length + 1);
    m.reached[0] = true;

    for (const char *p = pattern + literal; *p;) {
        const size_t stars = strspn(p, "*");
        if (stars >= 2 && p[stars] == '/' && (p == pattern || p[-1] == '/')) {
            match_folders(&m);
            p += stars + 1;
        } else if (stars > 0) {
            match_run(&m, stars >= 2);
            p += stars;
        } else if (!match_one(&m, *p++)) {
            return false;
        }
    }
    return m.reached[m.length];
}

void lt_glob_folder(const char *pattern, char out[LT_NAME_SIZE]) {
    size_t length = strcspn(pattern, "*?");
    while (length > 0 && pattern[length] != '/') length--;
    snprintf(out, LT_NAME_SIZE, "%.*s", (int)length, pattern);
}

size_t lt_glob_depth(const char *pattern) {
    size_t parts = 1;
    for (const char *c = pattern; *c; c++) parts += *c == '/';
    return strstr(pattern, "**") ? SIZE_MAX : parts;
}
