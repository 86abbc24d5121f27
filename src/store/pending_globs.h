/* Acquiring by pattern. A small glob is done at once. A larger one is listed on a thread of its own, and updates then
 * acquire its assets within their budget. Until then it counts as pending in its scope. */
#ifndef LT_STORE_PENDING_GLOBS_H
#define LT_STORE_PENDING_GLOBS_H

#include "store/model.h"

/* Any failure is reported, and becomes the scope's. */
void lt_pending_globs_add(LtScope *scope, const char *pattern);

void lt_pending_globs_update(LtStore *store, double deadline_ms);

/* Does all that is left of the scope's globs, and with `parents_too` of its parents'. */
void lt_pending_globs_finish(const LtScope *scope, bool parents_too);

/* Whether the scope or a parent is about to acquire the file of this asset. */
bool lt_pending_globs_match(const LtScope *scope, const LtAsset *id);

size_t lt_pending_globs_count(const LtScope *scope);
void lt_pending_globs_cancel(LtScope *scope);

/* Waits for the threads. They read the list of mounts and its configs, so call this before either changes. */
void lt_pending_globs_join(LtStore *store);

/* Cancels and frees them all. */
void lt_pending_globs_clear(LtStore *store);

/* Reports a listing's failure and its warning, if it has them. */
void lt_report_listing(const LtStore *store, const char *scope, const char *pattern, const LtPaths *paths,
                       const LtError *error);

#endif
