/* All the .po and .pot files of a game, as the tool reads them. */
#ifndef LANTERN_TRANSLATIONS_H
#define LANTERN_TRANSLATIONS_H

#include "formats/po.h"
#include "vfs/vfs.h"

/* One mount's file. */
typedef struct TranslationFile {
    const char *path;
    const LtMount *mount;
    LtTag tag; /* "" for a template */
    LtPo po;
} TranslationFile;

/* Zero is empty. */
typedef struct Translations {
    LT_ARRAY(TranslationFile) files; /* by path, and then from the earliest mount */
    LtPaths paths;                   /* of all that lies right in the languages' folder */
} Translations;

/* It passes over a file that cannot be read, which loading it as an asset reports. Free the result even on failure. */
LtStatus lt_translations_read(LtVfs *vfs, Translations *translations, LtError *error);
void lt_translations_free(Translations *translations);

#endif
