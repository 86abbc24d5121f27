/* Scopes: the only owners of assets. An asset stays loaded while any scope holds it, and a scope can use what its
 * parents hold. Everything here is for the main thread, and takes an id of any type. */
#ifndef LANTERN_SCOPE_H
#define LANTERN_SCOPE_H

#include "id.h"

/* `parent` may be NULL, and must outlive the scope. `name` is copied, and appears in reports.
 * Returns NULL, after a report, only on misuse or if memory ran out. */
LT_API LtScope *lt_scope_create(LtStore *store, LtScope *parent, const char *name);

/* Releases all that the scope holds, and cancels the loads that only it wanted. NULL is fine. */
LT_API void lt_scope_destroy(LtScope *scope);

LT_API LtStore *lt_scope_store(const LtScope *scope);
LT_API LtScope *lt_scope_parent(const LtScope *scope);
LT_API const char *lt_scope_name(const LtScope *scope);

/* Starts loading the asset and keeps it loaded while the scope lives. Never blocks.
 * Acquiring twice is the same as once. A group acquires its members, but for the lazy ones. */
LT_API void lt_acquire(LtScope *scope, const LtAsset *id);
#define lt_acquire(scope, id) lt_acquire(scope, LT_ASSET(id))

/* Acquires every file that matches, except the lazy ones. A file's type comes from a rule, then from the `extensions`
 * of the game's own types, then from Lantern's guess; if the store lacks the guessed type, it is data. `*` and `?` stay
 * within a folder, and `**` crosses folders. A pattern that matches nothing is reported. */
LT_API void lt_acquire_glob(LtScope *scope, const char *pattern);

/* Lets go of one asset or group. Its value stays valid until the next lt_store_update. */
LT_API void lt_release(LtScope *scope, const LtAsset *id);
#define lt_release(scope, id) lt_release(scope, LT_ASSET(id))

/* LT_PENDING until all that the scope itself acquired has settled; then LT_OK, or the status of the first that failed.
 * `progress` may be NULL. It never falls while loading goes on, and is 1 only when all have settled. */
LT_API LtStatus lt_scope_status(const LtScope *scope, float *progress);

/* Lends the main thread to the scope's loads until all have settled, and returns lt_scope_status. */
LT_API LtStatus lt_scope_wait(LtScope *scope);

/* LT_OK, LT_PENDING, why the asset failed, or LT_NOT_HELD. */
LT_API LtStatus lt_asset_status(const LtScope *scope, const LtAsset *id);
#define lt_asset_status(scope, id) lt_asset_status(scope, LT_ASSET(id))

/* Why the asset's last load failed, or "". The text lasts until the next lt_store_update. */
LT_API const char *lt_asset_error(const LtScope *scope, const LtAsset *id);
#define lt_asset_error(scope, id) lt_asset_error(scope, LT_ASSET(id))

/* Acquires the asset, lends the main thread to its load until it has settled, and returns lt_asset_status. */
LT_API LtStatus lt_asset_wait(LtScope *scope, const LtAsset *id);
#define lt_asset_wait(scope, id) lt_asset_wait(scope, LT_ASSET(id))

/* 0 before the asset has loaded, and higher each time it gets a new value. When it changes, refresh what was derived
 * from the asset. */
LT_API uint32_t lt_asset_revision(const LtScope *scope, const LtAsset *id);
#define lt_asset_revision(scope, id) lt_asset_revision(scope, LT_ASSET(id))

/* Loads a held asset again from its files, as a hot reload would. The new value arrives in a later update. */
LT_API void lt_asset_reload(LtScope *scope, const LtAsset *id);
#define lt_asset_reload(scope, id) lt_asset_reload(scope, LT_ASSET(id))

/* Loads the asset into the warm cache while nothing else is loading, if there is room. Nobody holds it, and a failure
 * is reported only when it is acquired. Never blocks. */
LT_API void lt_prefetch(LtStore *store, const LtAsset *id);
#define lt_prefetch(store, id) lt_prefetch(store, LT_ASSET(id))

/* Forgets what lt_prefetch asked for. What has arrived stays warm, and makes way for later prefetches. */
LT_API void lt_prefetch_clear(LtStore *store);

#endif
