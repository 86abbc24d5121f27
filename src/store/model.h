/* What a store is made of.
 *
 * A slot is one asset's name, and lives as long as the store. A load is one attempt at its value, and lives on as that
 * value if it succeeds. A hold ties a slot to a scope, or to a load that depends on it. A slot is in demand while a
 * scope holds it, directly or through assets in demand; a value that is not in demand is warm.
 *
 * All of it belongs to the main thread, but for a load that is being decoded and what is marked otherwise. So the
 * functions in this folder's headers are for the main thread, unless they say otherwise. */
#ifndef LT_STORE_MODEL_H
#define LT_STORE_MODEL_H

#include "base/parts.h"
#include "base/pool.h"
#include "base/table.h"
#include "store/client.h"
#include "store/descs.h"
#include "store/journal.h"
#include "store/queue.h"
#include "store/report.h"
#include "store/watcher.h"
#include "vfs/charge.h"

#include <lantern/core.h>

enum { LT_REMEMBERED_MISSES = 4, LT_SCOPE_NAME_SIZE = 96 };

typedef struct LtSlot {
    LtTableEntry entry; /* by the id's hash */
    const LtAsset *id;
    const LtType *type; /* NULL until the store has a type of that name */
    LtLoad *current;    /* the value */
    LtLoad *attempt;    /* the load under way, or the last one if it failed */
    LtList retired;     /* earlier values that a holder may still use, oldest first */
    LtList holds;       /* oldest first */
    size_t demand;      /* its active holds */
    LtStatus status;    /* LT_OK with a value; otherwise LT_PENDING, a failure, or LT_NOT_HELD */
    uint32_t revision;
    LtLink warm_link, stale_link, prefetch_link, spare_link;
    bool warm, stale, prefetch_requested;
    bool is_unnamed;         /* for values that are adopted without a name, one after another */
    bool type_uses_previous; /* one of its loads has called lt_load_previous */
    bool outdated;           /* its files have changed since the value was made */
    bool has_lent;           /* a scope has used something that it depends on, without holding that */
    uint32_t prefetch_round; /* in which it reserved `prefetch_bytes` of the warm budget */
    size_t prefetch_bytes;
    const LtAsset *shortcut_id;               /* the id under which the getter remembers it, or NULL */
    uint64_t visit;                           /* the last search that came by */
    uint64_t reported_cause;                  /* a hash of it, so that each is reported once */
    uint32_t missed_by[LT_REMEMBERED_MISSES]; /* hashes of scope names, likewise */
} LtSlot;

typedef struct LtHold {
    LtTableEntry entry; /* a scope's, by scope and slot */
    LtLink slot_link, owner_link;
    LtSlot *slot;
    LtScope *scope; /* the owner is one of these two */
    LtLoad *load;
    LtList companions;
    uint32_t since;  /* the oldest revision that the owner may have seen */
    LtStatus status; /* the slot's, as the owner has counted it */
    float done;      /* how much of a pending slot the owner has counted as loaded, from 0 to 1 */
    bool active;     /* the owner is a scope, or is in demand itself */
    bool is_seen;    /* the owner is a load, whose `finish` has run since the hold was made */
} LtHold;

/* The holds that one scope or load owns, with a count of those that are pending and of those that failed. */
typedef struct LtHoldSet {
    LtList list;
    size_t pending, failed; /* a scope's pending globs count too */
    double progress;
    double done;          /* the sum of that of the pending holds */
    const LtLink *cursor; /* where a wait last found work, or NULL */
} LtHoldSet;

/* A scope's own state beside a shared value. The state follows this header in memory. */
typedef struct LtCompanionEntry {
    LtLink link;
    const LtCompanion *kind;
    const void *value;
} LtCompanionEntry;

struct LtScope {
    LtShortcuts shortcuts;
    LtStore *store;
    LtScope *parent;
    const LtScope *lender; /* for an overlay: the scope of the scene below, whose assets it may use */
    LtLink link;
    LtHoldSet holds;
    size_t children;
    LtStatus failure; /* of the first acquire that was lost, as when memory ran out or a listing failed */
    bool is_scene, destroyed;
    char name[LT_SCOPE_NAME_SIZE];
};

typedef struct LtDependency {
    const LtType *type;
    const char *name;
    bool required;
    LtSlot *slot;
    size_t value_serial; /* of the slot's value when `finish` first saw it; 0 for the placeholder */
} LtDependency;

/* A later mount that a load has read from. */
typedef struct LtOrigin {
    struct LtOrigin *next;
    uint64_t serial;
    const char *label;
} LtOrigin;

