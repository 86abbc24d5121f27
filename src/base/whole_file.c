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
