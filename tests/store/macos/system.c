#define _GNU_SOURCE          /* NOLINT(bugprone-reserved-identifier): as in the files that this one includes */
#define _FILE_OFFSET_BITS 64 /* NOLINT(bugprone-reserved-identifier) */

#include "system.h"

#include "base/file.h"
#include "base/text.h"
#include "base/thread.h"

#include <dirent.h>
#include <fcntl.h>
#include <libproc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static atomic_int folder_listings, process_listings, other_process;

int take_folder_listings(void) {
    return atomic_exchange(&folder_listings, 0);
}

int take_process_listings(void) {
    return atomic_exchange(&process_listings, 0);
}

void show_process(int process) {
    other_process = process;
}

/* ---- The disk ---- */

/* Gives a path the case that it has on the real disk, if it is there in any. */
static void correct_case(char *path) {
    char *slash = strrchr(path, '/');
    if (access(path, F_OK) == 0 || !slash) return;
    *slash = '\0';
    correct_case(path);
    *slash = '/';
    /* Most of the tests' names are in lower case, and finding them so keeps the simulation itself linear. */
    for (char *c = slash; *c; c++) *c = (char)lt_ascii_lower(*c);
    if (access(path, F_OK) == 0) return;

    *slash = '\0';
    DIR *folder = opendir(path);
    *slash = '/';
    if (!folder) return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (lt_text_equal_caseless(entry->d_name, slash + 1)) memcpy(slash + 1, entry->d_name, strlen(slash + 1));
    }
    closedir(folder);
}

static const char *on_disk(const char *path) {
    static _Thread_local char corrected[LT_SYSTEM_PATH_SIZE];
    snprintf(corrected, sizeof corrected, "%s", path);
    correct_case(corrected);
    return corrected;
}

/* ---- The processes ---- */

static int give_list(const void *items, size_t items_size, void *buffer, int size) {
    if (!buffer) return (int)items_size;
    const size_t filled = LT_MIN(items_size, (size_t)size);
    memcpy(buffer, items, filled);
    return (int)filled;
}

int proc_listpids(uint32_t type, uint32_t user, void *buffer, int size) {
    if (type != PROC_UID_ONLY || user != getuid()) return 0;
    if (buffer) process_listings++;
    const int processes[] = {getpid(), other_process};
    return give_list(processes, sizeof processes, buffer, size);
}

int proc_pidinfo(int process, int flavor, uint64_t argument, void *buffer, int size) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd", process);
    DIR *folder = flavor == PROC_PIDLISTFDS && argument == 0 ? opendir(path) : NULL;
    if (!folder) return 0;
    struct proc_fdinfo descriptors[256];
    size_t count = 0;
    for (const struct dirent *entry = readdir(folder); entry && count < LT_COUNT(descriptors);
         entry = readdir(folder)) {
        if (entry->d_name[0] == '.') continue;
        descriptors[count++] = (struct proc_fdinfo){(int32_t)strtol(entry->d_name, NULL, 10), PROX_FDTYPE_VNODE};
    }
    closedir(folder);
    return give_list(descriptors, count * sizeof *descriptors, buffer, size);
}

int proc_pidfdinfo(int process, int descriptor, int flavor, void *buffer, int size) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", process, descriptor);
    struct stat link, file;
    if (flavor != PROC_PIDFDVNODEINFO || lstat(path, &link) != 0 || stat(path, &file) != 0) return 0;
    /* The link's permissions say how the file was opened. */
    const struct vnode_fdinfo info = {{link.st_mode & S_IWUSR ? FWRITE : 0}, {{(uint32_t)file.st_dev, file.st_ino}}};
    return give_list(&info, sizeof info, buffer, size);
}

/* ---- The library's file layer, on top of those ---- */

#define stat(path, status) stat(on_disk(path), status)
#define access(path, mode) access(on_disk(path), mode)
#define open(path, flags) open(on_disk(path), flags)
#define opendir(path) (folder_listings++, opendir(on_disk(path)))
#include "base/file_posix.c" /* NOLINT(bugprone-suspicious-include) */

#define __APPLE__ 1                  /* NOLINT(bugprone-reserved-identifier) */
#include "base/file_writers_posix.c" /* NOLINT(bugprone-suspicious-include) */
