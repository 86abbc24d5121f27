/* A source of files: a folder, a zip, or memory. Several threads may use one at once.
 * Paths are normalized, from the source's own top. */
#ifndef LT_VFS_SOURCE_H
#define LT_VFS_SOURCE_H

#include "base/file.h"

#include <lantern/mount.h>

typedef struct LtSource LtSource;

typedef struct LtSourceFile {
    uint64_t size;
    uint64_t stamp;  /* as the source's `stamp` gives it */
    bool whole_only; /* it is compressed, so it cannot be read in parts */
    LtFile disk;     /* a folder's file, or a zip that was opened for this entry alone */
    size_t entry;    /* an archive's */
    bool has_crc;    /* the source knows the CRC-32 of the whole file */
    uint32_t crc;
} LtSourceFile;

/* A result other than LT_OK ends the listing, and is returned from it. */
typedef LtStatus LtPathVisitor(const char *path, void *context);

typedef enum LtListing {
    LT_LIST_CHILDREN, /* the files and folders right inside, perhaps more than once */
    LT_LIST_FILES     /* the files at any depth, but for junk */
} LtListing;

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
    LtStatus (*list)(const LtSource *source, const char *folder, LtListing listing, LtPathVisitor *visit, void *context,
                     LtError *error);
    /* May be NULL. */
    bool (*is_being_written)(const LtSource *source, const char *path, LtWriters *writers);
    void (*destroy)(LtSource *source);
} LtSourceKind;

/* The first member of each kind's own struct. */
struct LtSource {
    const LtSourceKind *kind;
    const LtAllocator *allocator; /* outlives the source */
    const char *warning;          /* NULL, or what to report when it is mounted */
};

/* `path` is absolute. The limits have their defaults filled in, and those of a folder must outlive it.
 * With `only`, a zip holds just the entry of that path, however many it has. */
LtStatus lt_folder_source_open(const char *path, const LtAllocator *allocator, const LtLimits *limits,
                               LtSource **source, LtError *error);
LtStatus lt_zip_source_open(const char *path, const char *only, const LtAllocator *allocator, const LtLimits *limits,
                            LtSource **source, LtError *error);
LtStatus lt_memory_source_open(const LtMemoryFile *files, size_t count, const LtAllocator *allocator, LtSource **source,
                               LtError *error);

/* For a source that knows its files as one flat list: visits what a listing of `folder` shows of the file `path`. */
LtStatus lt_source_offer(const char *path, const char *folder, LtListing listing, LtPathVisitor *visit, void *context);

#endif
