/* The pack that is about to be replaced, as a source of work that need not be redone. Once open, any thread. */
#ifndef LANTERN_OLD_PACK_H
#define LANTERN_OLD_PACK_H

#include "cook/zip_writer.h"
#include "vfs/vfs.h"
#include "vfs/zip_index.h"

/* Zero is no pack. */
typedef struct OldPack {
    bool is_open;
    LtFile file;
    LtZipIndex index;
    Payload recipes;
    size_t most_file_bytes;
} OldPack;

/* A file that is missing, damaged or no pack at all gives no pack. */
void lt_old_pack_open(OldPack *old, const char *path, const LtLimits *limits);
void lt_old_pack_close(OldPack *old);

bool lt_old_pack_has_recipe(const OldPack *old, uint64_t recipe);

/* Fills an empty payload with an entry, and verifies it. */
LtStatus lt_old_pack_read(const OldPack *old, const char *path, Payload *payload, LtError *error);
bool lt_old_pack_has_whole(const OldPack *old, const char *path);

#endif
