#include "gen/output.h"

#include "base/exclusive.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "gen/faults.h"

#include <errno.h>
#include <string.h>

#define DRAFT_ENDING ".draft~"

typedef struct Path {
    char text[LT_SYSTEM_PATH_SIZE];
} Path;

static Path path_in(const char *folder, const char *name, const char *ending) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s%s", folder, name, ending);
    return path;
}

/* `old` stays empty if there is no such file. */
static LtStatus read_old(const char *path, LtBuffer *old, LtError *error) {
    return lt_file_info(path).kind == LT_FILE_MISSING ? LT_OK : lt_file_read_whole(path, old, error);
}

static bool is_generated(const LtBuffer *text) {
    return lt_text_starts_with(lt_buffer_string(text), GENERATED_MARK);
}

static ExitStatus draft_if_changed(OutputFile *file, const char *folder) {
    const Path path = path_in(folder, file->name, "");
    LtBuffer old = {.allocator = file->text.allocator};
    LtError error;
    LtStatus status = read_old(path.text, &old, &error);
    if (status == LT_OK && old.size > 0 && !is_generated(&old)) {
        status = lt_fail(&error, LT_IO_ERROR,
                         "`lantern gen` did not write this file, and will not replace it; "
                         "remove it, or give --out another folder");
    }
    if (status == LT_OK &&
        (old.size != file->text.size || !lt_text_equal(lt_buffer_string(&old), lt_buffer_string(&file->text)))) {
        status =
            lt_file_write_whole(path_in(folder, file->name, DRAFT_ENDING).text, lt_buffer_bytes(&file->text), &error);
        file->is_drafted = status == LT_OK;
    }
    lt_buffer_free(&old);
    return status == LT_OK ? EXIT_FINE : lt_print_fault(path.text, &error);
}

static ExitStatus publish_file(const OutputFile *file, const char *folder) {
    const Path path = path_in(folder, file->name, "");
    if (!file->is_drafted || lt_file_replace(path_in(folder, file->name, DRAFT_ENDING).text, path.text))
        return EXIT_FINE;
    LtError error;
    lt_fail(&error, LT_IO_ERROR, "cannot be replaced: %s", strerror(errno));
    return lt_print_fault(path.text, &error);
}

typedef struct Sweep {
    const char *folder;
    const Map *current; /* the files to keep, or NULL to keep all but drafts */
    LtError *error;
} Sweep;

static LtStatus remove_if_stale(const char *name, void *context) {
    const Sweep *sweep = context;
    if (!lt_text_starts_with(name, "assets")) return LT_OK;
    const Path path = path_in(sweep->folder, name, "");
    bool stale = strstr(name, DRAFT_ENDING) != NULL;
    if (sweep->current && lt_text_starts_with(name, "assets_") && lt_text_ends_with(name, ".h") &&
        !lt_map_find(sweep->current, name)) {
        LtBuffer old = {.allocator = sweep->current->table.allocator};
        const LtStatus status = read_old(path.text, &old, sweep->error);
        stale = status == LT_OK && is_generated(&old);
        lt_buffer_free(&old);
        if (status == LT_OUT_OF_MEMORY) return status;
    }
    if (!stale || lt_file_remove(path.text)) return LT_OK;
    return lt_fail(sweep->error, LT_IO_ERROR, "the stale file '%s' cannot be removed: %s", name, strerror(errno));
}

typedef struct Drafts {
    const Output *output;
    const char *folder;
} Drafts;

static bool publish(const void *context) {
    const Drafts *drafts = context;
    for (size_t i = 0; i < drafts->output->files.count; i++) {
        if (publish_file(&drafts->output->files.items[i], drafts->folder) != EXIT_FINE) return false;
    }
    return true;
}

static ExitStatus write_locked(Output *output, const char *folder) {
    Map current = lt_map_make(output->allocator);
    ExitStatus status = EXIT_FINE;
    bool has_drafts = false;
    for (size_t i = 0; status == EXIT_FINE && i < output->files.count; i++) {
        OutputFile *file = &output->files.items[i];
        const bool has_memory = !file->text.failed && lt_map_add(&current, file->name, i);
        status = has_memory ? draft_if_changed(file, folder) : lt_print_out_of_memory();
        has_drafts |= file->is_drafted;
    }
    if (status == EXIT_FINE && has_drafts && !lt_run_to_the_end(publish, &(Drafts){output, folder}))
        status = EXIT_FAULTS;

    LtError error;
    Sweep sweep = {folder, status == EXIT_FINE ? &current : NULL, &error};
    if (lt_folder_list(folder, remove_if_stale, &sweep, &error) != LT_OK && status == EXIT_FINE) {
        status = lt_print_fault(folder, &error);
    }
    lt_map_free(&current);
    return status;
}

ExitStatus lt_output_write(Output *output, const char *folder) {
    LtError error;
    if (strlen(folder) + 2 * OUTPUT_NAME_SIZE > LT_SYSTEM_PATH_SIZE) {
        lt_fail(&error, LT_BAD_NAME, "the path is too long");
        return lt_print_fault(folder, &error);
    }
    const Path first = path_in(folder, "assets.h", "");
    if (lt_folder_create_above(first.text, &error) != LT_OK) return lt_print_fault(first.text, &error);
    const LtFolderLock lock = lt_folder_lock(folder);
    const ExitStatus status = write_locked(output, folder);
    lt_folder_unlock(lock);
    return status;
}

void lt_output_free(Output *output) {
    for (size_t i = 0; i < output->files.count; i++) lt_buffer_free(&output->files.items[i].text);
    lt_free(output->allocator, output->files.items);
    *output = (Output){.allocator = output->allocator};
}
