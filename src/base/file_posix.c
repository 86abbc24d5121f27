#define _GNU_SOURCE          /* NOLINT(bugprone-reserved-identifier): strict C11 hides POSIX */
#define _FILE_OFFSET_BITS 64 /* NOLINT(bugprone-reserved-identifier) */

#include "base/file.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static LtStatus fail_with_errno(LtError *error, const char *action) {
    if (errno == ENOENT || errno == ENOTDIR) return lt_fail(error, LT_NOT_FOUND, "not found");
    return lt_fail(error, LT_IO_ERROR, "cannot be %s: %s", action,
                   errno == EACCES ? "permission denied" : strerror(errno));
}

static uint64_t mix_time(uint64_t hash, struct timespec time) {
    return lt_hash_mix(lt_hash_mix(hash, (uint64_t)time.tv_sec), (uint64_t)time.tv_nsec);
}

static LtFileInfo info_from(const struct stat *status) {
    LtFileInfo info = {.kind = LT_FILE_OTHER, .size = (uint64_t)status->st_size};
    info.modified_seconds = (int64_t)status->st_mtim.tv_sec;
    if (S_ISREG(status->st_mode)) info.kind = LT_FILE_REGULAR;
    if (S_ISDIR(status->st_mode)) info.kind = LT_FILE_FOLDER;
    info.identity = lt_file_identity((uint64_t)status->st_dev, (uint64_t)status->st_ino);
    /* The change time catches a tool that puts the modification time back. */
    info.stamp = mix_time(mix_time(lt_hash_mix(info.identity, info.size), status->st_mtim), status->st_ctim);
    return info;
}

LtFileInfo lt_file_info(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) return info_from(&status);
    return (LtFileInfo){.kind = errno == EACCES || errno == EPERM || errno == EIO ? LT_FILE_UNKNOWN : LT_FILE_MISSING};
}

bool lt_file_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool lt_path_resolve(const char *path, char resolved[LT_SYSTEM_PATH_SIZE]) {
    return realpath(path, resolved) != NULL;
}

LtStatus lt_file_open(const char *path, LtFile *file, LtError *error) {
    const int flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK; /* so that a named pipe is refused, not waited for */
    const int handle = open(path, flags);
    if (handle < 0) return fail_with_errno(error, "opened");

    struct stat status;
    *file = (LtFile){.handle = handle, .info = fstat(handle, &status) == 0 ? info_from(&status) : (LtFileInfo){0}};
    if (file->info.kind == LT_FILE_REGULAR) return LT_OK;
    close(handle);
    return lt_fail(error, LT_NOT_FOUND, "this is %s", file->info.kind == LT_FILE_FOLDER ? "a folder" : "not a file");
}

LtStatus lt_file_read(const LtFile *file, uint64_t offset, void *buffer, size_t size, LtError *error) {
    for (size_t done = 0; done < size;) {
        const size_t wanted = LT_MIN(size - done, 1024 * LT_MIB);
        const ssize_t got = pread((int)file->handle, (char *)buffer + done, wanted, (off_t)(offset + done));
        if (got == 0) return lt_fail(error, LT_IO_ERROR, "the file has shrunk since it was opened");
        if (got < 0 && errno != EINTR) return fail_with_errno(error, "read");
        if (got > 0) done += (size_t)got;
    }
    return LT_OK;
}

void lt_file_close(LtFile *file) {
    close((int)file->handle);
    file->handle = -1;
}

bool lt_file_may_stay_open(const LtFile *file) {
#ifdef __EMSCRIPTEN__
    /* A download is removed once it is mounted, so it could not be opened again. */
    (void)file;
    return true;
#else
    /* open gives the lowest number that is free, so a file's number says how many are in use. */
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) != 0 || (rlim_t)file->handle < limit.rlim_cur / 2;
#endif
}

LtStatus lt_folder_list(const char *path, LtFolderVisitor *visit, void *context, LtError *error) {
    DIR *folder = opendir(path);
    if (!folder) return fail_with_errno(error, "listed");

    LtStatus status = LT_OK;
    for (const struct dirent *entry = readdir(folder); entry && status == LT_OK; entry = readdir(folder)) {
        if (lt_text_equal(entry->d_name, ".") || lt_text_equal(entry->d_name, "..")) continue;
        status = visit(entry->d_name, context);
    }
    closedir(folder);
    return status;
}

