#include "base/file.h"
#include "base/text.h"

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>
#include <windows.h>

#include <shellapi.h>

/* Whatever is open here, an editor may still write, rename or delete. */
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef struct WidePath {
    wchar_t text[LT_SYSTEM_PATH_SIZE];
} WidePath;

static HANDLE handle_of(intptr_t number) {
    return (HANDLE)number; /* NOLINT(performance-no-int-to-ptr): the C runtime keeps handles as integers */
}

static bool to_wide(const char *text, wchar_t *wide, size_t capacity) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, (int)capacity) > 0;
}

static bool from_wide(const wchar_t *wide, char *text, size_t capacity) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)capacity, NULL, NULL) > 0;
}

/* A path that cannot be converted becomes the empty one, which every call refuses as not found. */
static const wchar_t *widen(const char *path, WidePath *wide) {
    enum { LONGEST_PLAIN = MAX_PATH - 13, PREFIX_ROOM = 6 };
    WidePath given;
    if (!to_wide(path, given.text, LT_COUNT(given.text))) return L"";
    wchar_t *full = wide->text + PREFIX_ROOM;
    const DWORD room = LT_COUNT(wide->text) - PREFIX_ROOM;
    const DWORD length = GetFullPathNameW(given.text, room, full, NULL);
    if (length == 0 || length >= room) return L"";
    if (length <= LONGEST_PLAIN || wcsncmp(full, L"\\\\?\\", 4) == 0) return full;

    /* Only with these prefixes may a path be longer than MAX_PATH. */
    const bool is_share = full[0] == L'\\';
    return is_share ? wmemcpy(full - 6, L"\\\\?\\UNC", 7) : wmemcpy(full - 4, L"\\\\?\\", 4);
}

static void use_forward_slashes(char *path) {
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
}

static bool means_not_found(DWORD code) {
    return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND || code == ERROR_INVALID_NAME ||
           code == ERROR_DIRECTORY || code == ERROR_DELETE_PENDING;
}

static LtStatus fail_with_code(LtError *error, DWORD code, const char *what) {
    if (code == ERROR_ACCESS_DENIED) return lt_fail(error, LT_IO_ERROR, "%s: permission denied", what);
    wchar_t wide[256];
    char cause[3 * LT_COUNT(wide)];
    const DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD length = FormatMessageW(flags, NULL, code, 0, wide, LT_COUNT(wide), NULL);
    while (length > 0 && wcschr(L" .\r\n", wide[length - 1])) wide[--length] = L'\0';
    if (length == 0 || !from_wide(wide, cause, sizeof cause)) snprintf(cause, sizeof cause, "error %lu", code);
    return lt_fail(error, LT_IO_ERROR, "%s: %s", what, cause);
}

static LtStatus fail_with_last_error(LtError *error, const char *what) {
    const DWORD code = GetLastError();
    return means_not_found(code) ? lt_fail(error, LT_NOT_FOUND, "not found") : fail_with_code(error, code, what);
}

static HANDLE open_existing(const char *path, DWORD access, DWORD sharing) {
    WidePath wide;
    const DWORD folders_too = FILE_FLAG_BACKUP_SEMANTICS;
    return CreateFileW(widen(path, &wide), access, sharing, NULL, OPEN_EXISTING, folders_too, NULL);
}

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

/* The 128-bit id, since the 64-bit index is not unique on ReFS. A volume that has no ids fails the call, or gives all
 * zeros or all ones. */
static bool identify_by_id(HANDLE handle, uint64_t *identity) {
    struct {
        uint64_t volume, halves[2];
    } id; /* FILE_ID_INFO, which older headers lack */
    if (!GetFileInformationByHandleEx(handle, FileIdInfo, &id, sizeof id)) return false;
    const uint64_t *halves = id.halves;
    *identity = lt_hash_mix(lt_file_identity(id.volume, halves[0]), halves[1]);
    return halves[0] == UINT64_MAX ? halves[1] != UINT64_MAX && halves[1] != 0 : halves[0] != 0 || halves[1] != 0;
}

/* By the path with its links followed, or else by the path as it was given. */
static uint64_t identity_by_path(HANDLE handle, const char *path) {
    WidePath wide;
    const DWORD length = GetFinalPathNameByHandleW(handle, wide.text, LT_COUNT(wide.text), VOLUME_NAME_NT);
    const wchar_t *name = length > 0 && length < LT_COUNT(wide.text) ? wide.text : widen(path, &wide);
    return lt_hash_bytes(0, name, wcslen(name) * sizeof *name);
}

