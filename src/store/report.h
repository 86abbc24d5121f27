/* Reports, and the checks of a call's contract that lead to them. Any thread. */
#ifndef LT_STORE_REPORT_H
#define LT_STORE_REPORT_H

#include <lantern/core.h>

#include <stdarg.h>

struct LtSlot;

enum { LT_KEPT_FAILURES = 3 };

/* The failures that are no asset's, such as a mount's or a save's, for the inspector. */
typedef struct LtOtherFailures {
    size_t count;
    char latest[LT_KEPT_FAILURES][256]; /* their messages, the newest first */
} LtOtherFailures;

/* Main thread. */
const LtOtherFailures *lt_store_other_failures(const LtStore *store);

/* Each is true if the call may go on, and has otherwise reported the misuse. */
bool lt_check_store(const LtStore *store, const char *function);
bool lt_check_scope(const LtScope *scope, const char *function);
bool lt_check_argument(const LtStore *store, const void *argument, const char *function, const char *what);
bool lt_check_not_in_callback(const LtStore *store, const char *function);

/* `about` gives the kind, the status, and whichever of type, name and scope apply. */
void lt_report(const LtStore *store, LtReport about, const char *format, ...) LT_PRINTF(3, 4);
void lt_report_list(const LtStore *store, LtReport about, const char *format, va_list arguments) LT_PRINTF(3, 0);
void lt_report_cause(const LtStore *store, LtReport about, const char *cause);
void lt_report_misuse(const LtStore *store, const char *format, ...) LT_PRINTF(2, 3);
void lt_report_warning_once(LtStore *store, const char *format, ...)
    LT_PRINTF(2, 3); /* for what may recur each frame */
void lt_report_without_store(const LtStoreDesc *desc, LtStatus status, const char *cause);
void lt_report_out_of_memory(const LtStore *store, const char *function);

/* Reports, once for each, that the log or the trace could not be written. Main thread. */
void lt_report_journal_faults(LtStore *store);

/* The name of a scope that holds the asset, directly or through other assets, or "". Main thread. */
const char *lt_report_scope_name(const LtStore *store, const struct LtSlot *slot);

/* Reports on an asset, and names that scope. Main thread. */
void lt_report_asset(const LtStore *store, LtReportKind kind, LtStatus status, const struct LtSlot *slot,
                     const char *cause);

#endif
