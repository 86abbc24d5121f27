/* The log file and the trace file. Any thread. */
#ifndef LT_STORE_JOURNAL_H
#define LT_STORE_JOURNAL_H

#include "base/buffer.h"
#include "base/file.h"
#include "base/thread.h"

#include <lantern/id.h>

#include <stdio.h>

enum { LT_REMEMBERED_MISUSES = 8 };

/* A write that failed, as on a full disk. */
typedef struct LtJournalFault {
    int code; /* the first one's errno, or 0 */
    bool is_taken;
} LtJournalFault;

typedef struct LtJournal {
    LtMutex mutex;
    FILE *log, *trace;
    bool is_used;     /* one of them was opened; it does not change once the store is made */
    bool trace_seeks; /* a pipe does not */
    LtJournalFault log_fault, trace_fault;
    char home[LT_SYSTEM_PATH_SIZE]; /* the user's folder, which neither file may name */
    LtBuffer line;
    double start_ms;
    uint64_t recent[LT_REMEMBERED_MISUSES];
    size_t recent_count;
} LtJournal;

void lt_journal_init(LtJournal *journal, const LtAllocator *allocator);

/* The log of the run before is kept: "game.log" becomes "game.previous.log". */
bool lt_journal_open_log(LtJournal *journal, const char *wanted);
bool lt_journal_open_trace(LtJournal *journal, const char *wanted);

/* Completes both files, after which writing does nothing. */
void lt_journal_close(LtJournal *journal);
void lt_journal_destroy(LtJournal *journal);

/* True, once for each file, after a write to it has failed. `fault` then says which, and why. */
bool lt_journal_take_fault(LtJournal *journal, LtError *fault);

/* One line, flushed at once. It is escaped, and its absolute paths are shortened. */
void lt_journal_log(LtJournal *journal, const char *format, ...) LT_PRINTF(2, 3);

typedef struct LtTraceEvent {
    const char *category; /* "decode" */
    const char *subject;  /* an asset's or a file's name, or a sentence */
    const char *type;     /* the asset's, or NULL */
    int thread;
    double start_ms; /* by lt_clock_ms, for an event that lasted until now; 0 for an instant */
} LtTraceEvent;

void lt_journal_trace(LtJournal *journal, LtTraceEvent event);
void lt_journal_name_thread(LtJournal *journal, int thread, const char *name);

/* False if the same words came by lately: a mistake in a draw call would otherwise be reported in every frame. */
bool lt_journal_is_new_message(LtJournal *journal, const char *message);

#endif
