#include "cook/batches.h"

#include "base/hash.h"
#include "base/text.h"
#include "cook/jobs.h"

#include <inttypes.h>
#include <stdlib.h>

/* Each batch has a folder in it, which is named by a hash. */
#define SHARED_FOLDER LT_COOKED_FOLDER "/.shared"

typedef struct Member {
    const LtTypeTool *tool;
    const char *batch;
    PlannedFile *file;
} Member;

typedef LT_ARRAY(Member) Members;
typedef LT_ARRAY(const char *) Paths;

/* The members of one batch, while it is cooked. */
typedef struct Cooking {
    LtBatch batch; /* first, so that it leads back here */
    Plan *plan;
    const Member *members;
    char folder[sizeof SHARED_FOLDER "/0123456789abcdef"];
    LtBatchJob *job;
    void *context;
} Cooking;

/* ---- Finding the batches ----------------------------------------------------------------------------------------- */

static int compare_batches(const Member *a, const Member *b) {
    const int order = strcmp(a->file->type, b->file->type);
    return order != 0 ? order : strcmp(a->batch, b->batch);
}

static int compare_members(const void *left, const void *right) {
    const Member *a = left, *b = right;
    const int order = compare_batches(a, b);
    return order != 0 ? order : strcmp(a->file->path, b->file->path);
}

static bool list_members(Plan *plan, Members *members) {
    LtBuffer name = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < plan->files.count; i++) {
        PlannedFile *file = &plan->files.items[i];
        const LtTypeTool *tool = file->type ? lt_dry_store_tool(file->type) : NULL;
        lt_buffer_truncate(&name, 0);
        if (!tool || !tool->find_batch || !tool->find_batch(&plan->dry.vfs, file->path, &name)) continue;
        const Member member = {tool, lt_arena_duplicate_string(&plan->dry.arena, lt_buffer_string(&name)), file};
        fine = !name.failed && member.batch && LT_PUSH(NULL, members, member);
    }
    lt_buffer_free(&name);
    if (members->count > 0) qsort(members->items, members->count, sizeof(Member), compare_members);
    return fine;
}

/* ---- Keeping a batch --------------------------------------------------------------------------------------------- */

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool list_old_entries(const OldPack *old, Paths *paths) {
    for (size_t i = 0; i < old->index.list.count; i++) {
        const char *entry = lt_zip_index_path(&old->index, &old->index.list.items[i]);
        if (lt_text_starts_with(entry, SHARED_FOLDER "/") && !LT_PUSH(NULL, paths, entry)) return false;
    }
    if (paths->count > 0) qsort((void *)paths->items, paths->count, sizeof *paths->items, compare_paths);
    return true;
}

/* It covers the outputs' paths too, so that a pack which has lost one no longer has the recipe. Their order does not
 * count. */
static uint64_t recipe_of(const Cooking *cooking, uint64_t sum_of_outputs) {
    uint64_t recipe = lt_hash_string(sum_of_outputs, cooking->folder);
    for (size_t i = 0; i < cooking->batch.count; i++) recipe = lt_hash_mix(recipe, cooking->members[i].file->recipe);
    return recipe | 1;
}

/* LT_NOT_FOUND, with no cause, if the earlier pack does not have the batch whole. */
static LtStatus keep_batch(Cooking *cooking, const Paths *old_entries, LtError *error) {
    Plan *plan = cooking->plan;
    for (size_t i = 0; i < cooking->batch.count; i++) {
        if (!cooking->members[i].file->unchanged) return LT_NOT_FOUND;
    }
    size_t first = 0;
    while (first < old_entries->count && !lt_path_within(old_entries->items[first], cooking->folder)) first++;
    size_t end = first;
    uint64_t sum = 0;
    for (; end < old_entries->count && lt_path_within(old_entries->items[end], cooking->folder); end++) {
        if (!lt_old_pack_has_whole(&plan->old, old_entries->items[end])) return LT_NOT_FOUND;
        sum += lt_hash_string(0, old_entries->items[end]);
    }
    if (!lt_old_pack_has_recipe(&plan->old, recipe_of(cooking, sum))) return LT_NOT_FOUND;

    cooking->members->file->batch_recipe = recipe_of(cooking, sum);
    for (size_t i = first; i < end; i++) {
        const PlannedFile kept = {
            .path = old_entries->items[i], .unchanged = true, .owner = cooking->members->file->type};
        if (!lt_plan_add_extra(plan, kept)) return lt_fail_memory(error);
    }
    return LT_OK;
}

/* ---- Cooking a batch --------------------------------------------------------------------------------------------- */

static LtStatus run_file_job(void *context, size_t number, Payload *result, LtError *error) {
    (void)result;
    Cooking *cooking = context;
    LT_TRY(lt_plan_read(cooking->plan, cooking->members[number].file, &cooking->batch.files[number].bytes, error));
    return cooking->job(cooking->context, number, error);
}

