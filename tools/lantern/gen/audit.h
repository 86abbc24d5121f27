/* What `lantern check` says about a game's assets as a whole. */
#ifndef LANTERN_GEN_AUDIT_H
#define LANTERN_GEN_AUDIT_H

#include "base/json.h"
#include "command.h"
#include "vfs/inventory.h"

/* An asset reads a file other than its own, or depends on the asset in that file. */
typedef struct AuditLink {
    size_t item; /* a place in the inventory, or SIZE_MAX if it does not matter which asset it is */
    const char *path;
} AuditLink;

typedef struct AuditInput {
    const char *root; /* as the user wrote it */
    LtVfs *vfs;       /* with one mount, whose config has been read */
    const LtInventory *inventory;
    const size_t *item_bytes; /* the memory that each item of the inventory takes when it is loaded */
    const AuditLink *links;
    size_t link_count;
    Words sources; /* as --sources gives them; without any, only the names are looked at */
} AuditInput;

/* Finds names that differ only in case or that Windows forbids and, given sources, assets that nothing mentions, files
 * with the same content, and each scene's memory. Prints them to stdout or, if `json` is not NULL, adds them to the
 * object that is open there. None of those is a fault; a pattern of lantern.toml that matches nothing is. */
ExitStatus audit(const AuditInput *input, LtJson *json);

/* Warns of patterns that match nothing. Given sources, it also warns of data files that would ship though nothing
 * mentions them, and of files that the code names and that would not ship. It needs no `item_bytes`. */
ExitStatus audit_for_pack(const AuditInput *input);

#endif
