#include "check_languages.h"

#include "base/text.h"
#include "base/unicode.h"
#include "dry_findings.h"
#include "formats/characters.h"
#include "language/available.h"
#include "types/loading.h"

#include <string.h>

/* ---- Faults ---- */

static LtStatus add_faults_of(DryStore *dry, const TranslationFile *file, bool are_faults) {
    const LtPo *po = &file->po;
    for (size_t i = 0; i < po->faults.count; i++) {
        LT_TRY(lt_dry_add_finding(dry, file->path, are_faults, "%d: %s", po->faults.items[i].line,
                                  po->faults.items[i].cause));
    }
    if (po->fault_count == po->faults.count) return LT_OK;
    return lt_dry_add_finding(dry, file->path, are_faults, "it has %zu more faults",
                              po->fault_count - po->faults.count);
}

static LtStatus warn_of_names(DryStore *dry, const Translations *translations) {
    for (size_t i = 0; i < translations->paths.list.count; i++) {
        const char *path = translations->paths.list.items[i];
        LtTag tag;
        if (!lt_text_equal_caseless(lt_path_extension(path), "po") || lt_tag_of_translations(path, &tag)) continue;
        if (!lt_dry_store_owns(dry, path)) continue;
        LT_TRY(lt_dry_add_finding(dry, path, false,
                                  "no language reads this file; name it by its tag, as de.po or pt_BR.po"));
    }
    LtAvailableLanguages all = {0};
    LtError error;
    LtStatus status = lt_languages_available(&dry->vfs, &all, &error);
    for (size_t i = 0; i < all.count && status == LT_OK; i++) {
        char path[LT_NAME_SIZE];
        if (!*all.items[i].misspelt_folder.text ||
            !lt_path_join(LT_LANGUAGES_FOLDER, all.items[i].misspelt_folder.text, path))
            continue;
        status = lt_dry_add_finding(dry, path, false, LT_MISSPELT_FOLDER_CAUSE, all.items[i].tag.text);
    }
    lt_free(NULL, all.items);
    return status;
}

static LtStatus read_and_add_faults(DryStore *dry, Translations *translations, bool are_faults, LtError *error) {
    LT_TRY(lt_translations_read(&dry->vfs, translations, error));
    LtStatus status = warn_of_names(dry, translations);
    for (size_t i = 0; i < translations->files.count && status == LT_OK; i++) {
        const TranslationFile *file = &translations->files.items[i];
        if (file->mount == dry->mount) status = add_faults_of(dry, file, are_faults);
    }
    return status == LT_OK ? LT_OK : lt_fail_memory(error);
}

LtStatus lt_warn_of_translations(DryStore *dry, LtError *error) {
    Translations translations = {0};
    const LtStatus status = read_and_add_faults(dry, &translations, false, error);
    lt_translations_free(&translations);
    return status;
}

/* ---- Characters ---- */

/* A bit for each code point. */
typedef struct CharacterSet {
    unsigned char bits[0x110000 / 8];
} CharacterSet;

static bool set_has(const CharacterSet *set, uint32_t codepoint) {
    return (set->bits[codepoint / 8] >> codepoint % 8 & 1) != 0;
}

/* A font that lacks some kind of space is given a plain one. */
static void add_text(CharacterSet *set, const char *text) {
    const size_t size = strlen(text);
    uint32_t codepoint = 0;
    for (size_t at = 0, length = 1; at < size && length > 0; at += length) {
        length = lt_utf8_decode(text + at, size - at, &codepoint);
        if (lt_character_is_invisible(codepoint) || lt_character_is_space(codepoint)) continue;
        set->bits[codepoint / 8] |= (unsigned char)(1 << codepoint % 8);
    }
}

/* `language` may be NULL, for all of them. NULL if memory ran out. */
static CharacterSet *characters_of(const Translations *translations, const LtFallbacks *language) {
    CharacterSet *set = lt_allocate_zeroed(NULL, 1, sizeof *set);
    for (size_t i = 0; set && i < translations->files.count; i++) {
        const TranslationFile *file = &translations->files.items[i];
        if (language && lt_fallbacks_rank(language, &file->tag) < 0) continue;
        for (size_t at = 0; at < file->po.entries.count; at++) {
            const LtPoEntry *entry = &file->po.entries.items[at];
            for (size_t form = 0; lt_po_entry_is_used(entry) && form < entry->form_count; form++)
                add_text(set, entry->forms[form]);
        }
    }
    return set;
}

