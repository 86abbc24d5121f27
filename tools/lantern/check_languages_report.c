/* How far each language is translated. */
#include "base/text.h"
#include "base/unicode.h"
#include "check_languages.h"

enum { MOST_PRINTED_TEXTS = 20, MOST_PRINTED_CHARACTERS = 40 };

typedef LT_ARRAY(const LtPoEntry *) Entries;

/* A text that a language does not translate. */
typedef struct Gap {
    const LtPoEntry *source;
    const TranslationFile *file; /* where it has an entry that is not used; or NULL */
    const LtPoEntry *entry;
} Gap;

typedef struct Coverage {
    LtTag tag;
    size_t text_count;
    LT_ARRAY(Gap) gaps;
    Codepoints undrawable;
} Coverage;

/* The game's texts, by number. */
typedef struct Texts {
    Entries entries;
    Map numbers;
    LtBuffer key;
} Texts;

/* gettext joins them so too. */
static const char *key_of(Texts *texts, const LtPoEntry *entry) {
    lt_buffer_truncate(&texts->key, 0);
    if (entry->context) lt_buffer_printf(&texts->key, "%s\4", entry->context);
    lt_buffer_append_string(&texts->key, entry->source);
    return lt_buffer_string(&texts->key);
}

/* They are those of the templates or, without any, those that any language has. */
static bool gather_texts(const Translations *translations, Texts *texts) {
    bool has_template = false;
    for (size_t i = 0; i < translations->files.count; i++) has_template |= !*translations->files.items[i].tag.text;
    for (size_t i = 0; i < translations->files.count; i++) {
        const TranslationFile *file = &translations->files.items[i];
        for (size_t at = 0; !(has_template && *file->tag.text) && at < file->po.entries.count; at++) {
            const LtPoEntry *entry = &file->po.entries.items[at];
            const MapEntry *known = lt_map_add(&texts->numbers, key_of(texts, entry), texts->entries.count);
            if (!known || (known->count == 1 && !LT_PUSH(NULL, &texts->entries, entry))) return false;
        }
    }
    return !texts->key.failed;
}

static bool is_translated(const TranslationFile *file, const LtPoEntry *entry) {
    bool is_whole = !entry->source_plural || entry->form_count >= lt_plural_form_count(&file->po.plural);
    for (size_t i = 0; i < entry->form_count; i++) is_whole = is_whole && *entry->forms[i];
    return is_whole && lt_po_entry_is_used(entry);
}

static bool find_gaps(const Translations *translations, const LtFallbacks *language, Texts *texts, Coverage *coverage) {
    coverage->text_count = texts->entries.count;
    if (!LT_RESERVE(NULL, &coverage->gaps, coverage->text_count)) return false;
    Gap *gaps = coverage->gaps.items;
    for (size_t i = 0; i < coverage->text_count; i++) gaps[i] = (Gap){.source = texts->entries.items[i]};
    for (size_t i = 0; gaps && i < translations->files.count; i++) {
        const TranslationFile *file = &translations->files.items[i];
        for (size_t at = 0; lt_fallbacks_rank(language, &file->tag) >= 0 && at < file->po.entries.count; at++) {
            const LtPoEntry *entry = &file->po.entries.items[at];
            const MapEntry *known = lt_map_find(&texts->numbers, key_of(texts, entry));
            Gap *gap = known ? &gaps[known->first] : NULL;
            if (gap && gap->source) *gap = is_translated(file, entry) ? (Gap){0} : (Gap){gap->source, file, entry};
        }
    }
    for (size_t i = 0; i < coverage->text_count; i++) {
        if (gaps[i].source) gaps[coverage->gaps.count++] = gaps[i];
    }
    return !texts->key.failed;
}

static const char *reason_for(const Gap *gap) {
    if (!gap->entry) return "absent";
    if (gap->entry->is_fuzzy) return "fuzzy";
    if (gap->entry->is_faulty) return "faulty";
    return *gap->entry->forms[0] ? "lacks a plural form" : "empty";
}

/* With a zero after it. */
static const char *spell(uint32_t codepoint, char text[LT_UTF8_LONGEST + 1]) {
    text[lt_utf8_encode(codepoint, text)] = '\0';
    return text;
}

