#include "formats/redact.h"

#include "base/text.h"

#include <string.h>

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

static bool is_letter(char c) {
    return lt_ascii_lower(c) >= 'a' && lt_ascii_lower(c) <= 'z';
}

static bool starts_absolute_path(const char *text) {
    const bool is_share = text[0] == '\\' && text[1] == '\\';
    return text[0] == '/' || is_share || (is_letter(text[0]) && text[1] == ':' && is_slash(text[2]));
}

/* The character that ends a path which follows this one, or 0 if no path starts after it. */
static char closer_of(char opener) {
    switch (opener) {
    case '(': return ')';
    case '=': return ' ';
    case ' ':
    case '"':
    case '\'': return opener;
    default: return 0;
    }
}

/* A closer within a name does not count, as in "O'Brien" and "Program Files (x86)/". */
static size_t path_length(const char *path, char closer) {
    size_t length = 0;
    for (; path[length]; length++) {
        const char next = path[length + 1];
        if (path[length] == closer && (closer == ' ' || !(is_letter(next) || is_slash(next)))) break;
    }
    return length;
}

/* The length of `home` if the text starts with it, whichever way their slashes lean, and otherwise 0. */
static size_t home_length(const char *text, const char *home) {
    size_t length = strlen(home);
    while (length > 0 && is_slash(home[length - 1])) length--;
    for (size_t i = 0; i < length; i++) {
        if (lt_ascii_lower(text[i]) != lt_ascii_lower(home[i]) && !(is_slash(text[i]) && is_slash(home[i]))) return 0;
    }
    return is_letter(text[length]) || lt_ascii_is_digit(text[length]) ? 0 : length;
}

static void replace(char *text, size_t length, const char *shorter) {
    const size_t kept = strlen(shorter);
    if (length < kept) return;
    memmove(text + kept, text + length, strlen(text + length) + 1);
    for (size_t i = 0; i < kept; i++) text[i] = shorter[i];
}

void lt_redact_paths(char *line, const char *home) {
    for (char *at = line; *at; at++) {
        const char closer = (char)(at == line ? ' ' : closer_of(at[-1]));
        if (!closer || !starts_absolute_path(at)) continue;
        const size_t own = home_length(at, home);
        size_t last_slash = own + path_length(at + own, closer);
        while (last_slash > own && !is_slash(at[last_slash])) last_slash--;
        if (own > 0 && last_slash == own) {
            replace(at, own, "~");
        } else {
            replace(at, last_slash, "...");
        }
    }
}