static const Alphabet *alphabet_at(const Languages *languages, const char *path) {
    for (size_t i = 0; i < languages->alphabets.count; i++) {
        if (lt_text_equal(languages->alphabets.items[i].path, path)) return &languages->alphabets.items[i];
    }
    return NULL;
}

static LtStatus note_alphabet(LtLoad *load, const LtOutcome *outcome, const LtTypeTool *tool, void *context) {
    (void)outcome;
    Languages *languages = context;
    if (!tool || !tool->find_characters || alphabet_at(languages, lt_load_path(load))) return LT_OK;
    LtArena *arena = &languages->dry->arena;
    const Alphabet alphabet = {lt_arena_duplicate_string(arena, lt_load_path(load)),
                               lt_arena_allocate(arena, languages->characters.count, sizeof(bool))};
    if (!alphabet.path || !alphabet.has || !LT_PUSH(NULL, &languages->alphabets, alphabet))
        return lt_fail_for_memory(load);
    return tool->find_characters(load, languages->characters.items, languages->characters.count, alphabet.has);
}

LtStatus lt_languages_start(Languages *languages, DryStore *dry, LtError *error) {
    languages->dry = dry;
    LT_TRY(read_and_add_faults(dry, &languages->translations, true, error));
    if (languages->translations.files.count == 0) return LT_OK;
    CharacterSet *all = characters_of(&languages->translations, NULL);
    bool fine = all != NULL;
    for (uint32_t codepoint = 0; fine && codepoint < 8 * sizeof all->bits; codepoint++) {
        if (set_has(all, codepoint)) fine = LT_PUSH(NULL, &languages->characters, codepoint);
    }
    lt_free(NULL, all);
    if (languages->characters.count > 0) dry->on_loaded = note_alphabet;
    dry->context = languages;
    return fine ? LT_OK : lt_fail_memory(error);
}

/* Of the assets that stand for one path, the language has the uppermost. -1 is the game's own. */
static bool rank_in(const LtFallbacks *language, const char *path, const char **beneath, int *rank) {
    LtTag tag;
    const char *rest = lt_tag_of_file(path, &tag);
    *beneath = rest ? rest : path;
    *rank = rest ? lt_fallbacks_rank(language, &tag) : -1;
    return !rest || *rank >= 0;
}

static bool is_seen_in(const Languages *languages, const LtFallbacks *language, const Alphabet *alphabet) {
    const char *path = NULL, *other_path = NULL;
    int rank = 0, other_rank = 0;
    bool is_seen = rank_in(language, alphabet->path, &path, &rank);
    for (size_t i = 0; i < languages->alphabets.count && is_seen; i++) {
        is_seen = !rank_in(language, languages->alphabets.items[i].path, &other_path, &other_rank) ||
                  other_rank <= rank || !lt_text_equal(path, other_path);
    }
    return is_seen;
}

bool lt_languages_find_undrawable(const Languages *languages, const LtFallbacks *language, Codepoints *undrawable) {
    CharacterSet *needed = characters_of(&languages->translations, language);
    if (!needed) return false;
    const uint32_t *all = languages->characters.items;
    for (size_t i = 0; i < languages->alphabets.count; i++) {
        const Alphabet *alphabet = &languages->alphabets.items[i];
        if (!is_seen_in(languages, language, alphabet)) continue;
        for (size_t at = 0; at < languages->characters.count; at++) {
            if (alphabet->has[at]) needed->bits[all[at] / 8] &= (unsigned char)~(1 << all[at] % 8);
        }
    }
    /* With no font at all, the game has raylib's own, which ends after Latin-1. */
    const uint32_t least = languages->alphabets.count == 0 ? 0x100 : 0;
    bool fine = true;
    for (size_t at = 0; fine && at < languages->characters.count; at++) {
        if (all[at] >= least && set_has(needed, all[at])) fine = LT_PUSH(NULL, undrawable, all[at]);
    }
    lt_free(NULL, needed);
    return fine;
}

void lt_languages_free(Languages *languages) {
    lt_translations_free(&languages->translations);
    lt_free(NULL, languages->characters.items);
    lt_free(NULL, languages->alphabets.items);
}
