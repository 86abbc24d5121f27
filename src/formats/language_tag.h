/* The names of languages, such as "pt-BR", "zh_Hans" or "sr_RS.UTF-8@latin". Any thread. */
#ifndef LT_FORMATS_LANGUAGE_TAG_H
#define LT_FORMATS_LANGUAGE_TAG_H

#include <lantern/base.h>

/* The folder of the translations, and of each language's own files. */
#define LT_LANGUAGES_FOLDER "languages"

enum { LT_TAG_SIZE = 32, LT_MOST_FALLBACKS = 6 };

/* Spelled as gettext's files are: "pt_BR", "zh_Hans_CN", "sr@latin". "" is the language of the source code. */
typedef struct LtTag {
    char text[LT_TAG_SIZE];
} LtTag;

/* Takes either separator and any case, and drops an encoding. False, with "", if that is no tag. */
bool lt_tag_parse(const char *text, size_t size, LtTag *tag);

/* The tags whose files make up a language, the most general first: pt, pt_BR. */
typedef struct LtFallbacks {
    LtTag tags[LT_MOST_FALLBACKS];
    size_t count;
} LtFallbacks;

LtFallbacks lt_tag_fallbacks(const LtTag *tag);

/* The tag's place among them, or -1. */
int lt_fallbacks_rank(const LtFallbacks *fallbacks, const LtTag *tag);

/* "pt-BR" for "pt_BR". */
LtTag lt_tag_with_hyphens(const LtTag *tag);

/* Whether a folder of this name is laid over the root. It must be spelled as the tag is, or with hyphens. */
bool lt_tag_names_folder(const char *name, size_t length, const LtTag *tag);
#define LT_MISSPELT_FOLDER_CAUSE "this folder is not used, because of how its language is spelled; rename it to '%s'"

/* For languages/TAG.po, in any spelling. */
bool lt_tag_of_translations(const char *path, LtTag *tag);

/* For languages/NAME.pot, which lists the texts that are to be translated. */
bool lt_is_template_of_translations(const char *path);

/* For languages/TAG/REST, gives REST. NULL for any other path. */
const char *lt_tag_of_file(const char *path, LtTag *tag);

#endif
