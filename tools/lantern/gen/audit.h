/* What `lantern check` says about a game's assets as a whole. */
#ifndef LANTERN_GEN_AUDIT_H
#define LANTERN_GEN_AUDIT_H

#include "base/json.h"
#include "command.h"
#include "gen/graph.h"

typedef struct AuditInput {
    const char *root; /* as the user wrote it */
    LtVfs *vfs;       /* the last mount is the one to audit, and its config has been read */
    const LtInventory *inventory;
    const Graph *graph;
    Words sources;  /* as --sources gives them; without any, only the names are looked at */
    bool is_unsure; /* the tool cannot run some assets' types, so the graph lacks what those use */
} AuditInput;

/* Finds names that differ only in case or that Windows forbids and, given sources, assets that nothing mentions, files
 * with the same content, and each scene's memory. Prints them to stdout or, if `json` is not NULL, adds them to the
 * object that is open there. None of those is a fault; a pattern of lantern.toml that matches nothing is. */
ExitStatus lt_audit(const AuditInput *input, LtJson *json);

/* Warns of patterns that match nothing. Given sources, it also warns of data files that would ship though nothing
 * mentions them, and of files that the code names and that would not ship. */
ExitStatus lt_audit_for_pack(const AuditInput *input);

#endif
