/* A folder on disk as a source. Names are exact in case on every system, and match whichever way the disk spells
 * accents. */
#include "base/notifier.h"
#include "base/text.h"
#include "formats/name.h"
#include "vfs/name_cache.h"
#include "vfs/source.h"

#include <string.h>

enum { DEEPEST_FOLDER = 64 };

typedef struct Folder {
    LtSource source;
    LtNameCache *names;
    const LtLimits *limits;
    size_t root_length;
    char root[LT_SYSTEM_PATH_SIZE];
    bool is_trusted;
    char resolved_root[LT_SYSTEM_PATH_SIZE]; /* of one that is not */
    LtNotifier notifier;
} Folder;

static bool append_part(char *path, size_t capacity, const char *part) {
    const size_t used = strlen(path);
    return (size_t)snprintf(path + used, capacity - used, "%s%s", used > 0 ? "/" : "", part) < capacity - used;
}

static bool find_by_listing(const Folder *folder, const char *path, char disk_path[LT_SYSTEM_PATH_SIZE]) {
    memcpy(disk_path, folder->root, folder->root_length + 1);
    while (*path) {
        const size_t length = strcspn(path, "/");
        char part[LT_NAME_SIZE];
        char disk_name[LT_NAME_SIZE];
        snprintf(part, sizeof part, "%.*s", (int)length, path);
        if (!lt_name_cache_find(folder->names, disk_path, part, disk_name)) return false;
        if (!append_part(disk_path, LT_SYSTEM_PATH_SIZE, disk_name)) return false;
        path += length + (path[length] == '/');
    }
    return true;
}

/* Finds how the disk spells a path, and says what is there. */
static LtFileInfo locate(const Folder *folder, const char *path, char disk_path[LT_SYSTEM_PATH_SIZE]) {
    memcpy(disk_path, folder->root, folder->root_length + 1);
    if (!*path) return lt_file_info(disk_path);
    if (!append_part(disk_path, LT_SYSTEM_PATH_SIZE, path)) return (LtFileInfo){0};

    const LtFileInfo info = lt_file_info(disk_path);
    if (info.kind == LT_FILE_UNKNOWN) return info;
    const bool exists = info.kind != LT_FILE_MISSING;
    if (exists && lt_file_is_surely_exact(disk_path, folder->root_length + 1)) return info;
    const bool may_be_listed = exists || !lt_text_is_ascii(path) || strchr(path, '%');
    return may_be_listed && find_by_listing(folder, path, disk_path) ? lt_file_info(disk_path) : (LtFileInfo){0};
}

static bool leads_outside(const Folder *folder, const char *disk_path) {
    char resolved[LT_SYSTEM_PATH_SIZE];
    if (folder->is_trusted) return false;
    return !lt_path_resolve(disk_path, resolved) || !lt_path_within(resolved, folder->resolved_root);
}

/* A file that cannot be looked at counts as there, so that nothing beneath it stands in for it in silence. */
static uint64_t stamp(const LtSource *source, const char *path) {
    char disk_path[LT_SYSTEM_PATH_SIZE];
    const LtFileInfo info = locate((const Folder *)source, path, disk_path);
    return info.kind == LT_FILE_REGULAR || info.kind == LT_FILE_UNKNOWN ? info.stamp | 1 : 0;
}

static uint64_t folder_stamp(const LtSource *source, const char *path) {
    const Folder *folder = (const Folder *)source;
    char disk_path[LT_SYSTEM_PATH_SIZE];
    const LtFileInfo info = locate(folder, path, disk_path);
    return info.kind == LT_FILE_FOLDER && !leads_outside(folder, disk_path) ? info.stamp | 1 : 0;
}

