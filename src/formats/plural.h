/* gettext's rule for plural forms, such as "nplurals=2; plural=n != 1;". Any thread. */
#ifndef LT_FORMATS_PLURAL_H
#define LT_FORMATS_PLURAL_H

#include "base/error.h"

enum { LT_PLURAL_MOST_TERMS = 512, LT_PLURAL_MOST_FORMS = 100 };

typedef struct LtPluralTerm {
    unsigned char kind;
    uint16_t operands[3]; /* places among the terms */
    uint64_t number;
} LtPluralTerm;

/* Zero is the rule of English, which gettext takes for a file that states none. */
typedef struct LtPlural {
    size_t form_count;
    size_t term_count; /* the last is the whole expression */
    LtPluralTerm terms[LT_PLURAL_MOST_TERMS];
} LtPlural;

/* `text` is what follows "Plural-Forms:", and ends at a line's end. On failure the rule is zero. */
LtStatus lt_plural_parse(const char *text, LtPlural *rule, LtError *error);

static inline size_t lt_plural_form_count(const LtPlural *rule) {
    return rule->form_count ? rule->form_count : 2;
}

/* The form for this many things. It is always below the count of forms. */
size_t lt_plural_form(const LtPlural *rule, uint64_t count);

#endif
