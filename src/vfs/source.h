/* A source of files: a folder, a zip, or memory. Several threads may use one at once.
 * Paths are normalized, from the source's own top. */
#ifndef LT_VFS_SOURCE_H
#define LT_VFS_SOURCE_H

#include "base/file.h"
#include "formats/name.h"

#include <lantern/mount.h>

/* A pack keeps what it made from the file PATH as LT_COOKED_FOLDER/PATH/KEY. Dot folders count as junk, so nothing
 * lists it. */
#define LT_COOKED_FOLDER ".lantern"
#define LT_MANIFEST_FILE LT_COOKED_FOLDER "/manifest.toml"

/* Writes the PATH of such an entry into `file`, and returns that. For any other entry it returns `path` itself. */
const char *lt_file_of_entry(const char *path, char file[LT_NAME_SIZE]);

/* A recipe is a hash of all that an entry was made from. A pack lists its own here, in order, as eight bytes each. */
#define LT_RECIPES_FILE LT_COOKED_FOLDER "/recipes.bin"

/* A pack that has this entry is a release's. It wins over a folder of the same name. */
#define LT_RELEASE_FILE LT_COOKED_FOLDER "/release"

/* A patch has an empty entry LT_REMOVED_FOLDER/PATH for each entry of its pack that it removes. */
#define LT_REMOVED_FOLDER LT_COOKED_FOLDER "/.removed"

typedef struct LtSource LtSource;

typedef struct LtSourceFile {
    uint64_t size;
    uint64_t stamp;  /* as the source's `stamp` gives it */
    bool whole_only; /* it is compressed, so it cannot be read in parts */
    LtFile disk;     /* a folder's file, or a zip that was opened for this entry alone */
    size_t entry;    /* an archive's */
    bool has_crc;    /* the source knows the CRC-32 of the whole file */
    uint32_t crc;
    const LtSource *part; /* in a patched pack: the zip that has the file */
} LtSourceFile;

typedef enum LtListing {
    LT_LIST_CHILDREN, /* the names right inside, perhaps more than once; each counts as a file of no size */
    LT_LIST_FILES,    /* all at any depth, but for junk */
    LT_LIST_ALL       /* with the junk */
} LtListing;

typedef enum LtEntryKind {
    LT_ENTRY_FILE,
    LT_ENTRY_FOLDER,    /* only a folder on disk lists these */
    LT_ENTRY_STRAY_LINK /* it leads out of a folder that is not trusted, and is not followed */
} LtEntryKind;

#define LT_STRAY_LINK_CAUSE "leads out of the mount, which only the first mount may do; put a copy in its place"

typedef struct LtEntry {
    const char *path;
    LtEntryKind kind;
    uint64_t size;
    uint32_t crc; /* in a zip */
} LtEntry;

/* LT_OK goes on, and LT_PENDING too, but not into this folder. Any other result ends the listing, and is its result. */
typedef LtStatus LtEntryVisitor(const LtEntry *entry, void *context);

typedef struct LtSourceKind {
    /* 0 if there is no such file, and otherwise a number that changes when the file does. */
    uint64_t (*stamp)(const LtSource *source, const char *path);
    /* LT_NOT_FOUND lets an earlier mount answer. */
    LtStatus (*open)(const LtSource *source, const char *path, LtSourceFile *file, LtError *error);
    /* The range is within the file. A read of all of it is verified, where the source has checksums. */
    LtStatus (*read)(const LtSource *source, const LtSourceFile *file, uint64_t offset, void *buffer, size_t size,
                     LtError *error);
    /* May be NULL. */
    void (*close)(LtSourceFile *file);
    /* Visits whole paths, in no order. `folder` is "" for the top; one that does not exist is empty. */
    LtStatus (*list)(const LtSource *source, const char *folder, LtListing listing, LtEntryVisitor *visit,
                     void *context, LtError *error);
    void (*destroy)(LtSource *source);

    /* The rest are NULL for a source that never changes. */
    bool (*is_being_written)(const LtSource *source, const char *path, LtWriters *writers);
    /* As `stamp`, for the names in a folder. */
    uint64_t (*folder_stamp)(const LtSource *source, const char *folder);
    /* As in base/notifier.h, and for one thread. */
    void (*listen)(LtSource *source, const char *path);
    bool (*has_news)(LtSource *source);
} LtSourceKind;

/* The first member of each kind's own struct. */
struct LtSource {
    const LtSourceKind *kind;
    const LtAllocator *allocator; /* outlives the source */
    const char *warning;          /* NULL, or what to report when it is mounted */
    uint64_t size;                /* on disk or in memory; 0 for a folder, where only a listing can tell */
};

/* `path` is absolute. The limits have their defaults filled in, and those of a folder must outlive it.
 * A folder that is not trusted follows no link that leads out of it. With `only`, a zip holds just the entry of that
 * path, however many it has. */
LtStatus lt_folder_source_open(const char *path, bool is_trusted, const LtAllocator *allocator, const LtLimits *limits,
                               LtSource **source, LtError *error);
LtStatus lt_zip_source_open(const char *path, const char *only, const LtAllocator *allocator, const LtLimits *limits,
                            LtSource **source, LtError *error);
LtStatus lt_memory_source_open(const LtMemoryFile *files, size_t count, const LtAllocator *allocator, LtSource **source,
                               LtError *error);

/* A pack as a patch changes it. It takes `patch`, even if it fails. `pack` must outlive it. `salt` tells the patch's
 * files from earlier ones of the same size and CRC. */
LtStatus lt_patched_source_open(const LtSource *pack, LtSource *patch, uint64_t salt, LtSource **source,
                                LtError *error);

/* Appends a small file that the source has about itself. */
LtStatus lt_source_read_own(const LtSource *source, const char *path, LtBuffer *bytes, LtError *error);

/* For a source that knows its files as one flat list: visits what a listing of `folder` shows of one of them. */
LtStatus lt_source_offer(LtEntry file, const char *folder, LtListing listing, LtEntryVisitor *visit, void *context);

#endif
