/* Seeing inside a store: what is loaded, and who holds it. The inspector is drawn from this. Main thread.
 * Pointers and strings stay valid until the next call that changes the store. */
#ifndef LANTERN_INSPECT_H
#define LANTERN_INSPECT_H

#include "type.h"

typedef enum LtAssetState {
    LT_STATE_UNLOADED, /* only its id is left */
    LT_STATE_LOADING,
    LT_STATE_HELD,
    LT_STATE_WARM,
    LT_STATE_FAILED
} LtAssetState;

typedef struct LtAssetInfo {
    const LtAsset *id;
    LtAssetState state;
    const void *value; /* NULL unless it is held or warm */
    size_t bytes;
    double load_ms; /* the time spent in its type's callbacks, on all threads together */
    uint32_t revision;
    size_t holders;    /* how many scopes and other assets hold it */
    const char *error; /* why its last load failed, or "" */
    bool missed;       /* it has been used without being held */
} LtAssetInfo;

/* A store numbers its assets from 0 in the order in which they were first named, and never renumbers them. */
LT_API size_t lt_store_asset_count(const LtStore *store);
LT_API LtAssetInfo lt_store_asset_info(const LtStore *store, size_t number);

/* Something that holds an asset: a scope, or an asset that depends on it. The other field is NULL. */
typedef struct LtHolder {
    const LtScope *scope;
    const LtAsset *asset;
} LtHolder;

/* Writes up to `capacity` of an asset's holders, and returns how many it wrote. */
LT_API size_t lt_store_asset_holders(const LtStore *store, size_t number, LtHolder *holders, size_t capacity);

/* Returns the scope that was created after `scope`, or NULL if there is none. Pass NULL to get the oldest scope. */
LT_API const LtScope *lt_store_next_scope(const LtStore *store, const LtScope *scope);

/* Returns how many assets the scope itself holds. If `bytes` is not NULL, it gets their memory together with that of
 * their dependencies, each counted once. */
LT_API size_t lt_scope_asset_count(const LtScope *scope, size_t *bytes);

/* The ways in which a load takes something in. */
typedef enum LtInputKind {
    LT_INPUT_FILE,    /* a file that the load read or looked for, its own too */
    LT_INPUT_LISTING, /* a pattern that it gave to lt_load_list */
    LT_INPUT_ASSET    /* a dependency, as the load named it */
} LtInputKind;

/* One thing that a load asked for. */
typedef struct LtInput {
    LtInputKind kind;
    const char *name;
    const char *type; /* a dependency's, or NULL */
} LtInput;

/* How a load has ended, and what it asked for on the way. */
typedef struct LtOutcome {
    LtStatus status;
    size_t bytes; /* the memory of its value */
    const LtInput *inputs;
    size_t input_count;
} LtOutcome;

/* Calls `observer` for each load that has succeeded or failed, just before its type's `discard`. The outcome lasts
 * until the observer returns. It may do what a type's `finish` may. It returns LT_OK, or else fails a load that had
 * succeeded by returning lt_load_fail's result. A store has one observer, and NULL removes it. */
LT_API void lt_store_observe(LtStore *store, LtStatus (*observer)(LtLoad *load, const LtOutcome *outcome, void *user),
                             void *user);

#endif
