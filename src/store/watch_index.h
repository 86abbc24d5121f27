/* The files that loads have asked about, by path and by mount. With it, a change of mounts costs in proportion to what
 * that mount holds, and not to all that is loaded. It allocates nothing, so it cannot fail. Main thread. */
#ifndef LT_STORE_WATCH_INDEX_H
#define LT_STORE_WATCH_INDEX_H

#include "vfs/givers.h"

#include <lantern/type.h>

typedef enum LtWatchKind {
    LT_WATCH_FILE,   /* the latest mount's */
    LT_WATCH_LAYERS, /* each mount's file of one path */
    LT_WATCH_LISTING /* the paths that match a pattern */
} LtWatchKind;

/* What a load asked the mounts about, as it was then. Loads keep these with or without hot reload. */
typedef struct LtWatch {
    struct LtWatch *next; /* the same load's */
    LtLoad *load;
    LtWatchKind kind;
    const char *path;   /* or pattern */
    uint64_t stamp;     /* it must not change while the watch is in the index */
    LtGivers givers;    /* of layers or a listing */
    LtTableEntry entry; /* in the load's table */

    LtLink path_link, mount_link;
    uint64_t path_hash;
    bool is_indexed;

    /* Guarded by the watcher's mutex. */
    LtLink link;
    LtList *list;
    uint64_t last_seen;
    double next_look_ms; /* a listing takes long, so it is not looked at in every round */
    bool is_listened_to;
} LtWatch;

/* Zero is empty. */
typedef struct LtWatchIndex {
    LtList by_path[8192];
    LtList by_mount_group[LT_MOUNT_GROUPS];
    LtList across_mounts; /* the layers and listings, which are in no one group */
    size_t count;
} LtWatchIndex;

/* The stamp that a watch would get now. Any thread. */
uint64_t lt_watch_stamp(LtVfs *vfs, LtWatchKind kind, const char *path);

/* Each does nothing if it has been done. */
void lt_watch_index_add(LtWatchIndex *index, LtWatch *watch);
void lt_watch_index_remove(LtWatchIndex *index, LtWatch *watch);

/* The watches on a path, one after another: pass NULL for the first. */
const LtWatch *lt_watch_index_find(const LtWatchIndex *index, const char *path, const LtWatch *after);

#endif
