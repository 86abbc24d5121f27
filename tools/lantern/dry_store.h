/* The tool's view of a game's assets: their files, and a headless store that loads them as the game's would. */
#ifndef LANTERN_DRY_STORE_H
#define LANTERN_DRY_STORE_H

#include "command.h"
#include "gen/graph.h"
#include "types/tool.h"
#include "vfs/lookup.h"

#include <lantern/core.h>

/* Runs on the main thread for each asset that has loaded, once. `tool` is NULL for a type of the game's own. */
typedef LtStatus LoadedHandler(LtLoad *load, const LtOutcome *outcome, const LtTypeTool *tool, void *context);

/* What the store reported about an asset, or what the tool found itself. */
typedef struct Finding {
    const char *type, *name, *cause;
    LtStatus status;
    bool is_fault; /* or else a warning */
    bool is_from_store;
} Finding;

/* A type that a rule names, and that this tool was not given. */
typedef struct UncheckedType {
    const char *name;
    size_t count; /* of its assets */
} UncheckedType;

/* Set the first three, and zero the rest. It must not move while it is open. */
typedef struct DryStore {
    const char *root; /* the folder, zip or pack that the command is about */
    const char *over; /* the game that `root` is a mod of, or NULL */
    const LtStoreTypes *own_types;

    LtVfs vfs;
    LtMount *mount;                    /* of `root` */
    LtInventory inventory;             /* of `root` alone, once it has been taken */
    LT_ARRAY(LtInventoryItem) beneath; /* the game's assets that the mod may break without replacing them */
    LT_ARRAY(UncheckedType) unchecked;

    LtStore *store;
    const char *label;                 /* of `root` in the store */
    LtScope *scope;                    /* holds the assets that are being loaded */
    LtScope *kept;                     /* holds those that should not be loaded again */
    LT_ARRAY(const LtAsset *) settled; /* that `scope` may still hold */
    LoadedHandler *on_loaded;          /* may be NULL */
    void *context;
    Graph graph;

    LT_ARRAY(Finding) findings;
    size_t faults;
    LtArena arena;
} DryStore;

/* Mounts the files. If that fails, or a lantern.toml is faulty, this prints why and closes the store. */
bool lt_dry_store_open(DryStore *dry);
void lt_dry_store_close(DryStore *dry);

LtStatus lt_dry_store_take_inventory(DryStore *dry, LtError *error);

/* NULL for a type that is not built in. */
const LtTypeTool *lt_dry_store_tool(const char *type);
bool lt_dry_store_can_run(const DryStore *dry, const char *type);

/* The id that an asset is loaded under. If the tool cannot run its type, it is only read, as data. */
const LtAsset *lt_dry_store_id(const DryStore *dry, const char *type, const char *name);

/* Whether the file is in `root`, and not only in the game beneath it. */
static inline bool lt_dry_store_owns(const DryStore *dry, const char *path) {
    return dry->mount->is_root || lt_mount_has(dry->mount, path);
}

#endif
