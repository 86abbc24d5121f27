#include "base/whole_file.h"

#include <errno.h>
#include <string.h>

LtStatus lt_file_read_whole(const char *path, LtBuffer *bytes, LtError *error) {
    LtFile file;
    LT_TRY(lt_file_open(path, &file, error));
    const size_t size = (size_t)file.info.size;
    unsigned char *room = size == file.info.size ? lt_buffer_extend(bytes, size) : NULL;
    const LtStatus status = room ? lt_file_read(&file, 0, room, size, error) : lt_fail_memory(error);
    lt_file_close(&file);
    return status;
}

LtStatus lt_folder_create_above(const char *path, LtError *error) {
    char folder[LT_SYSTEM_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", path);
    char *slash = strrchr(folder, '/');
    if (!slash || slash == folder) return LT_OK;
    *slash = '\0';
    if (lt_file_info(folder).kind == LT_FILE_FOLDER) return LT_OK;
    LT_TRY(lt_folder_create_above(folder, error));
    return lt_folder_create(folder, error);
}

static LtStatus fail_to_write(LtError *error) {
    return lt_fail(error, LT_IO_ERROR, "cannot be written: %s", strerror(errno));
}

LtStatus lt_new_file_open(LtNewFile *file, const char *path, LtError *error) {
    /* A device or a pipe, such as /dev/stdout, must be written to and never replaced. */
    *file = (LtNewFile){.path = path, .in_place = lt_file_info(path).kind == LT_FILE_OTHER};
    const int length = snprintf(file->draft_path, sizeof file->draft_path, "%s.%u~", path, (unsigned)lt_process_id());
    if (length >= (int)sizeof file->draft_path) return lt_fail(error, LT_BAD_NAME, "the path is too long");
    LT_TRY(lt_folder_create_above(path, error));
    file->stream = lt_stream_open(file->in_place ? path : file->draft_path, "wb");
    return file->stream ? LT_OK : fail_to_write(error);
}

typedef struct DraftSweep {
    const char *path;
    int name_start;
    LtWriters writers;
} DraftSweep;

static LtStatus remove_if_abandoned(const char *name, void *context) {
    DraftSweep *sweep = context;
    const char *file_name = sweep->path + sweep->name_start;
    const size_t length = strlen(file_name);
    if (strncmp(name, file_name, length) != 0 || name[length] != '.') return LT_OK;
    const size_t digits = strspn(name + length + 1, "0123456789");
    if (digits == 0 || strcmp(name + length + 1 + digits, "~") != 0) return LT_OK;
    char draft[LT_SYSTEM_PATH_SIZE];
    snprintf(draft, sizeof draft, "%.*s%s", sweep->name_start, sweep->path, name);
    if (!lt_file_is_being_written(draft, &sweep->writers)) lt_file_remove(draft);
    return LT_OK;
}

void lt_remove_abandoned_drafts(const char *path) {
    const char *slash = strrchr(path, '/');
    DraftSweep sweep = {.path = path, .name_start = slash ? (int)(slash - path) + 1 : 0};
    char folder[LT_SYSTEM_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", sweep.name_start, path);
    LtError ignored;
    lt_folder_list(folder, remove_if_abandoned, &sweep, &ignored);
    lt_writers_free(&sweep.writers);
}

LtStatus lt_new_file_write(LtNewFile *file, LtBytes bytes, LtError *error) {
    const bool written = bytes.size == 0 || fwrite(bytes.data, 1, bytes.size, file->stream) == bytes.size;
    return written ? LT_OK : fail_to_write(error);
}

LtStatus lt_new_file_commit(LtNewFile *file, LtError *error) {
    LtStatus status = lt_stream_sync(file->stream) ? LT_OK : fail_to_write(error);
    if (fclose(file->stream) != 0 && status == LT_OK) status = fail_to_write(error);
    file->stream = NULL;
    if (status == LT_OK && !file->in_place && !lt_file_replace(file->draft_path, file->path)) {
        status = fail_to_write(error);
    }
    if (status != LT_OK) lt_new_file_abandon(file);
    return status;
}

void lt_new_file_abandon(LtNewFile *file) {
    if (file->stream) fclose(file->stream);
    file->stream = NULL;
    lt_file_remove(file->draft_path);
}

LtStatus lt_file_write_whole(const char *path, LtBytes bytes, LtError *error) {
    LtNewFile file;
    LT_TRY(lt_new_file_open(&file, path, error));
    if (lt_new_file_write(&file, bytes, error) == LT_OK) return lt_new_file_commit(&file, error);
    lt_new_file_abandon(&file);
    return error->status;
}