static LtFileInfo info_from(HANDLE handle, const char *path) {
    enum { TICKS_PER_SECOND = 10000000 };
    const int64_t seconds_from_1601_to_1970 = 11644473600;
    BY_HANDLE_FILE_INFORMATION file;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &file)) {
        return (LtFileInfo){.kind = LT_FILE_OTHER};
    }
    LtFileInfo info = {
        .kind = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? LT_FILE_FOLDER : LT_FILE_REGULAR,
        .size = join(file.nFileSizeHigh, file.nFileSizeLow),
    };
    const uint64_t written = join(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime);
    info.modified_seconds = (int64_t)(written / TICKS_PER_SECOND) - seconds_from_1601_to_1970;
    /* A folder has no hard links, so its path identifies it even on a volume whose ids are wrong. */
    if (info.kind == LT_FILE_FOLDER || !identify_by_id(handle, &info.identity)) {
        info.identity = identity_by_path(handle, path);
    }
    const uint64_t index = join(file.nFileIndexHigh, file.nFileIndexLow);
    info.stamp = lt_hash_mix(lt_hash_mix(lt_hash_mix(info.identity, index), info.size), written);

    /* The change time catches a tool that puts the modification time back. */
    FILE_BASIC_INFO times;
    if (GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
        info.stamp = lt_hash_mix(info.stamp, (uint64_t)times.ChangeTime.QuadPart);
    }
    return info;
}

LtFileInfo lt_file_info(const char *path) {
    const HANDLE handle = open_existing(path, FILE_READ_ATTRIBUTES, SHARE_ALL);
    if (handle == INVALID_HANDLE_VALUE) {
        return (LtFileInfo){.kind = GetLastError() == ERROR_ACCESS_DENIED ? LT_FILE_UNKNOWN : LT_FILE_MISSING};
    }
    const LtFileInfo info = info_from(handle, path);
    CloseHandle(handle);
    return info;
}

bool lt_file_is_link(const char *path) {
    WidePath wide;
    WIN32_FIND_DATAW found;
    const HANDLE search = FindFirstFileW(widen(path, &wide), &found);
    if (search == INVALID_HANDLE_VALUE) return false;
    FindClose(search);
    /* OneDrive's files are reparse points too, but do not stand for another name. */
    enum { NAME_SURROGATE = 1 << 29 };
    return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) && (found.dwReserved0 & NAME_SURROGATE);
}

bool lt_path_resolve(const char *path, char resolved[LT_SYSTEM_PATH_SIZE]) {
    const HANDLE handle = open_existing(path, FILE_READ_ATTRIBUTES, SHARE_ALL);
    if (handle == INVALID_HANDLE_VALUE) return false;
    WidePath wide;
    const DWORD length = GetFinalPathNameByHandleW(handle, wide.text, LT_COUNT(wide.text), VOLUME_NAME_NT);
    CloseHandle(handle);
    if (length == 0 || length >= LT_COUNT(wide.text) || !from_wide(wide.text, resolved, LT_SYSTEM_PATH_SIZE))
        return false;
    use_forward_slashes(resolved);
    return true;
}

LtStatus lt_file_open(const char *path, LtFile *file, LtError *error) {
    const HANDLE handle = open_existing(path, GENERIC_READ, SHARE_ALL);
    if (handle == INVALID_HANDLE_VALUE) return fail_with_last_error(error, "cannot be opened");

    *file = (LtFile){.handle = (intptr_t)handle, .info = info_from(handle, path)};
    if (file->info.kind == LT_FILE_REGULAR) return LT_OK;
    CloseHandle(handle);
    return lt_fail(error, LT_NOT_FOUND, "this is %s", file->info.kind == LT_FILE_FOLDER ? "a folder" : "not a file");
}

LtStatus lt_file_read(const LtFile *file, uint64_t offset, void *buffer, size_t size, LtError *error) {
    for (size_t done = 0; done < size;) {
        OVERLAPPED place = {0};
        place.Offset = (DWORD)(offset + done);
        place.OffsetHigh = (DWORD)((offset + done) >> 32);
        const DWORD wanted = (DWORD)LT_MIN(size - done, 16 * LT_MIB);
        DWORD got = 0;
        if (!ReadFile(handle_of(file->handle), (char *)buffer + done, wanted, &got, &place) &&
            GetLastError() != ERROR_HANDLE_EOF) {
            return fail_with_last_error(error, "cannot be read");
        }
        if (got == 0) return lt_fail(error, LT_IO_ERROR, "the file has shrunk since it was opened");
        done += got;
    }
    return LT_OK;
}

