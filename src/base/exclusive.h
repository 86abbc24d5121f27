/* For writing files in steps that belong together. */
#ifndef LT_BASE_EXCLUSIVE_H
#define LT_BASE_EXCLUSIVE_H

#include <lantern/base.h>

/* Waits until no other program has locked the folder, and locks it. On a disk without locks it goes on at once. A lock
 * ends with its program. */
typedef struct LtFolderLock {
    intptr_t handle;
} LtFolderLock;

LtFolderLock lt_folder_lock(const char *path);
void lt_folder_unlock(LtFolderLock lock);

/* Runs a short function to its end even if the program is killed meanwhile, and gives its result. Windows holds back
 * only Ctrl+C. Elsewhere it runs in a copy of the program, so there must be no other threads, and what it changes in
 * memory is lost. */
bool lt_run_to_the_end(bool (*run)(const void *context), const void *context);

#endif
