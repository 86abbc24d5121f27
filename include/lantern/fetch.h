/* Fetching a pack or zip while the game runs, so that a game on the web can start before all of it has arrived.
 * Needs no raylib. Main thread. */
#ifndef LANTERN_FETCH_H
#define LANTERN_FETCH_H

#include "base.h"

typedef struct LtFetch LtFetch;

/* Starts downloading an archive, which a later lt_store_update mounts under `at` (NULL or "": the top). Never blocks.
 * `url` may be relative to the page. It is also the label to pass to lt_unmount. On the desktop, a relative URL is
 * treated as a path, as in lt_mount, so the same code works there. If the archive is mounted there already, the fetch
 * is done at once. If it fails, that is reported. Returns NULL, after a report, only on misuse or if memory ran out. */
LT_API LtFetch *lt_fetch_start(LtStore *store, const char *url, const char *at);

/* Returns LT_PENDING until the archive is mounted or the fetch has failed. Then returns LT_OK, or the status of the
 * failure. Returns LT_MISUSE if `fetch` is NULL. `progress` may be NULL. It never decreases, and is 1 only when the
 * fetch has succeeded or failed. */
LT_API LtStatus lt_fetch_status(const LtFetch *fetch, float *progress);

/* Frees the fetch, and cancels its download if that is still running. An archive that is already mounted stays
 * mounted. lt_store_destroy destroys any fetches that are left. NULL is fine. */
LT_API void lt_fetch_destroy(LtFetch *fetch);

#endif
