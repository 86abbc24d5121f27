#include "base/exclusive.h"

#include "base/file.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static HANDLE handle_of(LtFolderLock lock) {
    return (HANDLE)lock.handle; /* NOLINT(performance-no-int-to-ptr): it was a handle */
}

LtFolderLock lt_folder_lock(const char *path) {
    char name[64];
    snprintf(name, sizeof name, "lantern-folder-%llx", (unsigned long long)lt_file_info(path).identity);
    const HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (mutex) WaitForSingleObject(mutex, INFINITE);
    return (LtFolderLock){(intptr_t)mutex};
}

void lt_folder_unlock(LtFolderLock lock) {
    if (!lock.handle) return;
    ReleaseMutex(handle_of(lock));
    CloseHandle(handle_of(lock));
}

bool lt_run_to_the_end(bool (*run)(const void *context), const void *context) {
    SetConsoleCtrlHandler(NULL, TRUE);
    const bool result = run(context);
    SetConsoleCtrlHandler(NULL, FALSE);
    return result;
}
