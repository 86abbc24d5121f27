/* What `check` says about a game's languages. */
#ifndef LANTERN_CHECK_LANGUAGES_H
#define LANTERN_CHECK_LANGUAGES_H

#include "dry_store.h"
#include "translations.h"

typedef LT_ARRAY(uint32_t) Codepoints;

/* An asset that draws text. */
typedef struct Alphabet {
    const char *path;
    bool *has; /* for each of the characters that the translations use */
} Alphabet;

/* Zero is empty. */
typedef struct Languages {
    DryStore *dry;
    Translations translations;
    Codepoints characters; /* that the translations use; sorted */
    LT_ARRAY(Alphabet) alphabets;
} Languages;

/* Call it before the assets are loaded. It adds the files' faults to the findings, and takes the store's handler. */
LtStatus lt_languages_start(Languages *languages, DryStore *dry, LtError *error);

/* Once they are loaded: appends the characters of a language's translations that none of its fonts has. False if memory
 * ran out. */
bool lt_languages_find_undrawable(const Languages *languages, const LtFallbacks *language, Codepoints *undrawable);

/* For each language: what is not translated, and which characters cannot be drawn. Neither is a fault. It prints them
 * to stdout or, if `json` is not NULL, adds them to the object that is open there. False if memory ran out. */
bool lt_languages_report(const Languages *languages, LtJson *json);
void lt_languages_free(Languages *languages);

/* For `pack`: adds the faults as warnings, since the game shows the source text in their place. */
LtStatus lt_warn_of_translations(DryStore *dry, LtError *error);

#endif
