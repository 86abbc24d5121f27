/* Asset types. The built-in ones are written against this header, as a game's own are. */
#ifndef LANTERN_TYPE_H
#define LANTERN_TYPE_H

#include "store.h"

/* One load of one asset. It lives from the first callback until its value is unloaded. */
typedef struct LtLoad LtLoad;

/* Only `name` and `value_size` are required. All callbacks except `decode` run on the main thread. No callback may
 * block on the store, so none may call lt_scope_wait, lt_load_texture or lt_store_update. */
typedef struct LtType {
    const char *name;       /* "level" */
    size_t value_size;      /* the size of the value, which getters return. See lt_load_value */
    size_t work_size;       /* the size of the work block, which `decode` hands to `finish`. See lt_load_work */
    const char *options;    /* the keys that a name may have, such as "size chars"; any other is an error */
    const char *extensions; /* such as "lvl map": globs take these files as this type */

    /* Makes the value that stands in for a missing, broken or unfinished asset, once for each store; `unload` frees it.
     * Without this callback the placeholder is all zeros. */
    void (*placeholder)(LtLoad *load);
    /* Reads and decodes, on any thread. Returns LT_OK, lt_load_fail's result, or LT_PENDING to be called again. */
    LtStatus (*decode)(LtLoad *load);
    /* Makes the value, once `decode` is done and each dependency has loaded or failed. Returns as `decode` does. */
    LtStatus (*finish)(LtLoad *load);
    /* Frees what the work block owns. If lt_load_status is not LT_OK, it must also free the unfinished value. It runs
     * exactly once for each load, after success, failure or cancellation, even if `decode` never ran. */
    void (*discard)(LtLoad *load);
    /* Frees the value. Exactly once for each load that succeeded. */
    void (*unload)(LtLoad *load);
    /* Runs before `decode`. It copies anything that only the main thread may read into the work block. */
    void (*prepare)(LtLoad *load);
    /* Runs before the `finish` of a reload that has read just what `value` was made from. That is the asset's current
     * value, or an earlier one that is still alive. Return true to use it again: the load then ends as LT_CANCELLED.
     * Without this callback the answer is true, unless the type has `prepare` or calls lt_load_previous. */
    bool (*revive)(LtLoad *load, void *value);
    void *user; /* for the callbacks: see lt_load_user */
} LtType;

/* Adds a type, which must outlive the store. Returns LT_MISUSE if another type has the same name. Main thread. */
LT_API LtStatus lt_store_add_type(LtStore *store, const LtType *type);

/* Returns the asset's value, or the type's placeholder. Use it to write a typed getter. Like every getter, it loads an
 * asset that is not held, and reports a miss unless the asset is lazy. The value stays valid while the scope holds the
 * asset. Returns NULL only for a NULL scope, the wrong thread, or a store with no type of that name. Main thread. */
LT_API const void *lt_asset_value(LtScope *scope, const LtType *type, const LtAsset *id);
#define lt_asset_value(scope, type, id) lt_asset_value(scope, type, LT_ASSET(id))

/* Acquires the named asset, waits for it, and returns its value as lt_asset_value does. Use it to write a blocking
 * loader such as lt_load_texture. Main thread. */
LT_API const void *lt_load_asset(LtScope *scope, const LtType *type, const char *name);

/* Gives a scope a value that the game made, so that it is unloaded like any other asset. The value is copied.
 * Returns the id with which getters find it. If a scope already holds an asset of that name, this is reported and NULL
 * is returned. The game then still owns the value. The store remembers each name until it is destroyed. With a NULL
 * name it remembers nothing, and the id lasts only while a scope holds the value. Main thread. */
LT_API const LtAsset *lt_scope_adopt(LtScope *scope, const LtType *type, const char *name, const void *value,
                                     size_t bytes);

/* ---- Inside the callbacks ---------------------------------------------------------------------------------------- */

LT_API void *lt_load_value(LtLoad *load);             /* zeroed at first; it never moves */
LT_API void *lt_load_work(LtLoad *load);              /* zeroed at first; gone after `discard` */
LT_API const LtAsset *lt_load_id(const LtLoad *load); /* NULL for the placeholder */
LT_API const char *lt_load_path(const LtLoad *load);  /* the name without its options */
LT_API LtStore *lt_load_store(const LtLoad *load);    /* `decode` may pass it only to lt_store_desc */
LT_API void *lt_load_user(const LtLoad *load);        /* the type's `user`, which all its loads share */
LT_API LtStatus lt_load_status(const LtLoad *load);   /* in `discard`: how the load ended */

