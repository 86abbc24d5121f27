/* The conversions in a printf format, such as %s and %5.1f: what a translation must keep. Any thread. */
#ifndef LT_FORMATS_CONVERSIONS_H
#define LT_FORMATS_CONVERSIONS_H

#include "base/buffer.h"

enum { LT_MOST_CONVERSIONS = 64 };

/* The type of one argument. Conversions that read the same type, such as %d and %i, have the same letter. */
typedef struct LtArgumentType {
    char length[3]; /* "", "l", "ll", ... */
    char letter;
} LtArgumentType;

typedef struct LtConversions {
    LtArgumentType arguments[LT_MOST_CONVERSIONS];
    size_t count;
    bool is_valid;      /* printf can be given it */
    bool seems_meant;   /* it has a conversion that is unlike the "% d" in "50% done" */
    bool has_positions; /* as in %2$s */
} LtConversions;

LtConversions lt_conversions_of(const char *format);

/* Whether `start` reads the first arguments of `whole`, and no others. */
bool lt_conversions_start(const LtConversions *whole, const LtConversions *start);

/* Appends a format, with what xgettext writes as %<PRId64> spelled as this system's <inttypes.h> spells it. */
void lt_conversions_expand_macros(const char *format, LtBuffer *out);

#endif
