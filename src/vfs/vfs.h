/* The virtual file system: sources laid over one another, each with its lantern.toml.
 * Paths are normalized. Mounting, unmounting and configs are for one thread; the rest is for any. */
#ifndef LT_VFS_VFS_H
#define LT_VFS_VFS_H

#include "base/list.h"
#include "base/table.h"
#include "base/thread.h"
#include "vfs/config.h"
#include "vfs/overlay.h"
#include "vfs/source.h"

/* Which mounts have given files to a listing, or layers to a path. See givers.h. */
typedef struct LtGivers {
    uint64_t bits;
    uint64_t newest_version; /* among all the mounts that there were */
    uint64_t hash;           /* of the versions of the mounts that had one of the bits */
} LtGivers;

typedef struct LtMount {
    LtLink link;
    LtSource *source;
    const char *label;
    const char *at; /* "" for the top */
    LtConfig config;
    uint64_t config_stamp, config_seen; /* when it was read, and when it was last looked at */
    uint64_t serial;
    uint64_t version; /* as the serial, but each patch gives it a new one */
    bool is_root;     /* it was mounted when nothing else was; any other may be a stranger's */
    bool is_folder;
    bool is_being_made; /* a later mount that the tool checks or packs, and whose files are its user's own */
    bool is_pack;
    uint64_t identity; /* of a pack, as patches name it; 0 until it is needed */

    /* A patch puts a new mount in the place of the one that it changes. */
    struct LtMount *unpatched;
    const char *patch_label;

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
    LtOverlay overlay;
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
 * For a patch, `*mount` is the one that has taken its pack's place. */
LtStatus lt_vfs_mount(LtVfs *vfs, const char *path, const char *label, const char *at, LtMount **mount, LtError *error);

#define LT_WRONG_PACK_CAUSE                                                                                           \
    "this patch was made for another pack, or another version of it, and is not used; it needs the pack that it was " \
    "made from, with all earlier patches"

/* Takes the source, even if it fails. */
LtStatus lt_vfs_mount_source(LtVfs *vfs, LtSource *source, const char *label, const char *at, LtMount **mount,
                             LtError *error);

/* Files that are open stay readable. */
void lt_vfs_unmount(LtVfs *vfs, LtMount *mount);

/* Takes a mount's latest patch off. Returns the mount that is back in its place. */
LtMount *lt_vfs_unpatch(LtVfs *vfs, LtMount *mount);

/* Lays other folders over each mount. For the thread that mounts. */
void lt_vfs_set_overlay(LtVfs *vfs, const LtOverlay *overlay);

/* Reads the mount's lantern.toml, if it has one, and takes the root's limits into use. On failure the config stays as
 * it was. */
LtStatus lt_vfs_read_config(LtVfs *vfs, LtMount *mount, LtError *error);

/* Whether the mount's lantern.toml has changed since it was read, and has been at rest since the last call. */
bool lt_vfs_config_was_saved(LtMount *mount);

/* What the root's config says about a path, and then that of the mount which has the file. It points into them.
 * A language's file has the rules of the file that it stands for, besides its own. */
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

typedef struct LtVfsLayers {
    LT_ARRAY(LtVfsFile) files; /* the earliest mount's first */
    uint64_t stamp;
    LtGivers givers;
} LtVfsLayers;

/* Opens the file of this path in each mount that has one. It fails as lt_vfs_open does; close them even then. */
LtStatus lt_vfs_open_layers(LtVfs *vfs, const char *path, LtVfsLayers *layers, LtError *error);
void lt_vfs_close_layers(LtVfs *vfs, LtVfsLayers *layers);

LtStatus lt_vfs_read(LtVfsFile *file, size_t offset, void *buffer, size_t size, LtError *error);
void lt_vfs_close(LtVfsFile *file);

/* Appends a file's bytes to the buffer. */
LtStatus lt_vfs_read_whole(LtVfs *vfs, const char *path, LtBuffer *bytes, LtError *error);

/* 0 if no mount has the file; otherwise a number that changes when the file does, or another mount's takes over. */
uint64_t lt_vfs_stamp(LtVfs *vfs, const char *path);
uint64_t lt_vfs_stamp_layers(LtVfs *vfs, const char *path); /* the same for all the mounts' files of that path */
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
    LtGivers givers;
    LtArena arena;
} LtPaths;

/* The files that match a pattern, sorted. It leaves out junk, the mounts' lantern.toml, and those files of a later
 * mount that its own rules ignore. Free them even on failure. */
LtStatus lt_vfs_glob(LtVfs *vfs, const char *pattern, LtPaths *paths, LtError *error);
void lt_paths_free(LtPaths *paths);

/* The same for the files that two mounts both have. For the thread that mounts. */
LtStatus lt_mounts_overlap(LtVfs *vfs, const LtMount *one, const LtMount *other, LtPaths *paths, LtError *error);

/* A number that changes when the list does. It is never 0. */
uint64_t lt_paths_stamp(const LtPaths *paths);

/* Visits all that lt_vfs_glob looks at for the pattern, whether it matches or not, in no order. */
LtStatus lt_vfs_walk(LtVfs *vfs, const char *pattern, LtEntryVisitor *visit, void *context, LtError *error);

/* Whether the mount has a file that matches, or cannot be listed. The pattern is normalized. */
bool lt_mount_has_match(const LtMount *mount, const char *pattern);

/* Whether one of a listing's givers has gone, or a newer mount has a file that matches. If not, the record is brought
 * up to date. For the thread that mounts. */
bool lt_vfs_givers_changed(const LtVfs *vfs, const char *pattern, LtGivers *givers);

/* Visits all that an overlay has in any mount, under the paths that it gives them. For the thread that mounts. */
LtStatus lt_overlay_walk(const LtVfs *vfs, const LtOverlay *overlay, LtEntryVisitor *visit, void *context,
                         LtError *error);

/* Visits everything in one mount, under the paths that it has in the file system. */
LtStatus lt_mount_walk(const LtMount *mount, LtEntryVisitor *visit, void *context, LtError *error);

#endif