bool lt_file_is_surely_exact(const char *path, size_t start) {
    char other[LT_SYSTEM_PATH_SIZE];
    snprintf(other, sizeof other, "%s", path);
    for (char *c = other + start; *c; c++) {
        *c = (char)(lt_ascii_lower(*c) == *c ? lt_ascii_upper(*c) : lt_ascii_lower(*c));
    }
    /* Without ASCII letters there is no other case to try, though other letters may have one. */
    if (lt_text_equal(other, path)) return lt_text_is_ascii(path + start);
    return access(other, F_OK) != 0;
}

static LtStatus create_folder(const char *path, mode_t permissions, LtError *error) {
    if (mkdir(path, permissions) == 0) return LT_OK;
    const int cause = errno;
    if (lt_file_info(path).kind == LT_FILE_FOLDER) return LT_OK;
    return lt_fail(error, LT_IO_ERROR, "the folder cannot be created: %s", strerror(cause));
}

LtStatus lt_folder_create(const char *path, LtError *error) {
    return create_folder(path, 0777, error);
}

LtStatus lt_folder_create_private(const char *path, LtError *error) {
    return create_folder(path, 0700, error);
}

static bool sync_handle(int handle) {
#ifdef F_FULLFSYNC
    /* On macOS, fsync stops at the drive's own cache. Not every disk has this. */
    if (fcntl(handle, F_FULLFSYNC) == 0) return true;
#endif
    return fsync(handle) == 0 || errno == EINVAL;
}

bool lt_folder_sync(const char *path) {
    const int handle = open(path, O_RDONLY | O_CLOEXEC);
    if (handle < 0) return false;
    const bool is_synced = sync_handle(handle);
    const int cause = errno;
    close(handle);
    errno = cause;
    return is_synced;
}

FILE *lt_stream_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool lt_stream_sync(FILE *stream) {
    return fflush(stream) == 0 && sync_handle(fileno(stream));
}

bool lt_file_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool lt_file_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool lt_file_remove(const char *path) {
    return remove(path) == 0;
}

bool lt_path_is_absolute(const char *path) {
    return path[0] == '/';
}

bool lt_working_folder(char path[LT_SYSTEM_PATH_SIZE]) {
    return getcwd(path, LT_SYSTEM_PATH_SIZE) != NULL;
}

bool lt_executable_path(char path[LT_SYSTEM_PATH_SIZE]) {
#ifdef __APPLE__
    char unresolved[LT_SYSTEM_PATH_SIZE];
    uint32_t size = sizeof unresolved;
    return _NSGetExecutablePath(unresolved, &size) == 0 && realpath(unresolved, path) != NULL;
#else
    const ssize_t length = readlink("/proc/self/exe", path, LT_SYSTEM_PATH_SIZE - 1);
    if (length > 0) path[length] = '\0';
    return length > 0;
#endif
}

LtStatus lt_user_data_folder(char path[LT_SYSTEM_PATH_SIZE], LtError *error) {
#ifdef __APPLE__
    const char *within_home = "Library/Application Support";
#else
    const char *within_home = ".local/share";
    /* The XDG specification says to ignore a relative path. */
    if (lt_path_from_environment("XDG_DATA_HOME", path) && lt_path_is_absolute(path)) return LT_OK;
#endif
    const char *home = getenv("HOME");
    const bool has_home = home && lt_path_is_absolute(home);
    if (has_home && snprintf(path, LT_SYSTEM_PATH_SIZE, "%s/%s", home, within_home) < LT_SYSTEM_PATH_SIZE) return LT_OK;
    return lt_fail(error, LT_IO_ERROR, "there is no folder for the user's data; set HOME to a folder's whole path");
}

bool lt_path_from_environment(const char *variable, char path[LT_SYSTEM_PATH_SIZE]) {
    const char *value = getenv(variable);
    return value && *value && snprintf(path, LT_SYSTEM_PATH_SIZE, "%s", value) < LT_SYSTEM_PATH_SIZE;
}

void lt_environment_remove(const char *variable) {
    unsetenv(variable);
}

uint32_t lt_process_id(void) {
    return (uint32_t)getpid();
}

bool lt_stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}

int lt_run_command_line(LtCommandLine *run, int count, char **arguments, void *context) {
    return run(count, arguments, context);
}
