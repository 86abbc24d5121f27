#include "cook/entries.h"

#include <stdlib.h>

LtStatus lt_entry_make(Plan *plan, const PlannedFile *file, Payload *entry, LtError *error) {
    if (file->unchanged) return lt_old_pack_read(&plan->old, file->path, entry, error);
    if (file->baked.size > 0) {
        lt_buffer_append(&entry->bytes, file->baked.data, file->baked.size);
        return lt_payload_seal(entry, false, error);
    }
    LT_TRY(lt_plan_read(plan, file, &entry->bytes, error));
    if (file->convert) LT_TRY(file->convert(&entry->bytes, file->settings, &plan->dry.vfs.limits, error));
    return lt_payload_seal(entry, plan->originals, error);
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