/* Records why the load failed, and returns `status`. Say what is wrong and how to fix it. The report adds the
 * asset's name. */
LT_API LtStatus lt_load_fail(LtLoad *load, LtStatus status, const char *format, ...) LT_PRINTF(3, 4);

/* Records that the asset works, but not as asked. It is reported once, when the load has finished. */
LT_API void lt_load_warn(LtLoad *load, const char *format, ...) LT_PRINTF(2, 3);

/* Says how much memory the value takes, on the CPU and the GPU together. Set it in `decode`, because the store
 * uses it to limit the data that waits for the main thread. `finish` may correct it.
 *
 * It fails the load if the file is a mod's, and that mod would be past `limits.mod_bytes`. The store checks that after
 * `decode` in any case. To refuse such a file before it takes the memory, call this first, and return its failure. */
LT_API LtStatus lt_load_set_bytes(LtLoad *load, size_t bytes);

/* True when a long callback should save its place and return LT_PENDING: the frame's budget is spent, or the load has
 * been cancelled. */
LT_API bool lt_load_should_yield(const LtLoad *load);

/* Memory from the store's allocator. When there is none, this returns NULL and the load fails with that cause. */
LT_API void *lt_load_allocate(LtLoad *load, size_t size);
LT_API void lt_load_free(LtLoad *load, const void *memory);

/* An option from the name, or else from lantern.toml, or NULL. */
LT_API const char *lt_load_option(const LtLoad *load, const char *key);

/* These read an option into `*value`. If the option is absent, `*value` does not change. If its value is not allowed,
 * the load fails. `choices` is a list such as "repeat clamp mirror", and `*value` becomes a position in that list. */
LT_API LtStatus lt_load_option_bool(LtLoad *load, const char *key, bool *value);
LT_API LtStatus lt_load_option_int(LtLoad *load, const char *key, int lowest, int highest, int *value);
LT_API LtStatus lt_load_option_choice(LtLoad *load, const char *key, const char *choices, int *value);

/* Files. `path` is a virtual path, or NULL for the asset's own. Each file that a load asks about, found or not, is
 * watched for hot reload. A function that fails has already called lt_load_fail. */

/* A whole file, with a zero byte after its end. It is freed after `discard`, unless lt_load_keep says otherwise.
 * An image that a pack has cooked arrives as a PNG with the same pixels, and a Git LFS pointer is refused. */
LT_API LtStatus lt_load_read(LtLoad *load, const char *path, LtBytes *bytes);

/* Like lt_load_read, but gives UTF-8 without a byte order mark. UTF-16 with a mark is converted. UTF-16 without the
 * mark, and UTF-32, fail with LT_BAD_DATA. */
LT_API LtStatus lt_load_read_text(LtLoad *load, const char *path, LtBytes *text);

/* Turns the bytes from a read into text, as lt_load_read_text does. Use the result in their place. */
LT_API LtStatus lt_load_to_text(LtLoad *load, LtBytes *bytes);

/* The file of this path from each mount that has one, the earliest mount's first. With it, a mod's file can extend the
 * one beneath it instead of replacing it. Each layer is as lt_load_read gives it, and the array lasts until after
 * `discard`. There is at least one layer, or else the load fails with LT_NOT_FOUND. */
LT_API LtStatus lt_load_read_layers(LtLoad *load, const char *path, const LtBytes **layers, size_t *count);

/* The paths that match a pattern, sorted, as lt_store_list finds them. There may be none. They last until after
 * `discard`. The asset is loaded again when a new file, a removed file or a mount changes the list. */
LT_API LtStatus lt_load_list(LtLoad *load, const char *pattern, const char *const **paths, size_t *count);

/* A report names each mod that the load has read from. Call this before lt_load_fail or lt_load_warn to say that the
 * fault is in these bytes from a read, and the report names only the mod that they came from. */
LT_API void lt_load_blame(LtLoad *load, LtBytes bytes);

