#include "formats/po.h"

#include "base/hash.h"
#include "base/locale.h"
#include "base/text.h"
#include "base/unicode.h"
#include "formats/conversions.h"
#include "formats/po_lexer.h"
#include "formats/sniff.h"

#include <stdio.h>

/* An entry that has been read, for finding a second one like it. */
typedef struct Seen {
    LtTableEntry link;
    size_t entry;
} Seen;

typedef struct Parser {
    LtPoLexer lexer;
    LtPo *po;
    LtBuffer string;
    LtTable seen;
    LtArena seen_arena;
    bool has_header, has_broken_plural;
    bool is_out_of_memory;
} Parser;

static bool had_memory(Parser *parser, bool had) {
    if (!had) parser->is_out_of_memory = true;
    return had;
}

static void add_fault(Parser *parser, int line, const char *format, ...) LT_PRINTF(3, 4);
static void add_fault(Parser *parser, int line, const char *format, ...) {
    LtPo *po = parser->po;
    if (po->fault_count++ >= LT_PO_MOST_FAULTS) return;
    LtError error;
    va_list arguments;
    va_start(arguments, format);
    lt_fail_list(&error, LT_BAD_DATA, format, arguments);
    va_end(arguments);
    const LtPoFault fault = {line, lt_arena_duplicate_string(&po->arena, error.cause)};
    had_memory(parser, fault.cause && LT_PUSH(po->arena.allocator, &po->faults, fault));
}

/* ---- The syntax of an entry. Each function that fails has added a fault. ----------------------------------------- */

static const char *token_text(const Parser *parser) {
    return lt_buffer_string(&parser->lexer.text);
}

static bool is_at(const Parser *parser, const char *word) {
    return parser->lexer.kind == LT_PO_WORD && lt_text_equal(token_text(parser), word);
}

static bool is_between_entries(const Parser *parser) {
    const LtPoTokenKind kind = parser->lexer.kind;
    return kind == LT_PO_END || kind == LT_PO_COMMENT || is_at(parser, "msgctxt") || is_at(parser, "msgid") ||
           is_at(parser, "domain");
}

static bool fail_to_find(Parser *parser, const char *wanted) {
    const LtPoLexer *lexer = &parser->lexer;
    if (lexer->kind == LT_PO_MISTAKE) {
        add_fault(parser, lexer->line, "%s", token_text(parser));
    } else if (lexer->kind == LT_PO_WORD) {
        add_fault(parser, lexer->line, "expected %s, but found '%.40s'", wanted, token_text(parser));
    } else {
        add_fault(parser, lexer->line, "expected %s", wanted);
    }
    return false;
}

static const char *keep_string(Parser *parser, const LtPoEntry *entry) {
    LtBuffer expanded = {.allocator = parser->string.allocator};
    const char *text = lt_buffer_string(&parser->string);
    if (entry->is_format && strstr(text, "<PRI")) {
        lt_conversions_expand_macros(text, &expanded);
        text = lt_buffer_string(&expanded);
    }
    const char *kept = expanded.failed ? NULL : lt_arena_duplicate_string(&parser->po->arena, text);
    lt_buffer_free(&expanded);
    return had_memory(parser, kept != NULL) ? kept : "";
}

/* A keyword, and the strings that follow it as one. */
static bool read_field(Parser *parser, const char *keyword, const LtPoEntry *entry, const char **value) {
    LtPoLexer *lexer = &parser->lexer;
    if (!is_at(parser, keyword)) return fail_to_find(parser, keyword);
    const int line = lexer->line;
    lt_po_lexer_advance(lexer);
    if (lexer->kind != LT_PO_STRING) return fail_to_find(parser, "a string in quotes");
    lt_buffer_truncate(&parser->string, 0);
    for (; lexer->kind == LT_PO_STRING; lt_po_lexer_advance(lexer)) {
        lt_buffer_append(&parser->string, lexer->text.data, lexer->text.size);
    }
    *value = keep_string(parser, entry);
    /* The header is never shown, and may name its translator in an old encoding. */
    const bool is_header = entry->source && !*entry->source;
    if (is_header || lt_utf8_is_valid(lt_buffer_bytes(&parser->string))) return true;
    add_fault(parser, line, "the text is not UTF-8; save the file as that, or run 'msgconv --to-code=UTF-8' on it");
    return false;
}

