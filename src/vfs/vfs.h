/* The virtual file system: sources laid over one another, each with its lantern.toml.
 * Paths are normalized. Mounting, unmounting and configs are for one thread; the rest is for any. */
#ifndef LT_VFS_VFS_H
#define LT_VFS_VFS_H

#include "base/list.h"
#include "base/table.h"
#include "base/thread.h"
#include "vfs/config.h"
#include "vfs/source.h"

/* The newest format of pack that can be mounted. */
#define LT_PACK_VERSION 1

typedef struct LtMount {
    LtLink link;
    LtSource *source;
    const char *label;
    const char *at; /* "" for the top */
    LtConfig config;
    uint64_t config_stamp, config_seen; /* when it was read, and when it was last looked at */
    uint64_t serial;
    bool is_root; /* it was mounted when nothing else was; any other may be a stranger's */
    bool is_folder;

    /* Guarded by the file system's mutex. */
    size_t users;   /* of its source: the list, and each open file */
    size_t charges; /* keep the rest of it alive */
    uint64_t charged_bytes;
    uint64_t size; /* 0 until it is needed */

    /* Guarded by the mutex of the hints. */
    LtTable hints_by_folder;
    LtList hints;
} LtMount;

struct LtVfs {
    const LtAllocator *allocator;
    const LtTypeTable *types; /* empty at first; set it before a config is read or an inventory is taken */
    LtLimits given_limits;    /* by the program */
    LtLimits limits;          /* in force: those, then the root's lantern.toml, then the defaults */
    LtList mounts;            /* the earliest first */
    uint64_t mounts_made;
    LtMutex mutex;
    LtCondition idle;
    size_t lookups; /* under way; the list changes only when there are none */
    bool changing;
    LtMutex hints_mutex;
};

/* Both may be NULL. The allocator must outlive the file system. */
void lt_vfs_init(LtVfs *vfs, const LtAllocator *allocator, const LtLimits *limits);
void lt_vfs_destroy(LtVfs *vfs);

/* Mounts a folder or an archive; a relative path starts at the working directory. `at` may be NULL.
 * The root's config is empty until lt_vfs_read_config. A later mount's is read here, and a mistake in it is a failure.
 */
LtStatus lt_vfs_mount(LtVfs *vfs, const char *path, const char *label, const char *at, LtMount **mount, LtError *error);

/* Takes the source, even if it fails. */
LtStatus lt_vfs_mount_source(LtVfs *vfs, LtSource *source, const char *label, const char *at, LtMount **mount,
                             LtError *error);

/* Files that are open stay readable. */
void lt_vfs_unmount(LtVfs *vfs, LtMount *mount);

/* Reads the mount's lantern.toml, if it has one, and takes the root's limits into use. On failure the config stays as
 * it was. */
LtStatus lt_vfs_read_config(LtVfs *vfs, LtMount *mount, LtError *error);

/* Whether the mount's lantern.toml has changed since it was read, and has been at rest since the last call. */
bool lt_vfs_config_was_saved(LtMount *mount);

/* What the root's config says about a path, and then that of the mount which has the file. It points into them. */
LtSettings lt_vfs_settings(const LtVfs *vfs, const char *path);

typedef struct LtVfsFile {
    LtVfs *vfs;
    LtMount *mount;
    LtSourceFile opened;
    size_t size;
    uint64_t stamp;
    unsigned char *inflated; /* all of a compressed file that is being read in parts */
    size_t summed_size;      /* how much has been read in order, and its CRC-32 */
    uint32_t summed_crc;
} LtVfsFile;

/* LT_NOT_FOUND comes with the nearest spelling, if there is one. LT_TOO_LARGE is for a file past the limit. */
LtStatus lt_vfs_open(LtVfs *vfs, const char *path, LtVfsFile *file, LtError *error);

/* Opens what was cooked from `path` under `key`, in the mount that has `path`. */
LtStatus lt_vfs_open_cooked(LtVfs *vfs, const char *path, const char *key, LtVfsFile *file, LtError *error);

LtStatus lt_vfs_read(LtVfsFile *file, size_t offset, void *buffer, size_t size, LtError *error);
void lt_vfs_close(LtVfsFile *file);

/* Appends a file's bytes to the buffer. */
LtStatus lt_vfs_read_whole(LtVfs *vfs, const char *path, LtBuffer *bytes, LtError *error);

/* 0 if no mount has the file; otherwise a number that changes when the file does, or another mount's takes over. */
uint64_t lt_vfs_stamp(LtVfs *vfs, const char *path);
bool lt_vfs_is_being_written(LtVfs *vfs, const char *path, LtWriters *writers);

/* A stamp also tells which group of mounts it came from. The root is alone in its group, and 0 is in none. */
enum { LT_MOUNT_GROUPS = 256 };
size_t lt_mount_group(const LtMount *mount);
static inline size_t lt_stamp_group(uint64_t stamp) {
    return (size_t)(stamp % LT_MOUNT_GROUPS);
}

/* Asks the system to tell of changes to a file of the root, and says whether it has. For one thread. */
void lt_vfs_listen(LtVfs *vfs, const char *path);
bool lt_vfs_has_news(LtVfs *vfs);

/* Zero is empty. */
typedef struct LtPaths {
    LT_ARRAY(const char *) list;
    const char *warning; /* NULL, or about the first link that was not followed */
    LtArena arena;
} LtPaths;

/* The files that match a pattern, sorted. It leaves out junk, the mounts' lantern.toml, and those files of a later
 * mount that its own rules ignore. Free them even on failure. */
LtStatus lt_vfs_glob(LtVfs *vfs, const char *pattern, LtPaths *paths, LtError *error);
void lt_paths_free(LtPaths *paths);

/* Visits all that lt_vfs_glob looks at for the pattern, whether it matches or not, in no order. */
LtStatus lt_vfs_walk(LtVfs *vfs, const char *pattern, LtEntryVisitor *visit, void *context, LtError *error);

/* Visits everything in one mount, under the paths that it has in the file system. */
LtStatus lt_mount_walk(const LtMount *mount, LtEntryVisitor *visit, void *context, LtError *error);

#endif
