/* All the translations of one language, as an asset. Its name is languages/TAG. */
#ifndef LT_LANGUAGE_CATALOG_H
#define LT_LANGUAGE_CATALOG_H

#include "formats/po.h"

#include <lantern/type.h>

typedef struct LtTranslation {
    LtTableEntry link;
    const LtPoEntry *entry;
    const LtPlural *plural; /* of its file */
    const char **forms;     /* the entry's, as strings that last as long as the store */
} LtTranslation;

typedef struct LtTranslations LtTranslations;

extern const LtType lt_translations_type;

/* `context` may be NULL. NULL if there is none. */
const LtTranslation *lt_translations_find(const LtTranslations *translations, const char *context, const char *source);

#endif
