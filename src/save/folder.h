/* The save folder on a disk. These calls block. One thread may change saves while another reads them. */
#ifndef LT_SAVE_FOLDER_H
#define LT_SAVE_FOLDER_H

#include "base/file.h"
#include "save/names.h"

typedef struct LtSaveFolder {
    const LtAllocator *allocator;
    char path[LT_SYSTEM_PATH_SIZE / 2]; /* the other half is for the paths within it */
    bool has_removed_drafts;
} LtSaveFolder;

/* Finds its place within the user's data folder. */
LtStatus lt_save_folder_init(LtSaveFolder *folder, const LtSaveName *name, const LtAllocator *allocator,
                             LtError *error);

/* Each takes effect in one step, and is on the disk when it returns. An old file that lt_save_folder_read would refuse
 * is kept under another name. */
LtStatus lt_save_folder_write(LtSaveFolder *folder, const LtSaveName *name, LtBytes content, size_t most_bytes,
                              LtError *error);
LtStatus lt_save_folder_remove(const LtSaveFolder *folder, const LtSaveName *name, size_t most_bytes, LtError *error);

/* LT_OK, LT_NOT_FOUND, or LT_IO_ERROR if the system will not say. */
LtStatus lt_save_folder_find(const LtSaveFolder *folder, const LtSaveName *name);

LtStatus lt_save_folder_read(const LtSaveFolder *folder, const LtSaveName *name, size_t most_bytes, LtBuffer *content,
                             LtError *error);
LtStatus lt_save_folder_list(const LtSaveFolder *folder, LtSaveNames *names, LtError *error);

#endif
