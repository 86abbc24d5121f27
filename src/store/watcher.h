/* The thread that notices when a file has been saved, so that the main thread pays nothing per file.
 *
 * It polls, which is the same on every system, and sees through renames, links and overlays alike. Each round looks at
 * as many files as a small share of a core allows, or at all of them if the system says that something has changed. */
#ifndef LT_STORE_WATCHER_H
#define LT_STORE_WATCHER_H

#include "store/watch_index.h"

/* Zero has no thread. */
typedef struct LtWatcher {
    LtVfs *vfs;
    LtThread thread;
    LtMutex mutex;
    LtCondition wake;
    LtList quiet;   /* as they were loaded, or gone; the one that was looked at last comes last */
    LtList suspect; /* new here, or different; looked at in every round */
    LtList changed;
    LtWatch *checking; /* being looked at; NULL if it was removed meanwhile */
    bool stopping;
    LtWatchIndex index; /* of all the watches, for the main thread */
} LtWatcher;

/* With no thread, as on the web, only the index is kept. */
void lt_watcher_start(LtWatcher *watcher, LtVfs *vfs);
void lt_watcher_stop(LtWatcher *watcher);

/* These take the first of a load's watches, and apply to all of them. */
void lt_watcher_add(LtWatcher *watcher, LtWatch *watches);
void lt_watcher_remove(LtWatcher *watcher, LtWatch *watches);

/* A load one of whose files has changed and come to rest, or NULL. That file is no longer watched for it. */
LtLoad *lt_watcher_take_changed(LtWatcher *watcher);

#endif
