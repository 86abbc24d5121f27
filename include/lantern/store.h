/* The store: it loads each asset once, and frees it when no scope needs it.
 * The thread that creates a store is its "main thread". */
#ifndef LANTERN_STORE_H
#define LANTERN_STORE_H

#include "id.h"

#define LT_NO_WORKERS (-1)
#define LT_NO_WARM_CACHE SIZE_MAX
#define LT_UNLIMITED_WARM_CACHE (SIZE_MAX - 1)

typedef enum LtReportKind {
    LT_REPORT_FAILURE, /* an asset or a mount is missing or broken; ends the program in strict mode */
    LT_REPORT_MISS,    /* an asset was used without being held; ends the program in strict mode */
    LT_REPORT_WARNING, /* it works, but not as asked: for example, the GPU lacks an option */
    LT_REPORT_MISUSE,  /* a call broke its contract, and did nothing */
    LT_REPORT_LEAK     /* a scope was still alive at shutdown */
} LtReportKind;

/* The strings are never NULL, are empty where they do not apply, and last until the callback returns. */
typedef struct LtReport {
    LtReportKind kind;
    LtStatus status;
    const char *type;
    const char *name;
    const char *scope;
    const char *cause;
    const char *message; /* all of the above, as one line in which control characters are escaped */
} LtReport;

/* Zero is the default for every field. */
typedef struct LtStoreDesc {
    int workers;              /* decoding threads, or LT_NO_WORKERS. 0: chosen from the number of cores */
    size_t warm_bytes;        /* the size of the cache of unheld assets, or LT_..._WARM_CACHE. 0: 128 MiB */
    double frame_budget_ms;   /* the time that one lt_store_update may spend on loading. 0: 2 */
    bool hot_reload;          /* reload assets when their files change */
    bool strict;              /* a failure or a miss ends the program. LANTERN_STRICT=1 also turns this on */
    const LtCatalog *catalog; /* the generated ids, so that a name resolves to its generated id */
    size_t capacity;          /* assets to reserve room for. Within it, a frame that loads nothing allocates nothing */
    LtAllocator allocator;
    /* Receives each report. If it is NULL, the message goes to stderr. It is called on the main thread, with one
     * exception: a call from the wrong thread is reported on that thread. */
    void (*report)(const LtReport *report, void *user);
    void *report_user;
    size_t upload_queue_bytes; /* workers pause while this much decoded data waits for the main thread. 0: 64 MiB */
    LtLimits limits;
    const char *log_file;   /* for players to send after a crash; LANTERN_LOG=file overrides it */
    const char *trace_file; /* Chrome trace JSON; LANTERN_TRACE=file overrides it */
    /* For tests and servers. Every asset decodes and has its true size, but the store uses no window, GL or audio
     * device. Its assets must not be drawn, and its voices only keep time. */
    bool headless;
    /* Where <lantern/save.h> keeps saves, within the user's data folder: "Moth" or "My Studio/Moth". It has no default.
     * Never change it, or players lose their saves. The text must outlive the store. */
    const char *save_folder;
} LtStoreDesc;

typedef struct LtStats {
    /* Totals since the store was created. */
    size_t loads;           /* values made, reloads included */
    size_t unloads;         /* values freed */
    size_t failures;        /* loads that failed */
    size_t misses;          /* uses of an asset that neither the scope nor its parents held */
    size_t cancellations;   /* loads dropped because nobody wanted them any more */
    size_t evictions;       /* assets that left the warm cache to make room */
    size_t warm_hits;       /* assets that came back from the warm cache */
    size_t reloads;         /* loads that replaced a value because its files changed */
    size_t repeated_loads;  /* loads of an asset that had been loaded and freed before */
    size_t loaded_bytes;    /* the memory of all those loads */
    size_t reserve_growths; /* times that the store's tables outgrew `capacity` */
    double main_thread_ms;  /* spent in updates and blocking calls */
    /* The current state. */
    size_t resident_assets; /* loaded, whether held or warm */
    size_t resident_bytes;
    size_t warm_assets;
    size_t warm_bytes;
    size_t pending; /* loads under way */
    size_t scopes;
} LtStats;

/* A store with no types and no mounts; games that use raylib call lt_store_open instead. `desc` may be NULL, and is
 * copied. Returns NULL, after a report, only if memory ran out. */
LT_API LtStore *lt_store_create(const LtStoreDesc *desc);

/* Finishes loads, applies reloads, and frees what the warm cache has no room for. Work that does not fit in the frame
 * budget is left for the next update. Loaded values are replaced or freed only here. Call it once in each frame,
 * outside BeginDrawing and EndDrawing. Main thread. */
LT_API void lt_store_update(LtStore *store);

/* Main thread. */
LT_API LtStats lt_store_stats(const LtStore *store);

/* The store's descriptor, with each default filled in, and the limits that are in force now. It lasts as long as the
 * store. Any thread. */
LT_API const LtStoreDesc *lt_store_desc(const LtStore *store);

/* Reports each scope that is still alive, with what it holds; then cancels what is loading, finishes writing
 * saves, and frees everything. Call it before CloseAudioDevice and CloseWindow; the other order is reported. NULL is
 * fine. Main thread. */
LT_API void lt_store_destroy(LtStore *store);

/* Lets a game or a type send its own report through the store's callback and log. `asset` may be NULL. Main thread. */
LT_API void lt_store_report(LtStore *store, LtReportKind kind, const LtAsset *asset, const char *format, ...)
    LT_PRINTF(4, 5);

/* Writes a line to the log file, if there is one, and marks the moment in the trace. Main thread. */
LT_API void lt_store_log(LtStore *store, const char *format, ...) LT_PRINTF(2, 3);

#endif
