#include "cook/entries.h"

#include "base/text.h"

#include <stdlib.h>

/* A host may not compress what it serves. But what is cooked is read a piece at a time, which deflate would prevent. */
static bool is_deflated(const Plan *plan, const PlannedFile *file, LtBytes bytes) {
    if (plan->originals) return true;
    return plan->is_for_web && !lt_path_within(file->path, LT_COOKED_FOLDER) &&
           lt_sniff(bytes) != LT_FORMAT_COOKED_PIXELS;
}

LtStatus lt_entry_make(Plan *plan, const PlannedFile *file, Payload *entry, LtError *error) {
    if (file->unchanged) return lt_old_pack_read(&plan->old, file->path, entry, error);
    if (file->baked.size > 0) {
        lt_buffer_append(&entry->bytes, file->baked.data, file->baked.size);
    } else {
        const LtCooking cooking = lt_plan_cooking(plan, file);
        LT_TRY(lt_plan_read(plan, file, &entry->bytes, error));
        if (file->conversion.convert)
            LT_TRY(file->conversion.convert(&entry->bytes, &file->conversion, &cooking, error));
    }
    return lt_payload_seal(entry, is_deflated(plan, file, lt_buffer_bytes(&entry->bytes)), error);
}

static int compare_recipes(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

LtStatus lt_entry_make_recipes(const Plan *plan, Payload *entry, LtError *error) {
    const PlannedFiles *files = &plan->files;
    uint64_t *recipes = lt_allocate_zeroed(NULL, 3 * files->count, sizeof *recipes);
    if (!recipes) return lt_fail_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++) {
        const PlannedFile *file = &files->items[i];
        if (file->recipe) recipes[count++] = file->recipe;
        if (file->recipe && file->is_checked_by_recipe) recipes[count++] = lt_checked_recipe(file->recipe);
        if (file->batch_recipe) recipes[count++] = file->batch_recipe;
    }
    qsort(recipes, count, sizeof *recipes, compare_recipes);
    for (size_t i = 0; i < count; i++) lt_buffer_append_le(&entry->bytes, recipes[i], 8);
    lt_free(NULL, recipes);
    return lt_payload_seal(entry, false, error);
}
