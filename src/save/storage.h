/* Where a store's saves are kept, with the changes that are on their way there. storage_desktop.c has a folder and a
 * thread for that, and storage_web.c has IndexedDB. Main thread. */
#ifndef LT_SAVE_STORAGE_H
#define LT_SAVE_STORAGE_H

#include "base/buffer.h"
#include "save/names.h"

typedef struct LtSaveStorage LtSaveStorage;

/* Creates nothing on the disk. The allocator must outlive the storage. */
LtStatus lt_save_storage_open(const LtSaveName *folder, const LtAllocator *allocator, LtSaveStorage **storage,
                              LtError *error);

/* Changes that are still pending are finished first. NULL is fine. */
void lt_save_storage_close(LtSaveStorage *storage);

/* Starts to write a copy of `content` or, if that is NULL, to remove the save. An old save that cannot be read, or that
 * holds more than `most_bytes`, is kept under another name. */
LtStatus lt_save_storage_change(LtSaveStorage *storage, const LtSaveName *name, const LtBytes *content,
                                size_t most_bytes, LtError *error);

/* As lt_save_status. */
LtStatus lt_save_storage_status(LtSaveStorage *storage, const LtSaveName *name);

/* Blocks, where that is possible, until this save is not pending. NULL waits for all. */
void lt_save_storage_wait(LtSaveStorage *storage, const LtSaveName *name);

/* Gives each change that has failed, once. False when there are no more. */
bool lt_save_storage_take_failure(LtSaveStorage *storage, LtSaveName *name, LtError *error);

/* These two see the pending changes. The list is in no order. Free the results even on failure. */
LtStatus lt_save_storage_read(LtSaveStorage *storage, const LtSaveName *name, size_t most_bytes, LtBuffer *content,
                              LtError *error);
LtStatus lt_save_storage_list(LtSaveStorage *storage, LtSaveNames *names, LtError *error);

#endif
