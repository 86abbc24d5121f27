#include "cook/patch.h"

#include "base/text.h"
#include "cook/entries.h"
#include "cook/jobs.h"

#include <string.h>

typedef struct Comparison {
    Plan *plan;
    uint64_t identity; /* of the new pack, so far */
} Comparison;

static bool old_pack_has_same(const OldPack *old, const char *path, const Payload *entry) {
    Payload was = {0};
    LtError error;
    const bool is_same = lt_old_pack_read(old, path, &was, &error) == LT_OK && was.method == entry->method &&
                         was.bytes.size == entry->bytes.size &&
                         memcmp(lt_buffer_string(&was.bytes), lt_buffer_string(&entry->bytes), was.bytes.size) == 0;
    lt_buffer_free(&was.bytes);
    return is_same;
}

/* A new recipe need not mean new bytes: a new version of Lantern changes them all. */
static LtStatus compare_file(void *context, size_t number, Payload *entry, LtError *error) {
    Plan *plan = ((const Comparison *)context)->plan;
    PlannedFile *file = &plan->files.items[number];
    if (file->unchanged) {
        const LtZipEntry *was = &lt_zip_index_find(&plan->old.index, file->path)->entry;
        *entry = (Payload){.size = (size_t)was->size, .crc = was->crc};
        return LT_OK;
    }
    LT_TRY(lt_entry_make(plan, file, entry, error));
    file->unchanged = old_pack_has_same(&plan->old, file->path, entry);
    return LT_OK;
}

static void add_entry(Comparison *comparison, const char *path, const Payload *entry) {
    comparison->identity =
        lt_identity_add(comparison->identity, &(LtEntry){path, LT_ENTRY_FILE, entry->size, entry->crc});
}

static LtStatus add_file(void *context, size_t number, const Payload *entry, LtError *error) {
    (void)error;
    Comparison *comparison = context;
    add_entry(comparison, comparison->plan->files.items[number].path, entry);
    return LT_OK;
}

static uint64_t identity_of(const LtZipIndex *index) {
    uint64_t identity = 0;
    for (const LtZipItem *item = index->list.items; item < index->list.items + index->list.count; item++) {
        const LtEntry entry = {lt_zip_index_path(index, item), LT_ENTRY_FILE, item->entry.size, item->entry.crc};
        identity = lt_identity_add(identity, &entry);
    }
    return identity;
}

LtStatus lt_patch_compare(Plan *plan, LtManifest *manifest, size_t *failed_file, LtError *error) {
    Comparison comparison = {.plan = plan};
    Payload recipes = {0};
    const LtStatus status = lt_entry_make_recipes(plan, &recipes, error);
    add_entry(&comparison, LT_RECIPES_FILE, &recipes);
    lt_buffer_free(&recipes.bytes);
    LT_TRY(status);
    LT_TRY(
        lt_jobs_run(&(Jobs){"comparing", plan->files.count, &comparison, compare_file, add_file}, failed_file, error));
    manifest->version = LT_PATCH_VERSION;
    manifest->since = identity_of(&plan->old.index);
    manifest->gives = comparison.identity;
    return LT_OK;
}

bool lt_patch_removes(const Plan *plan, const char *entry) {
    const bool is_packs_own = lt_word_index(LT_MANIFEST_FILE " " LT_RECIPES_FILE " " LT_RELEASE_FILE, entry) >= 0;
    return !is_packs_own && !lt_plan_find(plan, entry);
}
