#include "cook/cook.h"

#include "cook/jobs.h"
#include "vfs/shipping.h"

#include <stdlib.h>

typedef struct PackWriter {
    const Plan *plan;
    ZipWriter zip;
} PackWriter;

static LtStatus make_entry(void *context, size_t number, Payload *entry, LtError *error) {
    const Plan *plan = ((const PackWriter *)context)->plan;
    const PlannedFile *file = &plan->files.items[number];
    if (file->unchanged) return old_pack_read(&plan->old, file->path, entry, error);
    if (file->baked.size > 0) {
        lt_buffer_append(&entry->bytes, file->baked.data, file->baked.size);
        return payload_seal(entry, false, error);
    }
    LT_TRY(lt_vfs_read_whole(plan->dry.vfs, file->path, &entry->bytes, error));
    const LtBytes bytes = lt_buffer_bytes(&entry->bytes);
    if (file->content && file->content != content_hash(bytes)) {
        return lt_fail(error, LT_IO_ERROR, "changed while it was being packed; run the command again");
    }
    if (file->convert) LT_TRY(file->convert(&entry->bytes, file->settings, &plan->dry.vfs->limits, error));
    return payload_seal(entry, plan->originals, error);
}

static LtStatus write_entry(void *context, size_t number, const Payload *entry, LtError *error) {
    PackWriter *writer = context;
    return zip_writer_add(&writer->zip, writer->plan->files.items[number].path, entry, error);
}

/* Frees the entry. */
static LtStatus write_own(PackWriter *writer, const char *path, Payload *entry, LtError *error) {
    LtStatus status = payload_seal(entry, false, error);
    if (status == LT_OK) status = zip_writer_add(&writer->zip, path, entry, error);
    lt_buffer_free(&entry->bytes);
    return status;
}

static LtStatus write_manifest(PackWriter *writer, LtError *error) {
    Payload manifest = {0};
    lt_buffer_printf(&manifest.bytes, "version = %d\ngenerator = \"lantern %s\"\ncooked = %s\n", LT_PACK_VERSION,
                     LT_VERSION, writer->plan->originals ? "false" : "true");
    return write_own(writer, LT_MANIFEST_FILE, &manifest, error);
}

static int compare_recipes(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static LtStatus write_recipes(PackWriter *writer, LtError *error) {
    const PlannedFiles *files = &writer->plan->files;
    uint64_t *recipes = lt_allocate_zeroed(NULL, 2 * files->count, sizeof *recipes);
    if (!recipes) return lt_fail_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++) {
        const PlannedFile *file = &files->items[i];
        if (file->recipe) recipes[count++] = file->recipe;
        if (file->recipe && file->is_checked_by_recipe) recipes[count++] = checked_recipe(file->recipe);
    }
    qsort(recipes, count, sizeof *recipes, compare_recipes);
    Payload list = {0};
    for (size_t i = 0; i < count; i++) lt_buffer_append_le(&list.bytes, recipes[i], 8);
    lt_free(NULL, recipes);
    return write_own(writer, LT_RECIPES_FILE, &list, error);
}

static LtStatus write_zip(PackWriter *writer, size_t *failed_job, LtError *error) {
    const Jobs packing = {"packing", writer->plan->files.count, writer, make_entry, write_entry};
    LT_TRY(write_manifest(writer, error));
    LT_TRY(write_recipes(writer, error));
    if (writer->plan->is_release) LT_TRY(write_own(writer, LT_RELEASE_FILE, &(Payload){0}, error));
    LT_TRY(jobs_run(&packing, failed_job, error));
    return zip_writer_finish(&writer->zip, error);
}

LtStatus cook_pack(Plan *plan, uint64_t *size, const char **culprit, LtError *error) {
    *culprit = NULL;
    lt_remove_abandoned_drafts(plan->out);
    LtNewFile file;
    LT_TRY(lt_new_file_open(&file, plan->out, error));
    PackWriter writer = {plan, {.file = &file}};
    size_t failed_job = SIZE_MAX;
    const LtStatus status = write_zip(&writer, &failed_job, error);
    lt_buffer_free(&writer.zip.directory);
    *size = writer.zip.size;
    /* Windows does not replace a file that is open. */
    old_pack_close(&plan->old);
    if (status == LT_OK) return lt_new_file_commit(&file, error);
    if (failed_job != SIZE_MAX) *culprit = plan->files.items[failed_job].path;
    lt_new_file_abandon(&file);
    return status;
}
