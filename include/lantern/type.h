/* Asset types. The built-in ones are written against this header, as a game's own are. */
#ifndef LANTERN_TYPE_H
#define LANTERN_TYPE_H

#include "store.h"

/* One load of one asset. It lives from the first callback until its value is unloaded. */
typedef struct LtLoad LtLoad;

/* Only `name` and `value_size` are required. All callbacks but `decode` run on the main thread, and none may block on
 * the store (lt_scope_wait, lt_load_texture, lt_store_update). */
typedef struct LtType {
    const char *name;       /* "level" */
    size_t value_size;      /* of what getters return: lt_load_value */
    size_t work_size;       /* of what `decode` hands to `finish`: lt_load_work */
    const char *options;    /* the keys that a name may have, such as "size chars"; any other is an error */
    const char *extensions; /* such as "lvl map": globs take these files as this type */

    /* Makes the value that stands in for a missing, broken or unfinished asset, once for each store; `unload` frees it.
     * Without this callback the placeholder is all zeros. */
    void (*placeholder)(LtLoad *load);
    /* Reads and decodes, on any thread. Returns LT_OK, lt_load_fail's result, or LT_PENDING to be called again. */
    LtStatus (*decode)(LtLoad *load);
    /* Makes the value, once `decode` is done and the dependencies have settled. Returns as `decode` does. */
    LtStatus (*finish)(LtLoad *load);
    /* Frees the work, and a half-made value unless lt_load_status is LT_OK. Exactly once for each load, after success,
     * failure or cancellation, even if `decode` never ran. */
    void (*discard)(LtLoad *load);
    /* Frees the value. Exactly once for each load that succeeded. */
    void (*unload)(LtLoad *load);
    /* Runs before `decode`, to copy into the work what only the main thread may look at. */
    void (*prepare)(LtLoad *load);
} LtType;

/* Teaches the store a type, which must outlive it. LT_MISUSE if another type has the name. Main thread. */
LT_API LtStatus lt_store_add_type(LtStore *store, const LtType *type);

/* What a typed getter is made of: the asset's value, or the type's placeholder. It follows the getters' rule for an
 * asset that is not held. The value stays valid while the scope holds the asset. NULL only for a NULL scope, the
 * wrong thread, or a type that the store lacks. Main thread. */
LT_API const void *lt_asset_value(LtScope *scope, const LtType *type, const LtAsset *id);
#define lt_asset_value(scope, type, id) lt_asset_value(scope, type, LT_ASSET(id))

/* What a blocking loader is made of: id, acquire, wait and get. Main thread. */
LT_API const void *lt_load_asset(LtScope *scope, const LtType *type, const char *name);

/* Gives a scope a value that the game made, to be unloaded with the rest. The value is copied. Getters find it under
 * the returned id, which is NULL, after a report, if a scope holds that name already; the value is then still the
 * game's. Main thread. */
LT_API const LtAsset *lt_scope_adopt(LtScope *scope, const LtType *type, const char *name, const void *value,
                                     size_t bytes);

/* ---- Inside the callbacks ---------------------------------------------------------------------------------------- */

LT_API void *lt_load_value(LtLoad *load);             /* zeroed at first; it never moves */
LT_API void *lt_load_work(LtLoad *load);              /* zeroed at first; gone after `discard` */
LT_API const LtAsset *lt_load_id(const LtLoad *load); /* NULL for the placeholder */
LT_API const char *lt_load_path(const LtLoad *load);  /* the name without its options */
LT_API LtStore *lt_load_store(const LtLoad *load);    /* in `decode`, only for lt_store_desc */
LT_API LtStatus lt_load_status(const LtLoad *load);   /* in `discard`: how the load ended */

/* Records why the load failed, and returns `status`. Name the cause and the way out; the report adds the asset. */
LT_API LtStatus lt_load_fail(LtLoad *load, LtStatus status, const char *format, ...) LT_PRINTF(3, 4);

/* Records that the asset works, but not as asked. It is reported once, when the load has finished. */
LT_API void lt_load_warn(LtLoad *load, const char *format, ...) LT_PRINTF(2, 3);

/* Says how much memory the value takes, on the CPU and the GPU together. Set it in `decode`, where it bounds the data
 * that waits for the main thread; `finish` may correct it. */
LT_API void lt_load_set_bytes(LtLoad *load, size_t bytes);

/* True when a long callback should save its place and return LT_PENDING: the frame's budget is spent, or the load has
 * been cancelled. */
LT_API bool lt_load_should_yield(const LtLoad *load);

/* Memory from the store's allocator. When there is none, this returns NULL and the load fails with that cause. */
LT_API void *lt_load_allocate(LtLoad *load, size_t size);
LT_API void lt_load_free(LtLoad *load, const void *memory);

/* An option from the name, or else from lantern.toml, or NULL. */
LT_API const char *lt_load_option(const LtLoad *load, const char *key);

