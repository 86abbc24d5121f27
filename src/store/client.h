/* All that the folders above the store may use beyond its public API: these functions, and those of report.h.
 * The store's structs stay hidden from them. Main thread. */
#ifndef LT_STORE_CLIENT_H
#define LT_STORE_CLIENT_H

#include "formats/language_tag.h"
#include "store/report.h"
#include "vfs/type_row.h"

/* lt_store_create, given the rows of the built-in types. They must outlive the store. */
LtStore *lt_store_create_with_rows(const LtStoreDesc *desc, const LtTypeTable *rows);

/* What kind of the game's code is running. Code that runs once keeps what a getter gives it, and would keep a
 * placeholder for good. So outside LT_PHASE_FRAME, a getter waits for an asset that is loading. */
typedef enum LtPhase {
    LT_PHASE_FRAME,
    LT_PHASE_SET_UP, /* such as a scene's `enter` */
    LT_PHASE_START   /* a game's `start`, which also has its own advice for a miss */
} LtPhase;

/* Returns the phase before. */
LtPhase lt_store_set_phase(LtStore *store, LtPhase phase);

/* A zeroed block from the store's reserve, or NULL. Give it back with the size that it was taken with. */
void *lt_store_pool_take(LtStore *store, size_t size);
void lt_store_pool_give_back(LtStore *store, void *block, size_t size);

/* Whether the store is running a callback of a type, a service or a report. */
bool lt_store_is_in_callback(const LtStore *store);

/* Writes one event to the log and to the trace. */
void lt_store_log_event(LtStore *store, const char *category, const char *text);

/* The store's mounts, to look at. */
LtVfs *lt_store_vfs(LtStore *store);

/* The store keeps the language, so that a game's settings need not link the translations. Zero is the source's. */
typedef struct LtLanguageChoice {
    LtTag tag;
    bool is_named; /* or else it is the system's, and may be another at the next start */
} LtLanguageChoice;

const LtLanguageChoice *lt_store_language(const LtStore *store);

/* Lays the language's folders over the mounts, and loads again what then has other files. */
void lt_store_set_language(LtStore *store, LtLanguageChoice language);

/* Where some bytes that a load has read came from. The root has no label, and later mounts have higher numbers. The
 * label lasts as long as the load. For any of the load's callbacks. */
typedef struct LtMountMark {
    uint64_t number;
    const char *label;
} LtMountMark;

LtMountMark lt_load_mount_of(const LtLoad *load, LtBytes bytes);

/* Makes the report of a miss in this scope advise a change to the scene's `load`. */
void lt_scope_mark_as_scene(LtScope *scope);

/* Lets an overlay's scope use, with no miss, whatever the scope below it may. NULL ends that, and must be given before
 * the lender is destroyed. */
void lt_scope_set_lender(LtScope *scope, const LtScope *lender);

#endif
