/* A store that decodes assets as a game's would, but needs no window and no audio device, and keeps no values. */
#ifndef LANTERN_DRY_STORE_H
#define LANTERN_DRY_STORE_H

#include "command.h"
#include "types/tool.h"
#include "vfs/inventory.h"

#include <lantern/core.h>

#define DRY_TYPE_NUMBER(name) DRY_TYPE_##name,
enum { LT_EACH_BUILT_IN_TYPE(DRY_TYPE_NUMBER) DRY_TYPE_COUNT };

typedef struct DryStore DryStore;

/* Runs on the main thread in place of an asset's `finish`, after its type has described it. */
typedef LtStatus DecodedHandler(LtLoad *load, const LtTypeTool *tool, void *context);

typedef struct DryType {
    LtType type;
    const LtTypeTool *tool;
    DryStore *dry;
} DryType;

/* What the store reported about an asset. */
typedef struct Finding {
    const char *type, *name, *cause;
    LtStatus status;
    bool is_fault; /* or else a warning */
} Finding;

/* A file that an asset read or depends on, other than its own. */
typedef struct SideFile {
    const LtAsset *reader; /* NULL if that was not decoded */
    const char *path;
} SideFile;

/* It must not move while it is open. */
struct DryStore {
    const char *root;
    LtStore *store;
    LtScope *scope;
    LtVfs *vfs;
    DecodedHandler *on_decoded; /* may be NULL */
    void *context;
    LT_ARRAY(Finding) findings;
    size_t faults;
    LT_ARRAY(SideFile) side_files;
    LtArena arena;
    DryType types[DRY_TYPE_COUNT];
};

/* Mounts a folder, zip or pack. If that fails, or its lantern.toml is faulty, this prints why and closes the store. */
bool dry_store_open(DryStore *dry, const char *root);
void dry_store_close(DryStore *dry);

/* The id that an item is decoded under. A game's own type counts as data, since only the game can decode it. */
const LtAsset *dry_store_id(const DryStore *dry, const char *type, const char *name);

/* Decodes every item but the private ones, on all cores, showing progress. `bytes`, if not NULL, gets each item's
 * memory. */
void dry_store_decode_all(DryStore *dry, const LtInventory *inventory, size_t *bytes);

/* Adds a finding of the tool's own. It fails only for memory. */
LtStatus dry_store_add_finding(DryStore *dry, const char *path, bool is_fault, const char *format, ...) LT_PRINTF(4, 5);

/* Sorts the findings by name, and prints each as "path: cause". */
void dry_store_print_findings(DryStore *dry);

#endif
