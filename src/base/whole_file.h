/* Reading a file in one go, and writing one so that a full disk or a kill leaves the earlier one whole. */
#ifndef LT_BASE_WHOLE_FILE_H
#define LT_BASE_WHOLE_FILE_H

#include "base/file.h"

/* Appends a file's bytes to the buffer. */
LtStatus lt_file_read_whole(const char *path, LtBuffer *bytes, LtError *error);

/* Makes the folders that a file's path runs through. */
LtStatus lt_folder_create_above(const char *path, LtError *error);

/* A file that is written beside its place, under a name that counts as junk, and moved there when it is complete. */
typedef struct LtNewFile {
    FILE *stream;
    const char *path;
    char draft_path[LT_SYSTEM_PATH_SIZE];
    bool in_place;
} LtNewFile;

/* Makes the folders above it, too. `path` must outlive the file. After LT_OK, call commit or abandon. */
LtStatus lt_new_file_open(LtNewFile *file, const char *path, LtError *error);
LtStatus lt_new_file_write(LtNewFile *file, LtBytes bytes, LtError *error);
LtStatus lt_new_file_commit(LtNewFile *file, LtError *error);
void lt_new_file_abandon(LtNewFile *file);

/* Removes the unfinished copies of a file that killed programs have left. */
void lt_remove_abandoned_drafts(const char *path);

/* Open, write and commit. */
LtStatus lt_file_write_whole(const char *path, LtBytes bytes, LtError *error);

#endif
