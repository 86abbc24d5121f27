/* A zip's directory in memory, to be searched by path. Once it is read, any thread may use it. */
#ifndef LT_VFS_ZIP_INDEX_H
#define LT_VFS_ZIP_INDEX_H

#include "base/buffer.h"
#include "base/file.h"
#include "formats/zip.h"

typedef struct LtZipItem {
    LtZipEntry entry;
    uint32_t path_offset; /* in `paths` */
    uint32_t hash;
} LtZipItem;

/* Zero is empty. */
typedef struct LtZipIndex {
    LtZipDirectory directory;
    LT_ARRAY(LtZipItem) list; /* files only; of two with one path, the later */
    LT_ARRAY(char) paths;
    /* An open-addressed table. Within the mask, a slot has a position in `list`, counted from 1; above it, the hash's
     * own bits, so that a search passes over other paths without touching them. */
    uint32_t *slots;
    uint32_t slot_mask;
    LtBuffer warning; /* about all that is amiss with the directory; empty if nothing is */
    const char *only; /* if it is set before reading, just this entry is kept, and the others are not limited */
} LtZipIndex;

/* Free the index even on failure. */
LtStatus lt_zip_index_read(LtZipIndex *index, const LtFile *file, const LtAllocator *allocator, const LtLimits *limits,
                           LtError *error);
void lt_zip_index_free(LtZipIndex *index, const LtAllocator *allocator);

/* NULL if the zip has no such file. */
const LtZipItem *lt_zip_index_find(const LtZipIndex *index, const char *path);

/* Where in the file an entry's data starts, which only its own header tells. */
LtStatus lt_zip_index_find_data(const LtZipIndex *index, const LtFile *file, const LtZipEntry *entry, uint64_t *start,
                                LtError *error);

static inline const char *lt_zip_index_path(const LtZipIndex *index, const LtZipItem *item) {
    return index->paths.items + item->path_offset;
}

#endif