/* Keeps the bytes from a read alive until after `unload`. Use it when the value points into them. */
LT_API void lt_load_keep(LtLoad *load, LtBytes bytes);

/* Frees the bytes from a read now, instead of after `discard`. */
LT_API void lt_load_drop(LtLoad *load, LtBytes bytes);

LT_API bool lt_load_exists(LtLoad *load, const char *path);

/* The virtual path of a file that the asset names relative to its own folder. It lasts until after `discard`.
 * If the path would lead out of the mounts, the load fails and this returns NULL. */
LT_API const char *lt_load_beside(LtLoad *load, const char *relative_path);

/* A file to read in parts, exactly as it is stored. It is closed after `discard`, if not before. */
typedef struct LtLoadFile LtLoadFile;
LT_API LtStatus lt_load_open(LtLoad *load, const char *path, LtLoadFile **file);
LT_API size_t lt_load_file_size(const LtLoadFile *file);
LT_API LtStatus lt_load_file_read(LtLoadFile *file, size_t offset, void *buffer, size_t size);
LT_API LtStatus lt_load_file_read_all(LtLoadFile *file, LtBytes *bytes); /* freed as in lt_load_read */
LT_API void lt_load_file_close(LtLoadFile *file);

/* Opens what a pack has cooked from the asset's own file under `key`. If the file's mount has no such entry, this
 * returns false, and the load does not fail. */
LT_API bool lt_load_open_cooked(LtLoad *load, const char *key, LtLoadFile **file);

/* Dependencies. `decode` calls these to ask for other assets. Those are loaded before `finish`, and are held for as
 * long as the value lives. When one of them is reloaded, this asset is reloaded too.
 * If a dependency from lt_load_need fails, this load fails. If one from lt_load_want fails, this load gets its
 * placeholder. Both calls return the dependency's number, counted from 0.
 * `finish` may call them too, to choose a dependency from another's value. It must then return LT_PENDING, and is
 * called again when the new ones have settled. */
LT_API size_t lt_load_need(LtLoad *load, const LtType *type, const char *name);
LT_API size_t lt_load_want(LtLoad *load, const LtType *type, const char *name);

/* In `finish`: a dependency's value, and its id. */
LT_API const void *lt_load_dependency(LtLoad *load, size_t number);
LT_API const LtAsset *lt_load_dependency_id(const LtLoad *load, size_t number);

/* In the `finish` or `revive` of a reload: the value that is about to be replaced, or NULL. A type may take over that
 * value's resources, but `finish` must then return LT_OK. For example, a texture of the same size keeps its GL id. */
LT_API void *lt_load_previous(LtLoad *load);

/* ---- State beside the values ------------------------------------------------------------------------------------- */

/* A service is state that exists once in each store, such as the audio mixer. Any callback may be NULL. */
typedef struct LtService {
    size_t state_size;
    void (*start)(LtStore *store, void *state);   /* at first use; the state is zeroed */
    void (*update)(LtStore *store, void *state);  /* at the start of each lt_store_update */
    void (*stop)(LtStore *store, void *state);    /* at shutdown, while assets are alive: destroy own scopes here */
    void (*destroy)(LtStore *store, void *state); /* at shutdown, after the last `unload` */
    void (*flush)(LtStore *store, void *state);   /* after the loading in an update or a blocking call */
} LtService;

/* The service's state, started if need be. NULL only if memory ran out. Main thread. */
LT_API void *lt_store_service(LtStore *store, const LtService *service);

/* A companion is state that one scope keeps for one asset. For example, scopes share a sound's samples, but each
 * scope has its own player for them. */
typedef struct LtCompanion {
    size_t state_size;
    void (*open)(LtStore *store, void *state, const void *value); /* the state is zeroed */
    void (*close)(LtStore *store, void *state); /* in the update after the release, before the value is freed */
} LtCompanion;

/* Returns the scope's companion for the asset's current value, and opens it on first use. From then on the scope holds
 * the asset itself, even if a parent holds it too. After a reload, the new value gets a new companion, and the old
 * companion stays open. Returns NULL on misuse, or if memory ran out. Main thread. */
LT_API void *lt_asset_companion(LtScope *scope, const LtType *type, const LtAsset *id, const LtCompanion *companion);

#endif