struct LtLoad {
    LtJob job;
    LtStore *store;
    LtSlot *slot; /* NULL for a placeholder */
    const LtType *type;
    void *value, *work;
    LtArena arena;   /* its path, options and other small things */
    LtArena scratch; /* the same, for what lasts only until after `discard` */
    const char *path;
    const LtOption *options;
    size_t option_count;
    uint64_t options_hash;
    uint64_t read_hash; /* of all that a reload has learned from the mounts, beyond which files exist */
    LtList blocks;      /* the bytes that it has read */
    LtList files;       /* open */
    LtWatch *watches;
    size_t watch_count;
    LtTable watches_by_path; /* empty unless it has many */
    LtOrigin *origins;
    const LtOrigin *blamed; /* with `has_blamed`: the only one that a report names, or NULL for none */
    uint64_t files_epoch;   /* the store's, when the load was last known to have the right files and options */
    LtCharge charge;        /* to the first later mount that it has read from */
    uint64_t opened_bytes;  /* of the files that it has opened in such mounts */
    LT_ARRAY(LtDependency) dependencies;
    size_t linked;      /* the dependencies that have their hold */
    size_t noted;       /* those that have their `value_serial` */
    size_t asked_early; /* those that were asked for before `finish` */
    LtHoldSet holds;
    double shared_progress; /* what its holders have been told of `holds.progress` */
    size_t depth;           /* in a chain of dependencies */
    size_t height;          /* of the longest chain beneath it */
    LtPart awaited_part;    /* of the pack, which an earlier attempt found missing */
    LtStatus status;
    char *cause, *warning;
    bool out_of_memory; /* an allocation failed */
    bool under_way;     /* `discard` is still to come */
    bool waiting;       /* in no queue, until its dependencies have loaded or reloaded */
    bool finishing;     /* `finish` has been called */
    bool is_reload, is_adopted, has_blamed;
    bool is_unrepeatable; /* the same files and dependencies might now give another value */
    bool may_be_private;  /* only its file's content can tell whether a pack has it */
    size_t serial;        /* of its value, among all that the store has made, from 1 */
    size_t bytes;
    uint32_t revision;
    double spent_ms;
    double deadline_ms; /* of the callback that is running; 0 is none */
    int thread;         /* that runs it; 0 is the main thread */
};

typedef struct LtTypeEntry {
    const LtType *type;
    LtLoad *placeholder; /* its status is LT_PENDING until it is first needed */
    LtList spare_slots;  /* unnamed ones whose value has been freed, oldest first */
} LtTypeEntry;

typedef struct LtServiceEntry {
    const LtService *service;
    void *state;
} LtServiceEntry;

typedef struct LtPrefetch {
    LtScope scope; /* holds each asset for just as long as it is loading */
    LtList requests;
    uint32_t round; /* lt_prefetch_clear starts a new one */
    size_t bytes;   /* of the warm budget, given in this round to assets that nobody has acquired yet */
} LtPrefetch;

struct LtStore {
    LtThreadId main_thread;
    LtShortcuts shortcuts;        /* the table itself; each scope has a view of it */
    const void **shortcut_values; /* beside `shortcuts.items`, in the same block */

    LtStoreDesc desc; /* as it was at the start; `descs` has the limits that are in force */
    LtDescs descs;
    const LtAllocator *allocator;
    LtStats stats;
    LtVfs vfs;
    LtLanguageChoice language;
    LT_ARRAY(LtTypeEntry) types; /* a type after the first of its name was refused, and has only a placeholder */
    LT_ARRAY(LtServiceEntry) services;

    LtPool pool; /* slots, holds, scopes, companions and scenes */
    LtTable slots_by_hash;
    LT_ARRAY(LtSlot *) slots;
    LtTable holds;
    LtList scopes, spare_scopes;
    uint64_t scopes_made, visits;
    size_t reserved_footprint;

    LtList warm;                                        /* least recently used first */
    LtList stale;                                       /* to be loaded again */
    LtList pending_free_companions, pending_free_loads; /* updates free them, in this order */
    LtPrefetch prefetch;
    LtList pending_globs;

    uint64_t files_epoch;    /* rises when a mount or a lantern.toml changes */
    size_t slots_to_recheck; /* the first so many may have options that lantern.toml no longer gives */
    LtQueue queue;
    LtWatcher watcher;
    LtJournal journal;
    LtOtherFailures other_failures;
    LtStatus (*observer)(LtLoad *load, const LtOutcome *outcome, void *user); /* or NULL */
    void *observer_user;
    double next_config_check_ms;
    LtPhase phase;
    int callback_depth;
    bool updating;
};

static inline LtHoldSet *lt_hold_owner(const LtHold *hold) {
    return hold->scope ? &hold->scope->holds : &hold->load->holds;
}

/* The load at a link of a list of retired or pending-free loads, or NULL for NULL. */
static inline LtLoad *lt_load_at(const LtLink *link) {
    return LT_OWNER(link, LtLoad, job.link);
}

static inline size_t lt_companion_size(const LtCompanion *kind) {
    return LT_ALIGN(sizeof(LtCompanionEntry)) + kind->state_size;
}

static inline void *lt_companion_state(LtCompanionEntry *entry) {
    return (char *)entry + LT_ALIGN(sizeof *entry);
}

#endif
