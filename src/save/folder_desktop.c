#include "save/folder.h"

#include "base/exclusive.h"
#include "base/whole_file.h"
#include "save/record.h"

#include <errno.h>
#include <string.h>

typedef struct Path {
    char text[LT_SYSTEM_PATH_SIZE];
} Path;

static Path path_within(const LtSaveFolder *folder, const char *relative) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%.*s", folder->path, LT_SAVE_PATH_SIZE, relative);
    return path;
}

static Path path_of(const LtSaveFolder *folder, const LtSaveName *name) {
    char relative[LT_SAVE_PATH_SIZE];
    lt_save_name_to_path(name, relative);
    return path_within(folder, relative);
}

/* The top of a disk keeps its slash. */
static Path parent_of(const Path *path) {
    Path parent = *path;
    char *slash = strrchr(parent.text, '/');
    if (slash) slash[slash == strchr(parent.text, '/')] = '\0';
    return parent;
}

/* Puts the path before the error's cause. */
static LtStatus blame(const Path *path, LtError *error) {
    return lt_fail(error, error->status, "'%s' %s", path->text, error->cause);
}

static LtStatus fail_with_errno(const Path *path, const char *action, LtError *error) {
    return lt_fail(error, LT_IO_ERROR, "'%s' cannot be %s: %s", path->text, action, strerror(errno));
}

LtStatus lt_save_folder_init(LtSaveFolder *folder, const LtSaveName *name, const LtAllocator *allocator,
                             LtError *error) {
    *folder = (LtSaveFolder){.allocator = allocator};
    char data[LT_SYSTEM_PATH_SIZE];
    LT_TRY(lt_user_data_folder(data, error));
    if (snprintf(folder->path, sizeof folder->path, "%s/%s", data, name->text) < (int)sizeof folder->path) return LT_OK;
    return lt_fail(error, LT_IO_ERROR, "the path of the user's data folder is too long");
}

/* ---- Reading ----------------------------------------------------------------------------------------------------- */

LtStatus lt_save_folder_find(const LtSaveFolder *folder, const LtSaveName *name) {
    const Path path = path_of(folder, name);
    const LtFileKind kind = lt_file_info(path.text).kind;
    if (kind == LT_FILE_UNKNOWN) return LT_IO_ERROR;
    return kind == LT_FILE_REGULAR ? LT_OK : LT_NOT_FOUND;
}

static LtStatus read_content(const LtFile *file, size_t most_bytes, LtBuffer *content, LtError *error) {
    LT_TRY(lt_save_record_check_size(file->info.size, most_bytes, error));
    unsigned char *room = lt_buffer_extend(content, (size_t)file->info.size);
    if (!room) return lt_fail_memory(error);
    LT_TRY(lt_file_read(file, 0, room, content->size, error));
    return lt_save_record_unwrap(content, error);
}

LtStatus lt_save_folder_read(const LtSaveFolder *folder, const LtSaveName *name, size_t most_bytes, LtBuffer *content,
                             LtError *error) {
    const Path path = path_of(folder, name);
    LtFile file;
    if (lt_file_open(path.text, &file, error) != LT_OK) return blame(&path, error);
    const LtStatus status = read_content(&file, most_bytes, content, error);
    lt_file_close(&file);
    return status == LT_OK || status == LT_OUT_OF_MEMORY ? status : blame(&path, error);
}

typedef struct Subfolder {
    char prefix[LT_SAVE_PATH_SIZE]; /* "" or "anna/" */
    uint64_t identity;
    size_t outer; /* its place among the subfolders; the first is its own */
} Subfolder;

/* Folders wait in a list. A name may be 100 deep, and a call for each would not fit in the stack on Windows. */
typedef struct Listing {
    const LtSaveFolder *folder;
    LtSaveNames *names;
    LtError *error;
    LT_ARRAY(Subfolder) subfolders;
    size_t current;
} Listing;

