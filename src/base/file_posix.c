#define _GNU_SOURCE          /* NOLINT(bugprone-reserved-identifier): for file leases */
#define _FILE_OFFSET_BITS 64 /* NOLINT(bugprone-reserved-identifier) */

#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static LtStatus fail_with_errno(LtError *error, const char *action) {
    if (errno == ENOENT || errno == ENOTDIR) return lt_fail(error, LT_NOT_FOUND, "not found");
    return lt_fail(error, LT_IO_ERROR, "cannot be %s: %s", action, strerror(errno));
}

static uint64_t mix_time(uint64_t hash, struct timespec time) {
    return lt_hash_mix(lt_hash_mix(hash, (uint64_t)time.tv_sec), (uint64_t)time.tv_nsec);
}

static LtFileInfo info_from(const struct stat *status) {
    LtFileInfo info = {.kind = LT_FILE_OTHER, .size = (uint64_t)status->st_size};
    if (S_ISREG(status->st_mode)) info.kind = LT_FILE_REGULAR;
    if (S_ISDIR(status->st_mode)) info.kind = LT_FILE_FOLDER;
    info.identity = lt_hash_mix(lt_hash_mix(1, (uint64_t)status->st_dev), (uint64_t)status->st_ino);
    /* The change time catches a tool that puts the modification time back. */
    info.stamp = mix_time(mix_time(lt_hash_mix(info.identity, info.size), status->st_mtim), status->st_ctim);
    return info;
}

LtFileInfo lt_file_info(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? info_from(&status) : (LtFileInfo){0};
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

bool lt_file_is_being_written(const char *path) {
#ifdef __linux__
    const int handle = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (handle < 0) return false;
    /* Linux refuses a read lease while there is a writer. One who arrives during the lease raises a signal, so it has
     * to be a signal that is ignored by default. */
    const bool refused = fcntl(handle, F_SETSIG, SIGURG) == 0 && fcntl(handle, F_SETLEASE, F_RDLCK) != 0;
    const bool has_writer = refused && errno == EAGAIN;
    close(handle);
    return has_writer;
#else
    (void)path;
    return false;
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

static LtStatus stop_at_name(const char *name, void *wanted) {
    return lt_text_equal(name, wanted) ? LT_CANCELLED : LT_OK;
}

static bool opens_in_other_case(char *path, size_t start) {
    bool has_letters = false;
    for (char *c = path + start; *c; c++) {
        const char other = (char)(lt_ascii_lower(*c) == *c ? lt_ascii_upper(*c) : lt_ascii_lower(*c));
        has_letters = has_letters || other != *c;
        *c = other;
    }
    return !has_letters || access(path, F_OK) == 0;
}

bool lt_file_is_spelled_exactly(const char *path, size_t start) {
    char copy[LT_SYSTEM_PATH_SIZE];
    snprintf(copy, sizeof copy, "%s", path);
    if (!opens_in_other_case(copy, start)) return true;

    /* Only the folders' own listings can tell. */
    snprintf(copy, sizeof copy, "%s", path);
    for (char *slash = strrchr(copy, '/'); slash && (size_t)(slash - copy) + 1 >= start; slash = strrchr(copy, '/')) {
        *slash = '\0';
        LtError error;
        if (lt_folder_list(slash == copy ? "/" : copy, stop_at_name, slash + 1, &error) == LT_OK) return false;
    }
    return true;
}

LtStatus lt_folder_create(const char *path, LtError *error) {
    if (mkdir(path, 0777) == 0) return LT_OK;
    const int cause = errno;
    if (lt_file_info(path).kind == LT_FILE_FOLDER) return LT_OK;
    return lt_fail(error, LT_IO_ERROR, "the folder cannot be created: %s", strerror(cause));
}

FILE *lt_stream_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool lt_stream_sync(FILE *stream) {
    return fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL);
}

bool lt_file_replace(const char *from, const char *to) {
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

bool lt_path_from_environment(const char *variable, char path[LT_SYSTEM_PATH_SIZE]) {
    const char *value = getenv(variable);
    return value && *value && snprintf(path, LT_SYSTEM_PATH_SIZE, "%s", value) < LT_SYSTEM_PATH_SIZE;
}

uint32_t lt_process_id(void) {
    return (uint32_t)getpid();
}

bool lt_stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}

int lt_run_command_line(int (*run)(int count, char **arguments), int count, char **arguments) {
    return run(count, arguments);
}
