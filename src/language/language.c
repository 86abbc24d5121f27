/* Choosing a language. */
#include <lantern/language.h>

#include "base/locale.h"
#include "base/text.h"
#include "language/available.h"
#include "language/translator.h"
#include "store/client.h"

#include <string.h>

static LtStatus list_available(LtStore *store, LtAvailableLanguages *languages) {
    LtError error;
    const LtStatus status = lt_languages_available(lt_store_vfs(store), languages, &error);
    if (status != LT_OK) {
        lt_report_cause(store, (LtReport){LT_REPORT_FAILURE, status, "language", .name = LT_LANGUAGES_FOLDER},
                        error.cause);
    }
    return status;
}

static void free_available(LtStore *store, const LtAvailableLanguages *languages) {
    lt_free(lt_store_vfs(store)->allocator, languages->items);
}

/* As with gettext, English needs no files. */
static bool game_has(const LtAvailableLanguages *languages, const LtTag *tag) {
    const LtFallbacks fallbacks = lt_tag_fallbacks(tag);
    bool has = fallbacks.count == 0 || lt_fallbacks_rank(&fallbacks, &(LtTag){"en"}) >= 0;
    for (size_t i = 0; i < languages->count && !has; i++) {
        has = lt_fallbacks_rank(&fallbacks, &languages->items[i].tag) >= 0;
    }
    return has;
}

/* The same language from another region, such as pt_BR for a player who wants pt_PT. Not in another script. */
static const LtTag *find_relative(const LtAvailableLanguages *languages, const LtTag *tag) {
    const size_t length = strcspn(tag->text, "_@");
    for (size_t i = 0; i < languages->count && !lt_text_starts_with(tag->text, "zh"); i++) {
        const char *other = languages->items[i].tag.text;
        const bool is_region = other[length] == '_' && strlen(other) <= length + strlen("_419");
        if (strncmp(other, tag->text, length) == 0 && is_region) return &languages->items[i].tag;
    }
    return NULL;
}

/* If the game has none of them it is the first, which a mod may yet bring. */
static LtTag players_own(const LtAvailableLanguages *languages) {
    char list[LT_PREFERRED_LANGUAGES_SIZE];
    lt_preferred_languages(list);
    LtTag first = {0};
    for (const char *rest = list; *rest; rest += *rest == ':') {
        const size_t length = strcspn(rest, ":");
        LtTag tag;
        if (lt_tag_parse(rest, length, &tag)) {
            const LtTag *found = game_has(languages, &tag) ? &tag : find_relative(languages, &tag);
            if (found) return *found;
            if (!*first.text) first = tag;
        }
        rest += length;
    }
    return first;
}

static void warn_of_misspelt_folders(const LtStore *store, const LtAvailableLanguages *languages, const LtTag *tag) {
    const LtFallbacks fallbacks = lt_tag_fallbacks(tag);
    for (size_t i = 0; i < languages->count; i++) {
        const LtAvailableLanguage *language = &languages->items[i];
        if (!*language->misspelt_folder.text || lt_fallbacks_rank(&fallbacks, &language->tag) < 0) continue;
        lt_report(store, (LtReport){LT_REPORT_WARNING, LT_BAD_NAME, "language", .name = language->misspelt_folder.text},
                  LT_MISSPELT_FOLDER_CAUSE, language->tag.text);
    }
}

LtStatus lt_language_set(LtStore *store, const char *tag) {
    if (!lt_check_store(store, __func__) || !lt_check_not_in_callback(store, __func__)) return LT_MISUSE;
    LtLanguageChoice choice = {.is_named = tag != NULL};
    const bool is_source = tag && (!*tag || lt_word_index("C C.UTF-8 POSIX", tag) >= 0);
    if (tag && !is_source && !lt_tag_parse(tag, strlen(tag), &choice.tag)) {
        lt_report_cause(store, (LtReport){LT_REPORT_WARNING, LT_BAD_NAME, "language", .name = tag},
                        "this is not a language's tag, such as \"de\" or \"pt-BR\"; the language stays as it was");
        return LT_BAD_NAME;
    }

    LtAvailableLanguages languages = {0};
    LtStatus status = list_available(store, &languages);
    if (status == LT_OK) {
        if (!tag) choice.tag = players_own(&languages);
        warn_of_misspelt_folders(store, &languages, &choice.tag);
        lt_store_set_language(store, choice);
        status = lt_translator_prepare(store);
    }
    if (status == LT_OK && tag && !game_has(&languages, &choice.tag)) status = LT_NOT_FOUND;
    free_available(store, &languages);
    return status;
}

const char *lt_language(const LtStore *store) {
    return lt_check_store(store, __func__) ? lt_store_language(store)->tag.text : "";
}

LtStatus lt_language_list(LtStore *store, void (*visit)(const char *tag, void *user), void *user) {
    if (!lt_check_store(store, __func__)) return LT_MISUSE;
    LtAvailableLanguages languages = {0};
    const LtStatus status = list_available(store, &languages);
    for (size_t i = 0; status == LT_OK && visit && i < languages.count; i++) visit(languages.items[i].tag.text, user);
    free_available(store, &languages);
    return status;
}