static bool leads_round_in_a_circle(const Listing *listing, uint64_t identity) {
    for (size_t at = listing->current;; at = listing->subfolders.items[at].outer) {
        if (listing->subfolders.items[at].identity == identity) return true;
        if (at == 0) return false;
    }
}

static LtStatus list_entry(const char *entry, void *context) {
    Listing *listing = context;
    const LtAllocator *allocator = listing->folder->allocator;
    Subfolder found = {.outer = listing->current};
    char *relative = found.prefix;
    const int length =
        snprintf(relative, sizeof found.prefix, "%s%s", listing->subfolders.items[listing->current].prefix, entry);
    if (length + 1 >= (int)sizeof found.prefix) return LT_OK;
    const Path path = path_within(listing->folder, relative);
    const LtFileInfo info = lt_file_info(path.text);
    if (info.kind == LT_FILE_FOLDER) {
        if (leads_round_in_a_circle(listing, info.identity)) return LT_OK;
        memcpy(relative + length, "/", sizeof "/");
        found.identity = info.identity;
        return LT_PUSH(allocator, &listing->subfolders, found) ? LT_OK : lt_fail_memory(listing->error);
    }
    LtSaveName name;
    if (info.kind == LT_FILE_MISSING || info.kind == LT_FILE_OTHER || !lt_save_name_from_path(relative, &name))
        return LT_OK;
    return LT_PUSH(allocator, listing->names, name) ? LT_OK : lt_fail_memory(listing->error);
}

static LtStatus list_current(Listing *listing) {
    const Path path = path_within(listing->folder, listing->subfolders.items[listing->current].prefix);
    LtError own = {0};
    const LtStatus status = lt_folder_list(path.text, list_entry, listing, &own);
    if (own.status == LT_OK) return status;
    *listing->error = own;
    return status == LT_NOT_FOUND ? LT_OK : blame(&path, listing->error);
}

LtStatus lt_save_folder_list(const LtSaveFolder *folder, LtSaveNames *names, LtError *error) {
    Listing listing = {.folder = folder, .names = names, .error = error};
    const Subfolder top = {.identity = lt_file_info(folder->path).identity};
    LtStatus status = LT_PUSH(folder->allocator, &listing.subfolders, top) ? LT_OK : lt_fail_memory(error);
    for (; status == LT_OK && listing.current < listing.subfolders.count; listing.current++)
        status = list_current(&listing);
    lt_free(folder->allocator, listing.subfolders.items);
    return status;
}

/* ---- Changing. The folder's lock makes each change one step for the other copies of the game too. ---------------- */

/* Flushes the name of a file or a folder to the disk. */
static LtStatus sync_name(const Path *path, LtError *error) {
    const Path parent = parent_of(path);
    return lt_folder_sync(parent.text) ? LT_OK : fail_with_errno(&parent, "flushed to the disk", error);
}

static LtStatus create_folders_above(const Path *path, LtError *error) {
    const Path parent = parent_of(path);
    if (strcmp(parent.text, path->text) == 0 || lt_file_info(parent.text).kind == LT_FILE_FOLDER) return LT_OK;
    LT_TRY(create_folders_above(&parent, error));
    if (lt_folder_create_private(parent.text, error) == LT_OK) return sync_name(&parent, error);
    return lt_fail(error, error->status, "'%s': %s", parent.text, error->cause);
}

/* If the save's file cannot be read, renames it to `*kept`. Otherwise that is "". */
static LtStatus keep_if_damaged(const LtSaveFolder *folder, const LtSaveName *name, size_t most_bytes, Path *kept,
                                LtError *error) {
    kept->text[0] = '\0';
    LtBuffer content = {.allocator = folder->allocator};
    const LtStatus status = lt_save_folder_read(folder, name, most_bytes, &content, error);
    lt_buffer_free(&content);
    if (status == LT_OK || status == LT_NOT_FOUND) return LT_OK;
    if (status == LT_OUT_OF_MEMORY) return status;

    const Path path = path_of(folder, name);
    LtFileKind kind = LT_FILE_REGULAR;
    for (unsigned number = 1; kind != LT_FILE_MISSING; number++) {
        snprintf(kept->text, sizeof kept->text, "%.4000s.damaged-%u", path.text, number);
        kind = lt_file_info(kept->text).kind;
        if (kind == LT_FILE_UNKNOWN) return status;
    }
    return lt_file_rename(path.text, kept->text) ? LT_OK : fail_with_errno(&path, "renamed", error);
}

