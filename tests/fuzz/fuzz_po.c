#include "formats/conversions.h"
#include "formats/language_tag.h"
#include "formats/po.h"
#include "fuzz.h"

#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

static void check_entry(const LtPoEntry *entry) {
    const LtConversions source = lt_conversions_of(entry->source);
    const bool is_format = !entry->source_plural && source.is_valid && source.seems_meant;
    for (size_t i = 0; lt_po_entry_is_used(entry) && i < entry->form_count; i++) {
        const LtConversions form = lt_conversions_of(entry->forms[i]);
        if (is_format && !lt_conversions_start(&source, &form)) abort();
        if (*entry->source &&
            !lt_utf8_is_valid((LtBytes){(const unsigned char *)entry->forms[i], strlen(entry->forms[i])}))
            abort();
    }
}

void fuzz_one(LtBytes input) {
    LtTag tag, again;
    if (lt_tag_parse((const char *)input.data, input.size, &tag)) {
        if (!lt_tag_parse(tag.text, strlen(tag.text), &again) || strcmp(tag.text, again.text) != 0) abort();
        const LtFallbacks fallbacks = lt_tag_fallbacks(&tag);
        if (lt_fallbacks_rank(&fallbacks, &tag) < 0) abort();
    }

    LtPo po;
    LtError error;
    if (lt_po_parse(input, NULL, &po, &error) != LT_OK) abort();
    for (size_t i = 0; i < po.entries.count; i++) check_entry(&po.entries.items[i]);
    for (size_t i = 0; i < po.faults.count; i++) {
        if (po.faults.items[i].line < 1 || !*po.faults.items[i].cause) abort();
    }
    for (uint64_t count = 0; count < 3; count++) {
        if (lt_plural_form(&po.plural, count) >= lt_plural_form_count(&po.plural)) abort();
    }
    lt_po_free(&po);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    static const char *const seeds[] = {
        "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=3; plural=n==1 ? 0 : !(n%10>=2 && n/3<4 || n*2-1!=5) ? 1 : "
        "2;\\n\"\n"
        "#, c-format\nmsgctxt \"a\"\nmsgid \"%d of %<PRIu64>\"\nmsgid_plural \"%d\"\n\"%*.2f\"\nmsgstr[0] \"%1$d\"\n"
        "msgstr[1] \"\\303\\xA4\\n\"\r\n#, fuzzy\n#~ msgid \"b\"\ndomain \"d\"\nmsgid \"%s\"\nmsgstr \"%-4s%%\"\n",
        "zh-Hant_HK.UTF-8@latin",
    };
    for (size_t i = 0; i < LT_COUNT(seeds); i++) add((LtBytes){(const unsigned char *)seeds[i], strlen(seeds[i])});
}
