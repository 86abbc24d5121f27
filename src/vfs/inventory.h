/* The assets that files stand for: what `gen` gives ids, `check` decodes, `pack` cooks and a glob acquires. */
#ifndef LT_VFS_INVENTORY_H
#define LT_VFS_INVENTORY_H

#include "vfs/vfs.h"

#include <lantern/type.h>

typedef struct LtInventoryItem {
    const char *type;
    const char *name; /* normalized: "fonts/title.ttf?size=96" */
    const char *path; /* the name's */
    const char *file; /* the file that it was found by */
    const char *id;   /* lantern.toml's `id`, or NULL; it points into the config */
    int size;         /* one of lantern.toml's `sizes`, or 0 */
    const char *part; /* the label of one of the file's parts, or NULL */
    bool lazy;
    bool is_private;        /* by its name; a pack leaves it out, so no pattern takes it */
    bool has_fallback_type; /* no type is known for the file */
} LtInventoryItem;

/* Zero is empty. */
typedef struct LtInventory {
    LT_ARRAY(LtInventoryItem) list; /* sorted by path */
    LtPaths files;                  /* all that matched, whether ignored, part of another asset, or one itself */
    size_t files_done;
    bool is_for_tool;
} LtInventory;

/* The types that a store has been given. */
typedef LT_ARRAY(const LtType *) LtStoreTypes;

/* A file's type comes from a rule, then from the `extensions` of the store's types, and then from a guess by the rows.
 * A guess counts only if the store has that type.
 *
 * A file gives an item for each of its sizes or parts, and an asset of several files gives one item. Junk and ignored
 * files give none, and nor do private files, unless the game's own type has their extension.
 *
 * It is taken in steps: the listing, and then one file at a time. Each is LT_PENDING while there is more to do. Free
 * the inventory even on failure. */
LtStatus lt_inventory_start(LtVfs *vfs, const char *pattern, LtInventory *inventory, LtError *error);
LtStatus lt_inventory_step(LtVfs *vfs, const LtStoreTypes *types, LtInventory *inventory, LtError *error);
void lt_inventory_free(LtInventory *inventory);

/* All the steps, for the tool. It has each row's type besides `own_types`, which may be NULL, and lists private files
 * too. */
LtStatus lt_inventory_take(LtVfs *vfs, const LtStoreTypes *own_types, const char *pattern, LtInventory *inventory,
                           LtError *error);

/* Whether taking it would look at so few files and bytes that a frame has time for that. This call is quick too. */
bool lt_inventory_is_quick(LtVfs *vfs, const char *pattern);

/* One file's type, as lt_inventory_take gives it. */
const char *lt_inventory_type(LtVfs *vfs, const LtStoreTypes *own_types, const char *path);

#endif