static bool write_and_close(FILE *stream, LtBytes content) {
    const LtSaveHeader header = lt_save_header(content);
    const bool is_written = fwrite(header.bytes, sizeof header.bytes, 1, stream) == 1 &&
                            (content.size == 0 || fwrite(content.data, content.size, 1, stream) == 1) &&
                            lt_stream_sync(stream);
    const int cause = errno;
    const bool is_closed = fclose(stream) == 0;
    if (!is_written) errno = cause;
    return is_written && is_closed;
}

static LtStatus publish(const LtSaveFolder *folder, const LtSaveName *name, const Path *draft, size_t most_bytes,
                        LtError *error) {
    const Path path = path_of(folder, name);
    Path kept;
    LT_TRY(keep_if_damaged(folder, name, most_bytes, &kept, error));
    if (lt_file_rename(draft->text, path.text)) return sync_name(&path, error);
    fail_with_errno(&path, "written", error);
    if (kept.text[0]) lt_file_rename(kept.text, path.text);
    return error->status;
}

/* Some network disks have no locks, so a draft has its process's number, and is never opened if it exists. */
static Path prepare_draft(LtSaveFolder *folder) {
    const Path stem = path_within(folder, "unfinished");
    Path draft;
    snprintf(draft.text, sizeof draft.text, "%.4000s.%u~", stem.text, (unsigned)lt_process_id());
    if (!folder->has_removed_drafts || lt_file_info(draft.text).kind != LT_FILE_MISSING) {
        lt_remove_abandoned_drafts(stem.text);
    }
    folder->has_removed_drafts = true;
    return draft;
}

static LtStatus write_locked(LtSaveFolder *folder, const LtSaveName *name, LtBytes content, size_t most_bytes,
                             LtError *error) {
    const Path path = path_of(folder, name), draft = prepare_draft(folder);
    FILE *stream = lt_stream_open(draft.text, "wbx");
    if (!stream) return fail_with_errno(&path, "written", error);
    const LtStatus status = write_and_close(stream, content) ? publish(folder, name, &draft, most_bytes, error)
                                                             : fail_with_errno(&path, "written", error);
    if (status != LT_OK) lt_file_remove(draft.text);
    return status;
}

LtStatus lt_save_folder_write(LtSaveFolder *folder, const LtSaveName *name, LtBytes content, size_t most_bytes,
                              LtError *error) {
    const Path path = path_of(folder, name);
    LT_TRY(create_folders_above(&path, error));
    const LtFolderLock lock = lt_folder_lock(folder->path);
    const LtStatus status = write_locked(folder, name, content, most_bytes, error);
    lt_folder_unlock(lock);
    return status;
}

static LtStatus remove_locked(const LtSaveFolder *folder, const LtSaveName *name, size_t most_bytes, LtError *error) {
    if (lt_save_folder_find(folder, name) == LT_NOT_FOUND) return LT_OK;
    const Path path = path_of(folder, name);
    Path kept;
    LT_TRY(keep_if_damaged(folder, name, most_bytes, &kept, error));
    if (!kept.text[0] && !lt_file_remove(path.text)) return fail_with_errno(&path, "removed", error);
    return sync_name(&path, error);
}

LtStatus lt_save_folder_remove(const LtSaveFolder *folder, const LtSaveName *name, size_t most_bytes, LtError *error) {
    const LtFolderLock lock = lt_folder_lock(folder->path);
    const LtStatus status = remove_locked(folder, name, most_bytes, error);
    lt_folder_unlock(lock);
    return status;
}
