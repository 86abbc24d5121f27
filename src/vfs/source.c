#include "vfs/source.h"

#include <stdio.h>
#include <string.h>

enum { MOST_OWN_BYTES = 64 * 1024 * 1024 };

LtStatus lt_source_read_own(const LtSource *source, const char *path, LtBuffer *bytes, LtError *error) {
    LtSourceFile file = {0};
    LT_TRY(source->kind->open(source, path, &file, error));
    LtStatus status = LT_OK;
    if (file.size > MOST_OWN_BYTES) {
        status = lt_fail(error, LT_TOO_LARGE, "the file is larger than 64 MiB");
    } else {
        unsigned char *room = lt_buffer_extend(bytes, (size_t)file.size);
        status = room ? source->kind->read(source, &file, 0, room, (size_t)file.size, error) : lt_fail_memory(error);
    }
    if (source->kind->close) source->kind->close(&file);
    return status;
}

LtStatus lt_source_offer(LtEntry file, const char *folder, LtListing listing, LtEntryVisitor *visit, void *context) {
    const char *rest = lt_path_within(file.path, folder);
    if (!rest || !*rest || (listing == LT_LIST_FILES && lt_path_is_junk(rest))) return LT_OK;
    if (listing != LT_LIST_CHILDREN) return visit(&file, context);

    char child[LT_NAME_SIZE];
    snprintf(child, sizeof child, "%.*s", (int)((size_t)(rest - file.path) + strcspn(rest, "/")), file.path);
    return visit(&(LtEntry){.path = child}, context);
}

const char *lt_file_of_entry(const char *path, char file[LT_NAME_SIZE]) {
    const char *within = lt_path_within(path, LT_COOKED_FOLDER);
    const char *key = within ? strrchr(within, '/') : NULL;
    if (!key) return path;
    snprintf(file, LT_NAME_SIZE, "%.*s", (int)(key - within), within);
    return file;
}