static bool read_forms(Parser *parser, LtPoEntry *entry) {
    const char *forms[LT_PLURAL_MOST_FORMS];
    size_t count = 0;
    do {
        char keyword[32] = "msgstr";
        if (entry->source_plural) snprintf(keyword, sizeof keyword, "msgstr[%d]", (int)count);
        if (!read_field(parser, keyword, entry, &forms[count++])) return false;
    } while (entry->source_plural && count < LT_COUNT(forms) && !is_between_entries(parser));
    if (!is_between_entries(parser)) return fail_to_find(parser, "the next entry");

    const char **kept = lt_arena_allocate(&parser->po->arena, count, sizeof *kept);
    if (!had_memory(parser, kept != NULL) || !kept) return false;
    entry->forms = memcpy(kept, forms, count * sizeof *kept);
    entry->form_count = count;
    return true;
}

static bool read_fields(Parser *parser, LtPoEntry *entry) {
    if (is_at(parser, "msgctxt") && !read_field(parser, "msgctxt", entry, &entry->context)) return false;
    entry->line = parser->lexer.line;
    if (!read_field(parser, "msgid", entry, &entry->source)) return false;
    if (is_at(parser, "msgid_plural") && !read_field(parser, "msgid_plural", entry, &entry->source_plural))
        return false;
    return read_forms(parser, entry);
}

static void read_flags(const char *flags, LtPoEntry *entry) {
    for (size_t length = 0; *flags; flags += length) {
        flags += strspn(flags, ", \t");
        length = strcspn(flags, ", \t");
        char flag[16];
        snprintf(flag, sizeof flag, "%.*s", (int)LT_MIN(length, sizeof flag), flags);
        if (lt_text_equal(flag, "fuzzy")) entry->is_fuzzy = true;
        if (lt_text_equal(flag, "c-format")) entry->is_format = true;
        if (lt_text_equal(flag, "no-c-format")) entry->is_no_format = true;
    }
}

static LtPoEntry read_comments(Parser *parser) {
    LtPoEntry entry = {0};
    for (; parser->lexer.kind == LT_PO_COMMENT; lt_po_lexer_advance(&parser->lexer)) {
        const char *comment = token_text(parser);
        if (*comment == ',' || *comment == '=') read_flags(comment + 1, &entry);
        if (*comment == '~') entry = (LtPoEntry){0}; /* the flags so far were an obsolete entry's */
    }
    return entry;
}

/* The rest of a broken entry must not pass for a new one, as its msgid would after a broken msgctxt. */
static void skip_entry(Parser *parser, const LtPoEntry *entry, bool has_context) {
    if (has_context && !entry->line) {
        while (!is_between_entries(parser)) lt_po_lexer_advance(&parser->lexer);
        if (is_at(parser, "msgid")) lt_po_lexer_advance(&parser->lexer);
    }
    while (!is_between_entries(parser)) lt_po_lexer_advance(&parser->lexer);
}

/* ---- What an entry means ----------------------------------------------------------------------------------------- */

static void read_header(Parser *parser, const LtPoEntry *header) {
    const char *field = strstr(header->forms[0], "nplurals");
    parser->has_header = true;
    /* That is a template's, which the translator has not filled in. */
    if (!field || lt_text_starts_with(field, "nplurals=INTEGER")) return;
    LtError error;
    parser->has_broken_plural = lt_plural_parse(field, &parser->po->plural, &error) != LT_OK;
    if (parser->has_broken_plural) add_fault(parser, header->line, "%s", error.cause);
}

/* The game gives the same arguments for each count, and a form need not use the last ones. */
static bool check_conversions(Parser *parser, const LtPoEntry *entry) {
    const LtConversions one = lt_conversions_of(entry->source);
    const LtConversions many = lt_conversions_of(entry->source_plural ? entry->source_plural : "");
    const LtConversions *source = many.count > one.count ? &many : &one;
    const bool is_format = source->is_valid && (source->seems_meant || entry->is_format);
    /* Other text may have percent signs of its own, as "%1 of %2" has. */
    if (!is_format && (entry->is_no_format || source->seems_meant)) return true;

    for (size_t i = 0; i < entry->form_count; i++) {
        const LtConversions form = lt_conversions_of(entry->forms[i]);
        const bool has_enough = entry->source_plural || form.count == source->count;
        if (is_format ? !lt_conversions_start(source, &form) || !has_enough : form.seems_meant) {
            add_fault(parser, entry->line,
                      "the translation \"%.60s\" has other printf conversions than \"%.60s\", so it is not used%s",
                      entry->forms[i], entry->source,
                      is_format ? "; a percent sign is written %%" : "; if it is only text, flag it no-c-format");
            return false;
        }
        if (is_format && form.has_positions && !lt_printf_has_positions()) {
            add_fault(parser, entry->line, "this system's printf has no numbered arguments, so \"%.60s\" is not used",
                      entry->forms[i]);
            return false;
        }
    }
    return true;
}

