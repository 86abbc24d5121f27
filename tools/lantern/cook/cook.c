#include "cook/cook.h"

#include "base/text.h"
#include "cook/entries.h"
#include "cook/jobs.h"
#include "cook/patch.h"

typedef struct PackWriter {
    Plan *plan;
    Cooked *cooked;
    ZipWriter zip;
    size_t failed_file;
} PackWriter;

static bool is_left_out(const Plan *plan, const PlannedFile *file) {
    return plan->since && file->unchanged;
}

static bool is_baked(const char *path) {
    return lt_text_starts_with(path, LT_COOKED_FOLDER "/");
}

static LtStatus make_file(void *context, size_t number, Payload *entry, LtError *error) {
    Plan *plan = ((const PackWriter *)context)->plan;
    const PlannedFile *file = &plan->files.items[number];
    return is_left_out(plan, file) ? LT_OK : lt_entry_make(plan, file, entry, error);
}

static LtStatus write_file(void *context, size_t number, const Payload *entry, LtError *error) {
    PackWriter *writer = context;
    const Plan *plan = writer->plan;
    const PlannedFile *file = &plan->files.items[number];
    if (is_left_out(plan, file)) return LT_OK;
    if (plan->since && !is_baked(file->path)) {
        const bool is_new = !lt_zip_index_find(&plan->old.index, file->path);
        writer->cooked->added += is_new;
        writer->cooked->changed += !is_new;
    }
    if (!lt_tally_add(&writer->cooked->tally, plan, file, entry)) return lt_fail_memory(error);
    return lt_zip_writer_add(&writer->zip, file->path, entry, error);
}

/* Frees the entry. */
static LtStatus write_own(PackWriter *writer, const char *path, Payload *entry, LtError *error) {
    LtStatus status = lt_payload_seal(entry, false, error);
    if (status == LT_OK) status = lt_zip_writer_add(&writer->zip, path, entry, error);
    lt_buffer_free(&entry->bytes);
    return status;
}

static LtStatus write_manifest(PackWriter *writer, const LtManifest *manifest, LtError *error) {
    Payload entry = {0};
    lt_manifest_write(manifest, &entry.bytes);
    return write_own(writer, LT_MANIFEST_FILE, &entry, error);
}

static LtStatus start_pack(PackWriter *writer, const LtManifest *manifest, LtError *error) {
    LT_TRY(write_manifest(writer, manifest, error));
    Payload recipes = {0};
    LtStatus status = lt_entry_make_recipes(writer->plan, &recipes, error);
    if (status == LT_OK) status = lt_zip_writer_add(&writer->zip, LT_RECIPES_FILE, &recipes, error);
    lt_buffer_free(&recipes.bytes);
    return status == LT_OK && writer->plan->is_release ? write_own(writer, LT_RELEASE_FILE, &(Payload){0}, error)
                                                       : status;
}

/* The whole list of recipes would make a patch grow with the game. The new identity stands for it. */
static LtStatus start_patch(PackWriter *writer, LtManifest *manifest, LtError *error) {
    const LtZipIndex *old = &writer->plan->old.index;
    LT_TRY(lt_patch_compare(writer->plan, manifest, &writer->failed_file, error));
    LT_TRY(write_manifest(writer, manifest, error));
    Payload recipes = {0};
    lt_buffer_append_le(&recipes.bytes, manifest->gives, 8);
    LT_TRY(write_own(writer, LT_RECIPES_FILE, &recipes, error));
    for (size_t i = 0; i < old->list.count; i++) {
        const char *entry = lt_zip_index_path(old, &old->list.items[i]);
        char mark[LT_NAME_SIZE];
        if (!lt_patch_removes(writer->plan, entry)) continue;
        if (!lt_path_join(LT_REMOVED_FOLDER, entry, mark))
            return lt_fail(error, LT_BAD_NAME, "the path '%s' is too long to remove", entry);
        writer->cooked->removed += !is_baked(entry);
        LT_TRY(write_own(writer, mark, &(Payload){0}, error));
    }
    return LT_OK;
}

static LtStatus write_zip(PackWriter *writer, LtError *error) {
    const Plan *plan = writer->plan;
    LtManifest manifest = {
        .version = LT_FIRST_PACK_VERSION, .is_cooked = !plan->originals, .is_for_web = plan->is_for_web};
    for (size_t i = 0; i < plan->files.count; i++) {
        manifest.version = LT_MAX(manifest.version, plan->files.items[i].pack_version);
    }
    LT_TRY(plan->since ? start_patch(writer, &manifest, error) : start_pack(writer, &manifest, error));
    LT_TRY(
        lt_jobs_run(&(Jobs){"packing", plan->files.count, writer, make_file, write_file}, &writer->failed_file, error));
    return lt_zip_writer_finish(&writer->zip, error);
}

LtStatus lt_cook_pack(Plan *plan, Cooked *cooked, LtError *error) {
    *cooked = (Cooked){0};
    lt_remove_abandoned_drafts(plan->out);
    LtNewFile file;
    LT_TRY(lt_new_file_open(&file, plan->out, error));
    PackWriter writer = {plan, cooked, {.file = &file}, SIZE_MAX};
    const LtStatus status = write_zip(&writer, error);
    lt_buffer_free(&writer.zip.directory);
    cooked->size = writer.zip.size;
    /* Windows does not replace a file that is open. */
    lt_old_pack_close(&plan->old);
    if (status == LT_OK) return lt_new_file_commit(&file, error);
    if (writer.failed_file != SIZE_MAX) {
        const PlannedFile *culprit = &plan->files.items[writer.failed_file];
        cooked->culprit = culprit->source ? culprit->source : culprit->path;
    }
    lt_new_file_abandon(&file);
    return status;
}