static LtStatus open_file(const LtSource *source, const char *path, LtSourceFile *file, LtError *error) {
    const Folder *folder = (const Folder *)source;
    char disk_path[LT_SYSTEM_PATH_SIZE];
    const LtFileKind kind = locate(folder, path, disk_path).kind;
    if (kind == LT_FILE_MISSING && folder->is_trusted && lt_file_is_link(disk_path) &&
        lt_file_info(disk_path).kind == LT_FILE_MISSING) {
        return lt_fail(error, LT_IO_ERROR, "this is a link whose target has gone; put that back, or remove the link");
    }
    if (kind != LT_FILE_REGULAR && kind != LT_FILE_UNKNOWN) return lt_fail(error, LT_NOT_FOUND, "not found");
    if (kind == LT_FILE_REGULAR && leads_outside(folder, disk_path)) {
        return lt_fail(error, LT_BAD_NAME, "a link " LT_STRAY_LINK_CAUSE);
    }
    LtFile disk;
    LT_TRY(lt_file_open(disk_path, &disk, error));
    *file = (LtSourceFile){.size = disk.info.size, .stamp = disk.info.stamp | 1, .disk = disk};
    return LT_OK;
}

static LtStatus read_file(const LtSource *source, const LtSourceFile *file, uint64_t offset, void *buffer, size_t size,
                          LtError *error) {
    (void)source;
    return lt_file_read(&file->disk, offset, buffer, size, error);
}

static void close_file(LtSourceFile *file) {
    lt_file_close(&file->disk);
}

static bool is_being_written(const LtSource *source, const char *path, LtWriters *writers) {
    char disk_path[LT_SYSTEM_PATH_SIZE];
    return locate((const Folder *)source, path, disk_path).kind == LT_FILE_REGULAR &&
           lt_file_is_being_written(disk_path, writers);
}

static void listen_to(LtSource *source, const char *path) {
    Folder *folder = (Folder *)source;
    char disk_path[LT_SYSTEM_PATH_SIZE];
    locate(folder, path, disk_path);
    lt_notifier_listen(&folder->notifier, folder->root, disk_path);
}

static bool has_news(LtSource *source) {
    return lt_notifier_has_news(&((Folder *)source)->notifier);
}

typedef struct Walk {
    const Folder *folder;
    LtListing listing;
    LtEntryVisitor *visit;
    void *context;
    LtError *error;
    size_t entries_left;
    uint64_t ancestors[1 + DEEPEST_FOLDER]; /* from the folder that is listed */
    size_t depth;
    char disk_path[LT_SYSTEM_PATH_SIZE];
    char path[LT_NAME_SIZE];
    char part[LT_NAME_SIZE];
} Walk;

static LtStatus walk_entry(const char *disk_name, void *context);

static LtStatus walk_folder(Walk *walk, uint64_t identity) {
    for (size_t i = 0; i < walk->depth; i++) {
        if (walk->ancestors[i] == identity) return LT_OK; /* a symbolic link back to a folder that is being walked */
    }
    if (walk->depth > DEEPEST_FOLDER) {
        return lt_fail(walk->error, LT_TOO_LARGE, "'%s' is more than %d folders deep", walk->path, DEEPEST_FOLDER);
    }
    walk->ancestors[walk->depth++] = identity;
    LtError own = {0};
    const LtStatus status = lt_folder_list(walk->disk_path, walk_entry, walk, &own);
    walk->depth--;
    if (own.status == LT_NOT_FOUND) return LT_OK; /* it was removed just now */
    return own.status == LT_OK ? status : lt_fail(walk->error, status, "the folder '%s' %s", walk->path, own.cause);
}

static LtStatus visit_here(const Walk *walk, LtEntryKind kind, uint64_t size) {
    return walk->visit(&(LtEntry){walk->path, kind, .size = size}, walk->context);
}

