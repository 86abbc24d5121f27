/* What a pack or a patch says about itself. docs/pack-format.md has the format. */
#ifndef LT_VFS_MANIFEST_H
#define LT_VFS_MANIFEST_H

#include "vfs/source.h"

/* A pack is in the first format unless it is a patch, or has a newer type or coding, which an older Lantern would
 * misread. */
enum { LT_FIRST_PACK_VERSION = 1, LT_PATCH_VERSION = 2, LT_NEWEST_PACK_VERSION = 2 };

/* Zero is a source that has none: a folder or a plain zip. */
typedef struct LtManifest {
    int64_t version;
    bool is_cooked, is_for_web;
    /* A patch names two identities: of the pack that it changes, and of the pack that it makes of that. */
    uint64_t since, gives;
} LtManifest;

/* Refuses one that is damaged, or from a newer format. */
LtStatus lt_manifest_read(const LtSource *source, LtManifest *manifest, LtError *error);

/* Reads it from the start of a file, without opening that as a zip. It is zero unless `lantern pack` wrote the
 * file. False only if memory ran out. */
bool lt_manifest_peek(const char *path, const LtAllocator *allocator, LtManifest *manifest);

void lt_manifest_write(const LtManifest *manifest, LtBuffer *text);

/* A pack's identity stands for its content. Start with 0, and add each entry, in any order. */
uint64_t lt_identity_add(uint64_t identity, const LtEntry *entry);

/* That of a whole pack. It is never 0. */
uint64_t lt_source_identity(const LtSource *pack);

#endif
