/* Scopes: the only owners of assets. An asset stays loaded while any scope holds it, and a scope can use what its
 * parents hold, and the dependencies of all those. Everything here is for the main thread, and takes an id of any type.
 * An asset has "settled" when it has either loaded or failed. */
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
 * Acquiring twice is the same as once. Acquiring a group acquires its members, except the lazy ones. */
LT_API void lt_acquire(LtScope *scope, const LtAsset *id);
#define lt_acquire(scope, id) lt_acquire(scope, LT_ASSET(id))

/* Acquires every file that matches, except the lazy ones. `*` and `?` match within one folder, and `**` matches across
 * folders. A pattern that matches nothing is reported.
 * Many files are listed in the background, and acquired over the next updates; the scope is pending until then. A
 * listing that fails is the scope's failure.
 * A file's type comes from a rule in lantern.toml, or else from the `extensions` of the game's own types, or else from
 * Lantern's guess. If the store does not have the guessed type, the file is loaded as data. */
LT_API void lt_acquire_glob(LtScope *scope, const char *pattern);

/* Releases one asset or group. Its value stays valid until the next lt_store_update. */
LT_API void lt_release(LtScope *scope, const LtAsset *id);
#define lt_release(scope, id) lt_release(scope, LT_ASSET(id))

/* Returns LT_PENDING until every asset that the scope itself acquired has settled. Then returns LT_OK, or the status
 * of the first asset that failed. `progress` may be NULL. It never decreases during loading, and is 1 only when every
 * asset has settled. */
LT_API LtStatus lt_scope_status(const LtScope *scope, float *progress);

/* Blocks until the scope's assets have settled, and returns lt_scope_status. The main thread helps to load them. */
LT_API LtStatus lt_scope_wait(LtScope *scope);

/* Returns LT_OK if the asset is loaded, LT_PENDING if it is loading, or the status with which it failed.
 * Returns LT_NOT_HELD if neither the scope nor any of its parents holds it. */
LT_API LtStatus lt_asset_status(const LtScope *scope, const LtAsset *id);
#define lt_asset_status(scope, id) lt_asset_status(scope, LT_ASSET(id))

/* Why the asset's last load failed, or "". The text lasts until the next lt_store_update. */
LT_API const char *lt_asset_error(const LtScope *scope, const LtAsset *id);
#define lt_asset_error(scope, id) lt_asset_error(scope, LT_ASSET(id))

/* Acquires the asset, blocks until it has settled, and returns lt_asset_status. The main thread helps to load it. */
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

/* Forgets what lt_prefetch asked for. Assets that have already loaded stay in the warm cache, but later prefetches
 * may now evict them. */
LT_API void lt_prefetch_clear(LtStore *store);

#endif