static void print_coverage(const Coverage *coverage) {
    const size_t gap_count = coverage->gaps.count, undrawable_count = coverage->undrawable.count;
    printf("Language %s: %zu of %zu texts are translated.\n", coverage->tag.text, coverage->text_count - gap_count,
           coverage->text_count);
    for (size_t i = 0; i < LT_MIN(gap_count, (size_t)MOST_PRINTED_TEXTS); i++) {
        const Gap *gap = &coverage->gaps.items[i];
        lt_print_safely(stdout, "  not translated: \"%.200s\"", gap->source->source);
        if (gap->source->context) lt_print_safely(stdout, " in \"%.200s\"", gap->source->context);
        if (gap->entry) lt_print_safely(stdout, " (%s:%d: %s)", gap->file->path, gap->entry->line, reason_for(gap));
        putchar('\n');
    }
    if (gap_count > MOST_PRINTED_TEXTS) printf("  and %zu more, which --json lists\n", gap_count - MOST_PRINTED_TEXTS);
    if (undrawable_count == 0) return;
    printf("  no font has %zu of its characters:", undrawable_count);
    for (size_t i = 0; i < LT_MIN(undrawable_count, (size_t)MOST_PRINTED_CHARACTERS); i++) {
        char text[LT_UTF8_LONGEST + 1];
        const uint32_t codepoint = coverage->undrawable.items[i];
        lt_print_safely(stdout, "%s %s (U+%04X)", i > 0 ? "," : "", spell(codepoint, text), (unsigned)codepoint);
    }
    puts(undrawable_count > MOST_PRINTED_CHARACTERS ? ", and more, which --json lists" : "");
}

static void write_coverage(const Coverage *coverage, LtJson *json) {
    lt_json_begin_object(json, NULL);
    lt_json_string(json, "tag", coverage->tag.text);
    lt_json_integer(json, "texts", (int64_t)coverage->text_count);
    lt_json_begin_array(json, "untranslated");
    for (size_t i = 0; i < coverage->gaps.count; i++) {
        const Gap *gap = &coverage->gaps.items[i];
        lt_json_begin_object(json, NULL);
        lt_json_string(json, "text", gap->source->source);
        if (gap->source->context) lt_json_string(json, "context", gap->source->context);
        lt_json_string(json, "reason", reason_for(gap));
        if (gap->entry) lt_json_string(json, "file", gap->file->path);
        if (gap->entry) lt_json_integer(json, "line", gap->entry->line);
        lt_json_end(json);
    }
    lt_json_end(json);
    lt_json_begin_array(json, "characters_without_font");
    for (size_t i = 0; i < coverage->undrawable.count; i++) {
        char text[LT_UTF8_LONGEST + 1];
        lt_json_string(json, NULL, spell(coverage->undrawable.items[i], text));
    }
    lt_json_end(json);
    lt_json_end(json);
}

static bool report_language(const Languages *languages, LtTag tag, Texts *texts, LtJson *json) {
    const LtFallbacks language = lt_tag_fallbacks(&tag);
    Coverage coverage = {.tag = tag};
    const bool fine = find_gaps(&languages->translations, &language, texts, &coverage) &&
                      lt_languages_find_undrawable(languages, &language, &coverage.undrawable);
    if (fine && json) write_coverage(&coverage, json);
    if (fine && !json) print_coverage(&coverage);
    lt_free(NULL, coverage.gaps.items);
    lt_free(NULL, coverage.undrawable.items);
    return fine;
}

/* A mod answers for the languages that it has a file of. */
bool lt_languages_report(const Languages *languages, LtJson *json) {
    const Translations *translations = &languages->translations;
    Texts texts = {.numbers = lt_map_make(NULL)};
    Map tags = lt_map_make(NULL);
    bool fine = gather_texts(translations, &texts);
    if (json) lt_json_begin_array(json, "languages");
    for (size_t i = 0; fine && i < translations->files.count; i++) {
        const TranslationFile *file = &translations->files.items[i];
        if (!*file->tag.text || file->mount != languages->dry->mount) continue;
        const MapEntry *seen = lt_map_add(&tags, file->tag.text, 0);
        fine = seen && (seen->count > 1 || report_language(languages, file->tag, &texts, json));
    }
    if (json) lt_json_end(json);
    lt_map_free(&tags);
    lt_map_free(&texts.numbers);
    lt_buffer_free(&texts.key);
    lt_free(NULL, (const void *)texts.entries.items);
    return fine;
}
