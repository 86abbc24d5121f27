/* The assets that files stand for: what `gen` gives ids, `check` decodes, `pack` cooks and a glob acquires. */
#ifndef LT_VFS_INVENTORY_H
#define LT_VFS_INVENTORY_H

#include "vfs/vfs.h"

typedef struct LtInventoryItem {
    const char *type; /* "texture" */
    const char *name; /* normalized: "fonts/title.ttf?size=96" */
    const char *path; /* the name's; for a shader with variants, less its glsl330/ folder */
    const char *file; /* the file that it was found by */
    const char *id;   /* lantern.toml's `id`, or NULL */
    int size;         /* one of lantern.toml's `sizes`, or 0 */
    bool lazy;
    bool guessed; /* no type is known for the file, so it counts as data */
} LtInventoryItem;

/* Zero is empty. */
typedef struct LtInventory {
    LT_ARRAY(LtInventoryItem) list; /* sorted by path */
    LtPaths files;                  /* all that matched, whether ignored, part of another asset, or one itself */
} LtInventory;

/* A font gives one item for each of its sizes. A shader gives one for all its stages and variants. Junk and ignored
 * files give none. Free the inventory even on failure. */
LtStatus lt_inventory_take(LtVfs *vfs, const char *pattern, LtInventory *inventory, LtError *error);
void lt_inventory_free(LtInventory *inventory);

/* A file's type: from lantern.toml, or else its extension and folder, with a look inside JSON, TOML and files that have
 * no extension. NULL if none is known. */
const char *lt_inventory_type(LtVfs *vfs, const char *path, const LtSettings *settings);

#endif
