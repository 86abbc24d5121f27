/* The languages that games are written in, and that the scan cannot read. */
#ifndef LANTERN_SCAN_LANGUAGES_H
#define LANTERN_SCAN_LANGUAGES_H

#include <lantern/base.h>

typedef struct Language {
    const char *name;
    const char *extensions; /* separated by spaces */
    bool is_script;         /* a game in C may well have such files, as tools or assets */
} Language;

/* NULL for C and C++, and for a file that is not known to be a game's code. */
const Language *lt_other_language_of(const char *path);

#endif
