#include "cook/cook.h"

#include "base/text.h"
#include "cook/jobs.h"
#include "types/pixels/parse/gpu_image.h"
#include "types/pixels/pixels.h"

#include <stdlib.h>

typedef struct Kitchen {
    const Plan *plan;
    ZipWriter zip;
} Kitchen;

/* What a GPU takes as it is, and floats, would only lose by cooking. */
static bool is_to_be_cooked(const Plan *plan, const PlannedFile *file, LtBytes bytes) {
    if (plan->originals || !file->type || lt_word_index("texture image cubemap", file->type) < 0) return false;
    const LtFormat format = lt_sniff(bytes);
    return !lt_gpu_image_is(format) && format != LT_FORMAT_HDR;
}

static LtStatus cook_image(const PlannedFile *file, LtBuffer *bytes, LtError *error) {
    LtPixels pixels;
    LT_TRY(lt_pixels_decode(lt_buffer_bytes(bytes), LT_PIXELS_RGBA8, NULL, NULL, &pixels, error));
    lt_buffer_truncate(bytes, 0);
    const Image image = pixels.image;
    const LtStatus status = lt_cooked_pixels_write(image.data, (size_t)image.width, (size_t)image.height,
                                                   file->has_mipmaps ? &file->space : NULL, bytes, error);
    lt_pixels_free(&pixels);
    return status;
}

static LtStatus make_entry(void *context, size_t number, Payload *entry, LtError *error) {
    const Plan *plan = ((const Kitchen *)context)->plan;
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
    if (is_to_be_cooked(plan, file, bytes)) LT_TRY(cook_image(file, &entry->bytes, error));
    return payload_seal(entry, plan->originals, error);
}

static LtStatus write_entry(void *context, size_t number, const Payload *entry, LtError *error) {
    Kitchen *kitchen = context;
    return zip_writer_add(&kitchen->zip, kitchen->plan->files.items[number].path, entry, error);
}

/* Frees the entry. */
static LtStatus write_own(Kitchen *kitchen, const char *path, Payload *entry, LtError *error) {
    LtStatus status = payload_seal(entry, false, error);
    if (status == LT_OK) status = zip_writer_add(&kitchen->zip, path, entry, error);
    lt_buffer_free(&entry->bytes);
    return status;
}

static LtStatus write_manifest(Kitchen *kitchen, LtError *error) {
    Payload manifest = {0};
    lt_buffer_printf(&manifest.bytes, "version = %d\ngenerator = \"lantern %s\"\ncooked = %s\n", LT_PACK_VERSION,
                     LT_VERSION, kitchen->plan->originals ? "false" : "true");
    return write_own(kitchen, LT_MANIFEST_FILE, &manifest, error);
}

static int compare_recipes(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static LtStatus write_recipes(Kitchen *kitchen, LtError *error) {
    const PlannedFiles *files = &kitchen->plan->files;
    uint64_t *recipes = lt_allocate_zeroed(NULL, files->count + 1, sizeof *recipes);
    if (!recipes) return lt_fail_memory(error);
    for (size_t i = 0; i < files->count; i++) recipes[i] = files->items[i].recipe;
    qsort(recipes, files->count, sizeof *recipes, compare_recipes);
    Payload list = {0};
    for (size_t i = 0; i < files->count; i++) {
        if (recipes[i]) lt_buffer_append_le(&list.bytes, recipes[i], 8);
    }
    lt_free(NULL, recipes);
    return write_own(kitchen, RECIPES_FILE, &list, error);
}

static LtStatus write_zip(Kitchen *kitchen, size_t *failed_job, LtError *error) {
    const Jobs packing = {"packing", kitchen->plan->files.count, kitchen, make_entry, write_entry};
    LT_TRY(write_manifest(kitchen, error));
    LT_TRY(write_recipes(kitchen, error));
    LT_TRY(crew_run(&packing, failed_job, error));
    return zip_writer_finish(&kitchen->zip, error);
}

LtStatus cook_pack(Plan *plan, uint64_t *size, const char **culprit, LtError *error) {
    *culprit = NULL;
    LtNewFile file;
    LT_TRY(lt_new_file_open(&file, plan->out, error));
    Kitchen kitchen = {plan, {.file = &file}};
    size_t failed_job = SIZE_MAX;
    const LtStatus status = write_zip(&kitchen, &failed_job, error);
    lt_buffer_free(&kitchen.zip.directory);
    *size = kitchen.zip.size;
    /* Windows does not replace a file that is open. */
    old_pack_close(&plan->old);
    if (status == LT_OK) return lt_new_file_commit(&file, error);
    if (failed_job != SIZE_MAX) *culprit = plan->files.items[failed_job].path;
    lt_new_file_abandon(&file);
    return status;
}
