#include "gen/strings.h"

#include <string.h>

/* Makes a pattern of a string such as "levels/%d.txt" or "title.ttf?size=96". False if it cannot name an asset. */
static bool pattern_of_string(const char *text, char pattern[LT_NAME_SIZE]) {
    char loose[LT_NAME_SIZE];
    size_t used = 0;
    const char *mark = strchr(text, '?');
    const char *end = mark && strchr(mark, '=') ? mark : text + strlen(text);
    bool is_format = false;
    for (const char *c = text; c < end && used + 1 < sizeof loose; c++) {
        const size_t flags = *c == '%' ? strspn(c + 1, "0123456789-.lzh") : 0;
        const bool is_field = *c == '%' && c[1 + flags] && strchr("diusxc", c[1 + flags]);
        if (is_field) c += 1 + flags;
        loose[used++] = (char)(is_field ? '*' : *c);
        is_format = is_format || is_field;
    }
    loose[used] = '\0';
    /* "%d" and "*" are seldom meant for assets, and would match them all. */
    const bool has_words = loose[strspn(loose, "*?/. ")] != '\0';
    const bool is_path =
        !strpbrk(loose, "*?") || (strpbrk(loose, "/.") && has_words) || (!is_format && strstr(loose, "**"));
    LtError error;
    return is_path && lt_path_normalize(loose, pattern, &error) == LT_OK && *pattern;
}

bool lt_ids_match_string(const Ids *ids, const char *text, Numbers *numbers) {
    char pattern[LT_NAME_SIZE];
    if (pattern_of_string(text, pattern) && !lt_ids_match(ids, pattern, numbers)) return false;
    return !strchr(text, '%') || lt_ids_match(ids, text, numbers);
}
