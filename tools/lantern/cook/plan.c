#include "cook/plan.h"

#include "base/hash.h"
#include "base/text.h"

#include <stdlib.h>

uint64_t lt_content_hash(LtBytes file) {
    return lt_hash_bytes(0, file.data, file.size) | 1;
}

uint64_t lt_checked_recipe(uint64_t recipe) {
    return lt_hash_mix(recipe, 1) | 1;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const PlannedFile *)a)->path, ((const PlannedFile *)b)->path);
}

PlannedFile *lt_plan_find(const Plan *plan, const char *path) {
    const PlannedFile key = {.path = path};
    return plan->files.count ? bsearch(&key, plan->files.items, plan->files.count, sizeof key, compare_paths) : NULL;
}

static void free_file(PlannedFile *file) {
    lt_buffer_free(&file->baked);
    lt_buffer_free(&file->stand_in);
    lt_buffer_free(&file->conversion.bytes);
}

bool lt_plan_add_extra(Plan *plan, PlannedFile extra) {
    extra.path = lt_arena_duplicate_string(&plan->dry.arena, extra.path);
    if (extra.path && LT_PUSH(NULL, &plan->extras, extra)) return true;
    free_file(&extra);
    return false;
}

LtCooking lt_plan_cooking(const Plan *plan, const PlannedFile *file) {
    return (LtCooking){plan->is_for_web, file->min_quality_db, &plan->dry.vfs.limits, plan->threads_per_file};
}

void lt_plan_compare_recipe(const Plan *plan, PlannedFile *file) {
    file->unchanged = lt_old_pack_has_recipe(&plan->old, file->recipe) && lt_old_pack_has_whole(&plan->old, file->path);
}

LtStatus lt_plan_read(Plan *plan, const PlannedFile *file, LtBuffer *bytes, LtError *error) {
    LT_TRY(lt_vfs_read_whole(&plan->dry.vfs, file->source ? file->source : file->path, bytes, error));
    if (!file->content || file->content == lt_content_hash(lt_buffer_bytes(bytes))) return LT_OK;
    return lt_fail(error, LT_IO_ERROR, "changed while it was being packed; run the command again");
}

bool lt_plan_merge_extras(Plan *plan) {
    if (plan->extras.count == 0) return true;
    if (!LT_RESERVE(NULL, &plan->files, plan->files.count + plan->extras.count)) return false;
    PlannedFile *extras = plan->extras.items;
    qsort(extras, plan->extras.count, sizeof *extras, compare_paths);
    for (size_t i = 0; i < plan->extras.count; i++) {
        if (i > 0 && lt_text_equal(extras[i].path, extras[i - 1].path)) {
            free_file(&extras[i]);
        } else {
            plan->files.items[plan->files.count++] = extras[i];
        }
    }
    plan->extras.count = 0;
    qsort(plan->files.items, plan->files.count, sizeof *extras, compare_paths);
    return true;
}

static void free_files(PlannedFiles *files) {
    for (size_t i = 0; i < files->count; i++) free_file(&files->items[i]);
    lt_free(NULL, files->items);
}

void lt_plan_free(Plan *plan) {
    free_files(&plan->files);
    free_files(&plan->extras);
    lt_old_pack_close(&plan->old);
    lt_dry_store_close(&plan->dry);
}
