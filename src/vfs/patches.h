/* The patches that lie beside a pack, and the order in which they go over it. */
#ifndef LT_VFS_PATCHES_H
#define LT_VFS_PATCHES_H

#include "vfs/manifest.h"
#include "vfs/vfs.h"

/* The endings of the names that are looked at. */
#define LT_PATCH_EXTENSIONS "pack patch"

typedef struct LtPackFile {
    const char *path, *name;
    LtManifest manifest;
    const struct LtPackFile *after; /* the patch that goes under this one, or NULL */
    bool is_reached;                /* it can go over the pack, perhaps after others */
    bool is_explained;              /* it belongs to this pack or to another one in the folder, in some version */
} LtPackFile;

/* Zero is empty. */
typedef struct LtPatches {
    LT_ARRAY(LtPackFile) files; /* the folder's packs and patches, by name */
    const LtPackFile *last;     /* that has been mounted, or NULL */
    const LtPackFile *broken;   /* that should have come next, or NULL */
    LtError error;              /* why it did not */
    LtArena arena;
} LtPatches;

/* Mounts them over a pack that has just been mounted from `path`, and updates `*pack`. A patch that is not
 * `is_explained` afterwards fits nothing in the folder. Free them even on failure, which is only for memory. */
LtStatus lt_patches_mount(LtVfs *vfs, LtMount **pack, const char *path, LtPatches *patches);
void lt_patches_free(LtPatches *patches);

#endif