void lt_file_close(LtFile *file) {
    CloseHandle(handle_of(file->handle));
    file->handle = -1;
}

bool lt_file_may_stay_open(const LtFile *file) {
    (void)file;
    return true; /* a process may have millions of handles */
}

bool lt_file_is_being_written(const char *path, LtWriters *writers) {
    (void)writers;
    /* Windows refuses a reader who will not share with writers while there is one. */
    const HANDLE handle = open_existing(path, GENERIC_READ, SHARE_ALL & ~FILE_SHARE_WRITE);
    if (handle == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(handle);
    return false;
}

/* Visits the names that match the last part of `pattern`, as the disk spells them. */
static LtStatus visit_matches(const char *pattern, LtFolderVisitor *visit, void *context, LtError *error) {
    WidePath wide;
    WIN32_FIND_DATAW found;
    const HANDLE search =
        FindFirstFileExW(widen(pattern, &wide), FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) return fail_with_last_error(error, "cannot be listed");

    LtStatus status = LT_OK;
    do {
        char name[3 * MAX_PATH];
        if (!from_wide(found.cFileName, name, sizeof name)) continue;
        if (!lt_text_equal(name, ".") && !lt_text_equal(name, "..")) status = visit(name, context);
    } while (status == LT_OK && FindNextFileW(search, &found));
    FindClose(search);
    return status;
}

LtStatus lt_folder_list(const char *path, LtFolderVisitor *visit, void *context, LtError *error) {
    char pattern[LT_SYSTEM_PATH_SIZE];
    if (snprintf(pattern, sizeof pattern, "%s/*", path) >= (int)sizeof pattern) {
        return lt_fail(error, LT_IO_ERROR, "cannot be listed: the path is too long");
    }
    return visit_matches(pattern, visit, context, error);
}

static LtStatus stop_at_name(const char *name, void *wanted) {
    return lt_text_equal(name, wanted) ? LT_CANCELLED : LT_OK;
}

/* This also refuses the other aliases that Windows has for a file: a short name, a trailing dot, a stream. */
bool lt_file_is_surely_exact(const char *path, size_t start) {
    char copy[LT_SYSTEM_PATH_SIZE];
    snprintf(copy, sizeof copy, "%s", path);
    for (char *slash = strrchr(copy, '/'); slash && (size_t)(slash - copy) + 1 >= start; slash = strrchr(copy, '/')) {
        LtError error;
        const LtStatus status = visit_matches(copy, stop_at_name, slash + 1, &error);
        if (status == LT_OK || status == LT_NOT_FOUND) return false;
        *slash = '\0';
    }
    return true;
}

LtStatus lt_folder_create(const char *path, LtError *error) {
    WidePath wide;
    if (CreateDirectoryW(widen(path, &wide), NULL)) return LT_OK;
    const DWORD code = GetLastError();
    if (lt_file_info(path).kind == LT_FILE_FOLDER) return LT_OK;
    return fail_with_code(error, code, "the folder cannot be created");
}

/* A folder inherits the permissions of the user's profile. */
LtStatus lt_folder_create_private(const char *path, LtError *error) {
    return lt_folder_create(path, error);
}

/* Windows has no such call. Files are renamed with MOVEFILE_WRITE_THROUGH instead. */
bool lt_folder_sync(const char *path) {
    (void)path;
    return true;
}

FILE *lt_stream_open(const char *path, const char *mode) {
    WidePath wide;
    const wchar_t *name = widen(path, &wide);
    wchar_t wide_mode[8];
    if (!to_wide(mode, wide_mode, LT_COUNT(wide_mode))) return NULL;

    /* The C runtime that mingw uses lacks C11's "x", which comes last in a mode. */
    wchar_t *exclusive = wcschr(wide_mode, L'x');
    if (exclusive) {
        const int descriptor = _wopen(name, _O_WRONLY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
        if (descriptor < 0) return NULL;
        _close(descriptor);
        *exclusive = L'\0';
    }
    return _wfsopen(name, wide_mode, _SH_DENYNO);
}

bool lt_stream_sync(FILE *stream) {
    const HANDLE handle = handle_of(_get_osfhandle(_fileno(stream)));
    return fflush(stream) == 0 && (GetFileType(handle) != FILE_TYPE_DISK || _commit(_fileno(stream)) == 0);
}

bool lt_file_replace(const char *from, const char *to) {
    WidePath from_path, to_path;
    const wchar_t *source = widen(from, &from_path), *target = widen(to, &to_path);
    if (MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return true;
    /* A move cannot replace a file that is open, such as the pack of a running game. */
    if (lt_file_info(to).kind == LT_FILE_REGULAR && ReplaceFileW(target, source, NULL, 0, NULL, NULL)) return true;
    errno = means_not_found(GetLastError()) ? ENOENT : EACCES;
    return false;
}

bool lt_file_rename(const char *from, const char *to) {
    enum { PAUSE_MS = 10, MOST_TRIES = 300 };
    WidePath from_path, to_path;
    const wchar_t *source = widen(from, &from_path), *target = widen(to, &to_path);
    /* Virus scanners open each new file for a moment. */
    for (int tries = 1; !MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH); tries++) {
        const DWORD code = GetLastError();
        errno = means_not_found(code) ? ENOENT : code == ERROR_DISK_FULL ? ENOSPC : EACCES;
        if ((code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION) || tries == MOST_TRIES) return false;
        Sleep(PAUSE_MS);
    }
    return true;
}

bool lt_file_remove(const char *path) {
    WidePath wide;
    const wchar_t *name = widen(path, &wide);
    if (DeleteFileW(name)) return true;
    errno = means_not_found(GetLastError()) ? ENOENT : EACCES;
    return RemoveDirectoryW(name);
}

bool lt_path_is_absolute(const char *path) {
    const bool has_drive = lt_ascii_lower(path[0]) != lt_ascii_upper(path[0]) && path[1] == ':';
    return has_drive || path[0] == '/' || path[0] == '\\';
}

static bool take_path(const WidePath *wide, DWORD length, char path[LT_SYSTEM_PATH_SIZE]) {
    if (length == 0 || length >= LT_COUNT(wide->text) || !from_wide(wide->text, path, LT_SYSTEM_PATH_SIZE))
        return false;
    use_forward_slashes(path);
    return true;
}

bool lt_working_folder(char path[LT_SYSTEM_PATH_SIZE]) {
    WidePath wide;
    return take_path(&wide, GetCurrentDirectoryW(LT_COUNT(wide.text), wide.text), path);
}

bool lt_executable_path(char path[LT_SYSTEM_PATH_SIZE]) {
    WidePath wide;
    return take_path(&wide, GetModuleFileNameW(NULL, wide.text, LT_COUNT(wide.text)), path);
}

LtStatus lt_user_data_folder(char path[LT_SYSTEM_PATH_SIZE], LtError *error) {
    if (lt_path_from_environment("APPDATA", path) && lt_path_is_absolute(path)) return LT_OK;
    return lt_fail(error, LT_IO_ERROR, "there is no folder for the user's data; set APPDATA to a folder's whole path");
}

bool lt_path_from_environment(const char *variable, char path[LT_SYSTEM_PATH_SIZE]) {
    WidePath wide;
    wchar_t name[64];
    return to_wide(variable, name, LT_COUNT(name)) &&
           take_path(&wide, GetEnvironmentVariableW(name, wide.text, LT_COUNT(wide.text)), path);
}

void lt_environment_remove(const char *variable) {
    _putenv_s(variable, "");
}

uint32_t lt_process_id(void) {
    return GetCurrentProcessId();
}

bool lt_stream_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

/* One block: the pointers, then the words. NULL if memory ran out. */
static char **convert_arguments(wchar_t *const *wide, size_t count) {
    size_t size = (count + 1) * sizeof(char *);
    for (size_t i = 0; i < count; i++) size += 3 * wcslen(wide[i]) + 1;
    char **arguments = calloc(1, size);
    if (!arguments) return NULL;

    char *next = (char *)(arguments + count + 1);
    for (size_t i = 0; i < count; i++) {
        const size_t room = 3 * wcslen(wide[i]) + 1;
        from_wide(wide[i], next, room);
        use_forward_slashes(next);
        arguments[i] = next;
        next += room;
    }
    return arguments;
}

int lt_run_command_line(LtCommandLine *run, int count, char **arguments, void *context) {
    int wide_count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &wide_count);
    char **converted = wide ? convert_arguments(wide, (size_t)wide_count) : NULL;
    LocalFree(wide);

    /* The code page is the console's, and would outlast the program. */
    const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    const int status = converted ? run(wide_count, converted, context) : run(count, arguments, context);
    SetConsoleOutputCP(code_page);
    free(converted);
    return status;
}