static LtStatus walk_here(Walk *walk) {
    if (walk->listing == LT_LIST_CHILDREN) return visit_here(walk, LT_ENTRY_FILE, 0);
    if (walk->entries_left-- == 0) {
        return lt_fail(walk->error, LT_TOO_LARGE, "the folder has too many files; raise limits.mount_entries");
    }
    if (!walk->folder->is_trusted && lt_file_is_link(walk->disk_path) && leads_outside(walk->folder, walk->disk_path)) {
        return visit_here(walk, LT_ENTRY_STRAY_LINK, 0);
    }
    const LtFileInfo info = lt_file_info(walk->disk_path);
    if (info.kind == LT_FILE_FOLDER) {
        const LtStatus status = visit_here(walk, LT_ENTRY_FOLDER, 0);
        if (status == LT_OK) return walk_folder(walk, info.identity);
        return status == LT_PENDING ? LT_OK : status;
    }
    /* What cannot be opened is listed all the same, so that whoever wants it learns why. */
    const bool is_listed = info.kind == LT_FILE_MISSING ? lt_file_is_link(walk->disk_path) : info.kind != LT_FILE_OTHER;
    return is_listed ? visit_here(walk, LT_ENTRY_FILE, info.size) : LT_OK;
}

static LtStatus walk_entry(const char *disk_name, void *context) {
    Walk *walk = context;
    if (walk->listing == LT_LIST_FILES && lt_path_is_junk(disk_name)) return LT_OK;

    const size_t disk_length = strlen(walk->disk_path);
    const size_t length = strlen(walk->path);
    const bool fits = lt_path_part_from_disk(disk_name, walk->part) &&
                      append_part(walk->disk_path, sizeof walk->disk_path, disk_name) &&
                      append_part(walk->path, sizeof walk->path, walk->part);
    const LtStatus status =
        fits ? walk_here(walk) : lt_fail(walk->error, LT_BAD_NAME, "the path of '%s' is too long", disk_name);
    walk->disk_path[disk_length] = '\0';
    walk->path[length] = '\0';
    return status;
}

static LtStatus list(const LtSource *source, const char *path, LtListing listing, LtEntryVisitor *visit, void *context,
                     LtError *error) {
    const Folder *folder = (const Folder *)source;
    Walk walk = {.folder = folder, .listing = listing, .visit = visit, .context = context, .error = error};
    walk.entries_left = folder->limits->mount_entries;
    snprintf(walk.path, sizeof walk.path, "%s", path);
    const LtFileInfo info = locate(folder, path, walk.disk_path);
    if (info.kind == LT_FILE_FOLDER && leads_outside(folder, walk.disk_path)) {
        return listing == LT_LIST_CHILDREN ? LT_OK : visit_here(&walk, LT_ENTRY_STRAY_LINK, 0);
    }
    return info.kind == LT_FILE_FOLDER || info.kind == LT_FILE_UNKNOWN ? walk_folder(&walk, info.identity) : LT_OK;
}

static void destroy(LtSource *source) {
    lt_notifier_close(&((Folder *)source)->notifier);
    lt_name_cache_destroy(((Folder *)source)->names);
    lt_free(source->allocator, source);
}

static LtStatus stop_at_once(const char *disk_name, void *context) {
    (void)disk_name, (void)context;
    return LT_CANCELLED;
}

LtStatus lt_folder_source_open(const char *path, bool is_trusted, const LtAllocator *allocator, const LtLimits *limits,
                               LtSource **source, LtError *error) {
    static const LtSourceKind kind = {stamp,   open_file,        read_file,    close_file, list,
                                      destroy, is_being_written, folder_stamp, listen_to,  has_news};
    if (!is_trusted && lt_folder_list(path, stop_at_once, NULL, error) == LT_IO_ERROR) {
        return lt_fail(error, LT_IO_ERROR, "the folder %s", error->cause);
    }
    Folder *folder = lt_allocate(allocator, sizeof *folder);
    LtNameCache *names = folder ? lt_name_cache_create(allocator) : NULL;
    if (!names) {
        lt_free(allocator, folder);
        return lt_fail_memory(error);
    }
    *folder = (Folder){
        .source = {.kind = &kind, .allocator = allocator}, .names = names, .limits = limits, .is_trusted = is_trusted};
    snprintf(folder->root, sizeof folder->root, "%s", path);
    folder->root_length = strlen(folder->root);
    if (!is_trusted && !lt_path_resolve(path, folder->resolved_root)) {
        destroy(&folder->source);
        return lt_fail(error, LT_IO_ERROR, "the folder's true path cannot be found, so its links cannot be checked");
    }
    *source = &folder->source;
    return LT_OK;
}
