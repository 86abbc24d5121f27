/* Fetching a pack or zip while the game runs, so that a game on the web can start before all of it has arrived.
 * Needs no raylib. Main thread. */
#ifndef LANTERN_FETCH_H
#define LANTERN_FETCH_H

#include "base.h"

typedef struct LtFetch LtFetch;

/* Starts downloading an archive, which a later lt_store_update mounts under `at` (NULL or "": the top). Never blocks.
 * `url` may be relative to the page, and is the label for lt_unmount. On the desktop a relative one is a path, as for
 * lt_mount, so the same code serves both. A failure is also reported. Returns NULL, after a report, only on misuse or
 * if memory ran out. */
LT_API LtFetch *lt_fetch_start(LtStore *store, const char *url, const char *at);

/* LT_PENDING until the archive is mounted; then LT_OK, or why it failed. LT_MISUSE for NULL. `progress` may be NULL. It
 * never falls, and is 1 only when the fetch has settled. */
LT_API LtStatus lt_fetch_status(const LtFetch *fetch, float *progress);

/* Cancels the download if it is still under way; what has been mounted stays. lt_store_destroy destroys those that are
 * left. NULL is fine. */
LT_API void lt_fetch_destroy(LtFetch *fetch);

#endif
