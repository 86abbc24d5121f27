#include "language/available.h"

#include "store/client.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Search {
    const LtAllocator *allocator;
    LtAvailableLanguages *languages;
} Search;

/* A zip lists each file of a folder, so the same language may come many times in a row. */
static bool add(const Search *search, LtAvailableLanguage language) {
    LtAvailableLanguages *all = search->languages;
    if (all->count > 0 && memcmp(&all->items[all->count - 1], &language, sizeof language) == 0) return true;
    return LT_PUSH(search->allocator, all, language);
}

static LtStatus visit(const LtEntry *entry, void *context) {
    const char *name = lt_path_within(entry->path, LT_LANGUAGES_FOLDER);
    if (!name || !*name) return LT_OK;
    const size_t length = strcspn(name, "/");
    const bool is_folder = name[length] == '/' || entry->kind == LT_ENTRY_FOLDER;
    LtAvailableLanguage language = {0};
    LtTag tag;
    if (is_folder ? lt_tag_parse(name, length, &tag) : lt_tag_of_translations(entry->path, &tag)) {
        memcpy(language.tag.text, tag.text, strlen(tag.text));
        if (is_folder && !lt_tag_names_folder(name, length, &tag)) {
            memcpy(language.misspelt_folder.text, name, LT_MIN(length, LT_TAG_SIZE - 1U));
        }
        if (!add(context, language)) return LT_OUT_OF_MEMORY;
    }
    return entry->kind == LT_ENTRY_FOLDER ? LT_PENDING : LT_OK;
}

/* Of one language, a misspelt folder comes first. */
static int compare_languages(const void *left, const void *right) {
    const LtAvailableLanguage *a = left, *b = right;
    const int by_tag = strcmp(a->tag.text, b->tag.text);
    return by_tag != 0 ? by_tag : strcmp(b->misspelt_folder.text, a->misspelt_folder.text);
}

LtStatus lt_languages_available(LtVfs *vfs, LtAvailableLanguages *languages, LtError *error) {
    const LtStatus status =
        lt_vfs_walk(vfs, LT_LANGUAGES_FOLDER "/**", visit, &(Search){vfs->allocator, languages}, error);
    if (status == LT_OUT_OF_MEMORY) return lt_fail_memory(error);
    LtAvailableLanguage *items = languages->items;
    if (!items) return status;
    qsort(items, languages->count, sizeof *items, compare_languages);
    size_t kept = 1;
    for (size_t i = 1; i < languages->count; i++) {
        if (strcmp(items[i].tag.text, items[kept - 1].tag.text) != 0) items[kept++] = items[i];
    }
    languages->count = kept;
    return status;
}

void lt_languages_follow_paths(LtStore *store) {
    lt_vfs_set_overlay(lt_store_vfs(store), &(LtOverlay){.follows_path = true});
}