static LtStatus run_output_job(void *context, size_t number, Payload *result, LtError *error) {
    (void)result;
    const Cooking *cooking = context;
    return cooking->job(cooking->context, number, error);
}

static LtStatus run_for_files(LtBatch *batch, LtBatchJob *job, void *context, LtError *error) {
    Cooking *cooking = (Cooking *)batch;
    cooking->job = job;
    cooking->context = context;
    size_t failed = SIZE_MAX;
    const LtStatus status = lt_jobs_run(&(Jobs){"joining", batch->count, cooking, run_file_job, NULL}, &failed, error);
    if (failed == SIZE_MAX) return status;
    return lt_fail(error, status, "'%s': %s", batch->files[failed].path, error->cause);
}

static LtStatus run_for_outputs(LtBatch *batch, LtBatchJob *job, void *context, LtError *error) {
    Cooking *cooking = (Cooking *)batch;
    cooking->job = job;
    cooking->context = context;
    size_t failed = SIZE_MAX;
    return lt_jobs_run(&(Jobs){"joining", batch->outputs.count, cooking, run_output_job, NULL}, &failed, error);
}

/* Moves the entries into the plan. */
static bool take_entries(Cooking *cooking) {
    LtBatch *batch = &cooking->batch;
    for (size_t i = 0; i < batch->count; i++) {
        PlannedFile *file = cooking->members[i].file;
        file->unchanged = false;
        file->baked = batch->files[i].bytes;
        batch->files[i].bytes = (LtBuffer){0};
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < batch->outputs.count; i++) {
        LtCooked *output = &batch->outputs.items[i];
        char path[LT_NAME_SIZE];
        snprintf(path, sizeof path, "%s/%s", cooking->folder, output->key);
        sum += lt_hash_string(0, path);
        const PlannedFile shared = {.path = path, .baked = output->bytes, .owner = cooking->members->file->type};
        output->bytes = (LtBuffer){0};
        if (!lt_plan_add_extra(cooking->plan, shared)) return false;
    }
    cooking->members->file->batch_recipe = recipe_of(cooking, sum);
    return true;
}

static LtStatus cook_batch(Cooking *cooking, LtError *error) {
    LtBatch *batch = &cooking->batch;
    batch->files = lt_allocate_zeroed(NULL, batch->count, sizeof *batch->files);
    if (!batch->files) return lt_fail_memory(error);
    for (size_t i = 0; i < batch->count; i++) {
        const PlannedFile *file = cooking->members[i].file;
        batch->files[i] = (LtBatchFile){.path = file->path, .min_quality_db = file->min_quality_db};
    }
    LtStatus status = cooking->members->tool->cook_batch(batch, error);
    if (status == LT_OK && !take_entries(cooking)) status = lt_fail_memory(error);
    for (size_t i = 0; i < batch->count; i++) lt_buffer_free(&batch->files[i].bytes);
    for (size_t i = 0; i < batch->outputs.count; i++) lt_buffer_free(&batch->outputs.items[i].bytes);
    lt_free(NULL, batch->files);
    lt_free(NULL, batch->outputs.items);
    return status;
}

static LtStatus keep_or_cook(Plan *plan, const Member *members, size_t count, const Paths *old_entries,
                             LtError *error) {
    Cooking cooking = {.plan = plan, .members = members};
    cooking.batch = (LtBatch){.vfs = &plan->dry.vfs,
                              .is_for_web = plan->is_for_web,
                              .folder = cooking.folder,
                              .count = count,
                              .run_for_files = run_for_files,
                              .run_for_outputs = run_for_outputs};
    snprintf(cooking.folder, sizeof cooking.folder, SHARED_FOLDER "/%016" PRIx64,
             lt_hash_asset(members->file->type, members->batch));
    const LtStatus status = keep_batch(&cooking, old_entries, error);
    return status == LT_NOT_FOUND ? cook_batch(&cooking, error) : status;
}

LtStatus lt_batches_cook(Plan *plan, LtError *error) {
    Members members = {0};
    Paths old_entries = {0};
    const bool is_listed = list_members(plan, &members) && list_old_entries(&plan->old, &old_entries);
    LtStatus status = is_listed ? LT_OK : lt_fail_memory(error);
    for (size_t first = 0, end = 0; status == LT_OK && first < members.count; first = end) {
        while (end < members.count && compare_batches(&members.items[first], &members.items[end]) == 0) end++;
        status = keep_or_cook(plan, &members.items[first], end - first, &old_entries, error);
    }
    lt_free(NULL, members.items);
    lt_free(NULL, (const void *)old_entries.items);
    return status;
}
