/* Translations, and each language's own files. Main thread.
 *
 * The language "pt-BR" reads languages/pt.po and languages/pt_BR.po, which are gettext's files. It also lays the
 * folders languages/pt/ and then languages/pt_BR/ over the top, so that a file there replaces the one of its path.
 * That holds in each mount, and a later mount wins. */
#ifndef LANTERN_LANGUAGE_H
#define LANTERN_LANGUAGE_H

#include "base.h"

/* Changes the language. `tag` is such as "de", "pt-BR" or "zh_Hans". "" is the language of the source code. NULL is the
 * first of the player's own languages that the game has.
 *
 * The translations are ready on return. An asset whose files differ is loaded again, as in a hot reload.
 * If the game has nothing in the language that `tag` names, and that is not English, the result is LT_NOT_FOUND. That
 * is not reported, and the language is set all the same, since a mod may bring it later. A `tag` that is no
 * language's is reported as LT_BAD_NAME, and changes nothing. */
LT_API LtStatus lt_language_set(LtStore *store, const char *tag);

/* The current language, spelled as "pt_BR". It is "" at first. The text lasts until the language changes. */
LT_API const char *lt_language(const LtStore *store);

/* Calls `visit` with the tag of each language that any mount has a .po file or a folder for, in order. A tag lasts
 * until `visit` returns. */
LT_API LtStatus lt_language_list(LtStore *store, void (*visit)(const char *tag, void *user), void *user);

/* As gettext, pgettext and ngettext. A translation lasts as long as the store. Where there is none, the result is
 * `text`, or else `one` for a count of 1 and `many` for any other. A translation has the same printf conversions as
 * its source, so it is as safe a format. */
LT_API const char *lt_translate(LtStore *store, const char *text) LT_FORMAT_ARGUMENT(2);
LT_API const char *lt_translate_in(LtStore *store, const char *context, const char *text) LT_FORMAT_ARGUMENT(3);
LT_API const char *lt_translate_count(LtStore *store, const char *one, const char *many, unsigned long count)
    LT_FORMAT_ARGUMENT(2) LT_FORMAT_ARGUMENT(3);

#endif