/* These leave `*value` alone if the option is absent, and fail the load if it is not one that they accept.
 * `choices` is a list such as "repeat clamp mirror", and `*value` becomes the position in it. */
LT_API LtStatus lt_load_option_bool(LtLoad *load, const char *key, bool *value);
LT_API LtStatus lt_load_option_int(LtLoad *load, const char *key, int lowest, int highest, int *value);
LT_API LtStatus lt_load_option_choice(LtLoad *load, const char *key, const char *choices, int *value);

/* Files. `path` is a virtual path, or NULL for the asset's own. Each file that a load asks about, found or not, is
 * watched for hot reload. A function that fails has already called lt_load_fail. */

/* A whole file, with a zero byte after its end. It is freed after `discard`, unless lt_load_keep says otherwise.
 * An image that a pack has cooked arrives as a PNG with the same pixels, and a Git LFS pointer is refused. */
LT_API LtStatus lt_load_read(LtLoad *load, const char *path, LtBytes *bytes);

/* The same, as UTF-8 without a byte order mark, even if it was saved as UTF-16 with one. UTF-16 without
 * the mark, and UTF-32, are LT_BAD_DATA. */
LT_API LtStatus lt_load_read_text(LtLoad *load, const char *path, LtBytes *text);

/* Keeps bytes that were read until after `unload`, for a value that points into them. */
LT_API void lt_load_keep(LtLoad *load, LtBytes bytes);

/* Frees bytes that were read, now. */
LT_API void lt_load_drop(LtLoad *load, LtBytes bytes);

LT_API bool lt_load_exists(LtLoad *load, const char *path);

/* The virtual path of a file that the asset names relative to its own folder. It lasts until after `discard`.
 * NULL, with the load failed, if it would leave the mounts. */
LT_API const char *lt_load_beside(LtLoad *load, const char *relative_path);

/* A file to read in parts, exactly as it is stored. It is closed after `discard`, if not before. */
typedef struct LtLoadFile LtLoadFile;
LT_API LtStatus lt_load_open(LtLoad *load, const char *path, LtLoadFile **file);
LT_API size_t lt_load_file_size(const LtLoadFile *file);
LT_API LtStatus lt_load_file_read(LtLoadFile *file, size_t offset, void *buffer, size_t size);
LT_API LtStatus lt_load_file_read_all(LtLoadFile *file, LtBytes *bytes); /* kept as lt_load_read's are */
LT_API void lt_load_file_close(LtLoadFile *file);

/* Opens what a pack has cooked from the asset's own file under `key`. False, without failing the load, if the mount
 * that has the file has no such thing. */
LT_API bool lt_load_open_cooked(LtLoad *load, const char *key, LtLoadFile **file);

/* Dependencies. `decode` asks for other assets, which are loaded before `finish`, held for as long as the value lives,
 * and reload it when they change. If one that it needs fails, the load fails; one that it only wants gives its
 * placeholder. Both return the dependency's number, counted from 0. */
LT_API size_t lt_load_need(LtLoad *load, const LtType *type, const char *name);
LT_API size_t lt_load_want(LtLoad *load, const LtType *type, const char *name);

/* In `finish`: a dependency's value, and its id. */
LT_API const void *lt_load_dependency(LtLoad *load, size_t number);
LT_API const LtAsset *lt_load_dependency_id(const LtLoad *load, size_t number);

/* In the `finish` of a reload: the value that is about to be replaced, or NULL. A type may take over its resources, as
 * a texture of the same size keeps its GL id, provided that `finish` then returns LT_OK. */
LT_API void *lt_load_previous(LtLoad *load);

/* ---- State beside the values ------------------------------------------------------------------------------------- */

/* State of which each store has one, such as the audio mixer. Any callback may be NULL. */
typedef struct LtService {
    size_t state_size;
    void (*start)(LtStore *store, void *state);   /* at first use; the state is zeroed */
    void (*update)(LtStore *store, void *state);  /* at the start of each lt_store_update */
    void (*stop)(LtStore *store, void *state);    /* at shutdown, while assets are alive: destroy own scopes here */
    void (*destroy)(LtStore *store, void *state); /* at shutdown, after the last `unload` */
} LtService;

/* The service's state, started if need be. NULL only if memory ran out. Main thread. */
LT_API void *lt_store_service(LtStore *store, const LtService *service);

/* State of which each scope has its own for an asset, such as a player for shared samples. */
typedef struct LtCompanion {
    size_t state_size;
    void (*open)(LtStore *store, void *state, const void *value); /* the state is zeroed */
    void (*close)(LtStore *store, void *state); /* in the update after the scope lets go, before the value dies */
} LtCompanion;

/* The scope's own state for what lt_asset_value gives now, opened if need be. The scope then holds the asset itself.
 * A new value gets new state, and the old stays open. NULL on misuse, or if memory ran out. Main thread. */
LT_API void *lt_asset_companion(LtScope *scope, const LtType *type, const LtAsset *id, const LtCompanion *companion);

#endif
