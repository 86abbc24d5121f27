/* gettext's .po and .pot files, as their editors save them. Any thread. */
#ifndef LT_FORMATS_PO_H
#define LT_FORMATS_PO_H

#include "base/arena.h"
#include "base/table.h"
#include "formats/plural.h"

/* The strings are UTF-8. */
typedef struct LtPoEntry {
    const char *context;                /* NULL if it has none */
    const char *source, *source_plural; /* the second is NULL unless it has plural forms */
    const char *const *forms;           /* the translations; there is at least one, and they may be empty */
    size_t form_count;
    int line; /* of its msgid */
    bool is_fuzzy;
    bool is_format, is_no_format; /* the flags c-format and no-c-format */
    bool is_faulty;               /* one of the file's faults is about it */
} LtPoEntry;

typedef struct LtPoFault {
    int line;
    const char *cause;
} LtPoFault;

/* Zero is empty. */
typedef struct LtPo {
    LT_ARRAY(LtPoEntry) entries; /* in the file's order, without the header and the obsolete ones */
    LT_ARRAY(LtPoFault) faults;  /* the first LT_PO_MOST_FAULTS */
    size_t fault_count;
    LtPlural plural;
    LtArena arena;
} LtPo;

enum { LT_PO_MOST_FAULTS = 1000 };

/* Takes the file as it was saved, and the result does not point into it. A mistake costs only the entry that it is in,
 * so this fails only if memory ran out. Free the result even then. */
LtStatus lt_po_parse(LtBytes file, const LtAllocator *allocator, LtPo *po, LtError *error);
void lt_po_free(LtPo *po);

/* An entry is known by its context, which may be NULL, and its source. */
uint64_t lt_po_hash(const char *context, const char *source);
bool lt_po_entry_is(const LtPoEntry *entry, const char *context, const char *source);

/* Whether a game is given this entry's forms. gettext leaves out one whose first form is empty. */
static inline bool lt_po_entry_is_used(const LtPoEntry *entry) {
    return !entry->is_fuzzy && !entry->is_faulty && entry->forms[0][0] != '\0';
}

#endif
