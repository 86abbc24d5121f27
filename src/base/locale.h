/* What differs between the systems in matters of language. Main thread, unless a function says otherwise. */
#ifndef LT_BASE_LOCALE_H
#define LT_BASE_LOCALE_H

#include <lantern/base.h>

enum { LT_PREFERRED_LANGUAGES_SIZE = 512 };

/* The player's languages as the system spells them, the best first, with colons between: "pt_BR.UTF-8:en". It may be
 * empty. */
void lt_preferred_languages(char list[LT_PREFERRED_LANGUAGES_SIZE]);

/* Whether printf takes numbered arguments, as in %2$s. That is POSIX, and not C. Any thread. */
static inline bool lt_printf_has_positions(void) {
#ifdef _WIN32
    return false;
#else
    return true;
#endif
}

#endif
