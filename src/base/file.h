/* The machine's own files. Paths are UTF-8 on every system. Any thread. */
#ifndef LT_BASE_FILE_H
#define LT_BASE_FILE_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/hash.h"

#include <stdio.h>

enum { LT_SYSTEM_PATH_SIZE = 4096 };

typedef enum LtFileKind {
    LT_FILE_MISSING,
    LT_FILE_REGULAR,
    LT_FILE_FOLDER,
    LT_FILE_OTHER,
    LT_FILE_UNKNOWN /* the system will not say, as in a folder that may not be read; opening the path gives the cause */
} LtFileKind;

typedef struct LtFileInfo {
    LtFileKind kind;
    uint64_t size;
    uint64_t identity;        /* the same for every path to one file */
    uint64_t stamp;           /* changes when the file is written or replaced, or a folder's names change */
    int64_t modified_seconds; /* as time() counts them */
} LtFileInfo;

/* The `identity` of the file that has this number on this device. */
static inline uint64_t lt_file_identity(uint64_t device, uint64_t number) {
    return lt_hash_mix(lt_hash_mix(1, device), number);
}

/* Follows symbolic links. */
LtFileInfo lt_file_info(const char *path);

/* Whether two paths lead to one regular file. */
static inline bool lt_is_same_file(const char *one, const char *other) {
    const LtFileInfo a = lt_file_info(one), b = lt_file_info(other);
    return a.kind == LT_FILE_REGULAR && b.kind == LT_FILE_REGULAR && a.identity == b.identity;
}

/* Whether the path's last part is a symbolic link or, on Windows, a junction. Its target need not exist. */
bool lt_file_is_link(const char *path);

/* The absolute path of a file that exists, with every link followed. Only compare it with other results of this. */
bool lt_path_resolve(const char *path, char resolved[LT_SYSTEM_PATH_SIZE]);

/* A regular file, open for reading by several threads at once. It is never mapped, because touching a mapped file that
 * has shrunk kills the process. */
typedef struct LtFile {
    intptr_t handle;
    LtFileInfo info; /* when it was opened */
} LtFile;

LtStatus lt_file_open(const char *path, LtFile *file, LtError *error);

/* Reads exactly `size` bytes, or fails. */
LtStatus lt_file_read(const LtFile *file, uint64_t offset, void *buffer, size_t size, LtError *error);
void lt_file_close(LtFile *file);

/* Whether the file may be kept open for a long time. False once the process uses half of the open files that the system
 * allows it, so that the other half stays free. */
bool lt_file_may_stay_open(const LtFile *file);

/* The files that programs have open for writing, on a system that can only tell by going through all of them.
 * Zero, or zero with an allocator, has not looked yet. */
typedef struct LtWriters {
    const LtAllocator *allocator;
    LT_ARRAY(uint64_t) identities;
    bool has_looked;
} LtWriters;

/* Whether some program has the file open for writing. False where the system cannot tell. Calls that share `writers`
 * share one look, so they may miss a program that opened the file after the first of them. */
bool lt_file_is_being_written(const char *path, LtWriters *writers);

static inline void lt_writers_free(LtWriters *writers) {
    lt_free(writers->allocator, writers->identities.items);
}

/* For a path that exists: true if the part from `start` on is surely spelled as the disk spells it. If not, as on a
 * disk that ignores case, only the folders' listings can tell. */
bool lt_file_is_surely_exact(const char *path, size_t start);

/* Calls `visit` for each name in a folder, in no order, until it returns something other than LT_OK. */
typedef LtStatus LtFolderVisitor(const char *name, void *context);
LtStatus lt_folder_list(const char *path, LtFolderVisitor *visit, void *context, LtError *error);

/* Makes one folder. One that exists is fine. */
LtStatus lt_folder_create(const char *path, LtError *error);

/* The same for a folder that other users may not look into. */
LtStatus lt_folder_create_private(const char *path, LtError *error);

/* Flushes a folder's names all the way to the disk. If this fails, errno has the cause. */
bool lt_folder_sync(const char *path);

/* fopen. */
FILE *lt_stream_open(const char *path, const char *mode);

/* Flushes a stream all the way to the disk. */
bool lt_stream_sync(FILE *stream);

/* Both put one file in another's place, in one step, or set errno. Windows cannot do that while a program has the old
 * file open. There, the first takes two steps instead, and the second waits a few seconds for the file to be closed. */
bool lt_file_replace(const char *from, const char *to);
bool lt_file_rename(const char *from, const char *to);

/* Removes a file or an empty folder, or sets errno. */
bool lt_file_remove(const char *path);

bool lt_path_is_absolute(const char *path);

/* These give absolute paths with `/`, or false. */
bool lt_working_folder(char path[LT_SYSTEM_PATH_SIZE]);
bool lt_executable_path(char path[LT_SYSTEM_PATH_SIZE]);

/* Where this user's programs keep their data. It may not exist yet. */
LtStatus lt_user_data_folder(char path[LT_SYSTEM_PATH_SIZE], LtError *error);

/* False if the variable is unset or empty. On Windows getenv would not give UTF-8. */
bool lt_path_from_environment(const char *variable, char path[LT_SYSTEM_PATH_SIZE]);

/* Removes a variable from this process's environment. Call it before any thread starts. */
void lt_environment_remove(const char *variable);

uint32_t lt_process_id(void);
bool lt_stream_is_terminal(FILE *stream);

/* Runs a tool's `main` so that its arguments and its output are UTF-8, with `/` in paths, on every system. */
typedef int LtCommandLine(int count, char **arguments, void *context);
int lt_run_command_line(LtCommandLine *run, int count, char **arguments, void *context);

#endif