uint64_t lt_po_hash(const char *context, const char *source) {
    return lt_hash_string(context ? lt_hash_string(1, context) : 0, source);
}

bool lt_po_entry_is(const LtPoEntry *entry, const char *context, const char *source) {
    return lt_text_equal(entry->source, source) &&
           (entry->context && context ? lt_text_equal(entry->context, context) : entry->context == context);
}

static bool check_first(Parser *parser, const LtPoEntry *entry) {
    const uint64_t hash = lt_po_hash(entry->context, entry->source);
    for (LtTableEntry *link = NULL; (link = lt_table_find(&parser->seen, hash, link)) != NULL;) {
        const LtPoEntry *earlier = &parser->po->entries.items[LT_OWNER(link, Seen, link)->entry];
        if (!lt_po_entry_is(earlier, entry->context, entry->source)) continue;
        add_fault(parser, entry->line, "line %d has this msgid already, so this one is not used; run 'msguniq'",
                  earlier->line);
        return false;
    }
    Seen *seen = lt_arena_allocate(&parser->seen_arena, 1, sizeof *seen);
    if (seen) seen->entry = parser->po->entries.count;
    return had_memory(parser, seen && lt_table_insert(&parser->seen, &seen->link, hash));
}

static void add_entry(Parser *parser, LtPoEntry entry) {
    if (!entry.context && !*entry.source) {
        if (!parser->has_header) read_header(parser, &entry);
        return;
    }
    if (!check_first(parser, &entry)) return;
    if (lt_po_entry_is_used(&entry)) {
        entry.is_faulty = !check_conversions(parser, &entry) || (entry.source_plural && parser->has_broken_plural);
    }
    had_memory(parser, LT_PUSH(parser->po->arena.allocator, &parser->po->entries, entry));
}

static void read_entry(Parser *parser) {
    LtPoEntry entry = read_comments(parser);
    if (parser->lexer.kind == LT_PO_END) return;
    const char *domain = NULL;
    const bool has_context = is_at(parser, "msgctxt"), is_domain = is_at(parser, "domain");
    if (!(is_domain ? read_field(parser, "domain", &entry, &domain) : read_fields(parser, &entry))) {
        skip_entry(parser, &entry, has_context);
    } else if (entry.source) {
        add_entry(parser, entry);
    }
}

/* Empty, after a fault, if the file is something else. */
static LtBytes text_of(Parser *parser, LtBytes file, LtBuffer *converted) {
    LtBytes text = {0};
    LtError error;
    const LtFormat format = lt_sniff(file);
    if (format == LT_FORMAT_HTML) {
        add_fault(parser, 1, "this is a web page, not a .po file; download the raw file");
    } else if (file.size >= 4 && memcmp(file.data, "\xDE\x12\x04\x95", 4) == 0) {
        add_fault(parser, 1, "this is a compiled .mo file; use the .po file, or make one with 'msgunfmt'");
    } else if (lt_utf8_from_file(file, converted, &text, &error) != LT_OK) {
        if (had_memory(parser, error.status != LT_OUT_OF_MEMORY)) add_fault(parser, 1, "%s", error.cause);
        text = (LtBytes){0};
    }
    return text;
}

LtStatus lt_po_parse(LtBytes file, const LtAllocator *allocator, LtPo *po, LtError *error) {
    *po = (LtPo){.arena.allocator = allocator};
    Parser parser = {.lexer.text.allocator = allocator, .po = po};
    parser.string.allocator = parser.seen.allocator = parser.seen_arena.allocator = allocator;
    LtBuffer converted = {.allocator = allocator};
    parser.lexer.cursor = lt_cursor(text_of(&parser, file, &converted));
    lt_po_lexer_advance(&parser.lexer);
    while (parser.lexer.kind != LT_PO_END && !parser.is_out_of_memory) {
        read_entry(&parser);
        had_memory(&parser, !parser.lexer.text.failed && !parser.string.failed);
    }
    lt_buffer_free(&converted);
    lt_buffer_free(&parser.lexer.text);
    lt_buffer_free(&parser.string);
    lt_table_free(&parser.seen);
    lt_arena_free(&parser.seen_arena);
    return parser.is_out_of_memory ? lt_fail_memory(error) : LT_OK;
}

void lt_po_free(LtPo *po) {
    lt_free(po->arena.allocator, po->entries.items);
    lt_free(po->arena.allocator, po->faults.items);
    lt_arena_free(&po->arena);
    *po = (LtPo){0};
}
