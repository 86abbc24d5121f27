/* The thread that notices when a file has been saved, so that the main thread pays nothing per file.
 * It polls: that is the same on every system, and sees through renames, links and overlays alike. */
#ifndef LT_STORE_WATCHER_H
#define LT_STORE_WATCHER_H

#include "vfs/vfs.h"

#include <lantern/type.h>

/* A file that a load asked about, as it was then. Loads keep these with or without hot reload. */
typedef struct LtWatch {
    struct LtWatch *next; /* the same load's */
    LtLoad *load;
    const char *path;
    uint64_t stamp;
    /* Guarded by the watcher's mutex. */
    LtLink link;
    LtList *list;
    uint64_t last_seen;
} LtWatch;

typedef struct LtWatcher {
    LtVfs *vfs;
    LtThread thread;
    LtMutex mutex;
    LtCondition wake;
    LtList watched, changed;
    LtWatch *checking; /* being looked at; NULL if it was removed meanwhile */
    bool stopping;
} LtWatcher;

/* With no thread, as on the web, the other functions do nothing. */
void lt_watcher_start(LtWatcher *watcher, LtVfs *vfs);
void lt_watcher_stop(LtWatcher *watcher);

/* These take the first of a load's watches, and apply to all of them. */
void lt_watcher_add(LtWatcher *watcher, LtWatch *watches);
void lt_watcher_remove(LtWatcher *watcher, LtWatch *watches);

/* A load one of whose files has changed and come to rest, or NULL. That file is no longer watched for it. */
LtLoad *lt_watcher_take_changed(LtWatcher *watcher);

#endif
