#include "store/report.h"

#include "base/escape.h"
#include "store/model.h"

#include <stdlib.h>
#include <string.h>

enum { MESSAGE_SIZE = LT_NAME_SIZE + 2 * LT_CAUSE_SIZE };

static void end_strictly(LtStore *store) {
    fputs("lantern: strict mode ends the program here\n", stderr);
    lt_journal_log(&store->journal, "strict mode ends the program here");
    lt_journal_close(&store->journal);
    fflush(NULL);
    /* Not exit: workers are still running, inside libraries that exit handlers would tear down. */
    _Exit(EXIT_FAILURE);
}

static void deliver(LtStore *store, const LtReport *report) {
    if (store) lt_journal_log(&store->journal, "%s", report->message);
    if (store && store->desc.report) {
        const bool on_main_thread = store->main_thread == lt_thread_id();
        if (on_main_thread) store->callback_depth++;
        store->desc.report(report, store->desc.report_user);
        if (on_main_thread) store->callback_depth--;
    } else {
        fprintf(stderr, "%s\n", report->message);
    }
    if (store && store->desc.strict && (report->kind == LT_REPORT_FAILURE || report->kind == LT_REPORT_MISS)) {
        end_strictly(store);
    }
}

static void compose(char *message, size_t size, const LtReport *r) {
    if (*r->type && *r->scope) {
        snprintf(message, size, "lantern: %s '%s' (scope '%s'): %s", r->type, r->name, r->scope, r->cause);
    } else if (*r->type) {
        snprintf(message, size, "lantern: %s '%s': %s", r->type, r->name, r->cause);
    } else if (*r->scope) {
        snprintf(message, size, "lantern: scope '%s': %s", r->scope, r->cause);
    } else {
        snprintf(message, size, "lantern: %s", r->cause);
    }
    lt_escape(message, size);
}

static void keep_failure(LtOtherFailures *failures, const char *message) {
    memmove(failures->latest[1], failures->latest[0], sizeof failures->latest - sizeof failures->latest[0]);
    snprintf(failures->latest[0], sizeof failures->latest[0], "%s", message + strlen("lantern: "));
    failures->count++;
}

const LtOtherFailures *lt_store_other_failures(const LtStore *store) {
    return &store->other_failures;
}

static void report(const LtStore *store, LtReport about, const char *cause, bool is_of_asset) {
    about.type = about.type ? about.type : "";
    about.name = about.name ? about.name : "";
    about.scope = about.scope ? about.scope : "";
    about.cause = cause;

    /* Only the list of what a scope holds at shutdown is too long for the stack. */
    char message[MESSAGE_SIZE];
    const size_t long_size = lt_escaped_size(cause) + sizeof message;
    char *long_message = store && strlen(cause) > LT_CAUSE_SIZE ? lt_allocate(store->allocator, long_size) : NULL;
    compose(long_message ? long_message : message, long_message ? long_size : sizeof message, &about);
    about.message = long_message ? long_message : message;

    /* Reporting changes nothing that a caller with a const store can see. */
    LtStore *reporter = (LtStore *)store;
    if (store && about.kind == LT_REPORT_FAILURE && !is_of_asset && store->main_thread == lt_thread_id())
        keep_failure(&reporter->other_failures, about.message);
    if (about.kind != LT_REPORT_MISUSE || !store || lt_journal_is_new_message(&reporter->journal, about.message)) {
        deliver(reporter, &about);
    }
    if (long_message) lt_free(store->allocator, long_message);
}

void lt_report_cause(const LtStore *store, LtReport about, const char *cause) {
    report(store, about, cause, false);
}

void lt_report_list(const LtStore *store, LtReport about, const char *format, va_list arguments) {
    char cause[LT_CAUSE_SIZE];
    vsnprintf(cause, sizeof cause, format, arguments);
    lt_report_cause(store, about, cause);
}

void lt_report(const LtStore *store, LtReport about, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lt_report_list(store, about, format, arguments);
    va_end(arguments);
}

void lt_report_misuse(const LtStore *store, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lt_report_list(store, (LtReport){.kind = LT_REPORT_MISUSE, .status = LT_MISUSE}, format, arguments);
    va_end(arguments);
}

void lt_report_warning_once(LtStore *store, const char *format, ...) {
    char cause[LT_CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!lt_journal_is_new_message(&store->journal, cause)) return;
    lt_report_cause(store, (LtReport){.kind = LT_REPORT_WARNING}, cause);
}

void lt_report_without_store(const LtStoreDesc *desc, LtStatus status, const char *cause) {
    char message[MESSAGE_SIZE];
    const LtReport report = {LT_REPORT_FAILURE, status, "", "", "", cause, message};
    compose(message, sizeof message, &report);
    if (desc->report) {
        desc->report(&report, desc->report_user);
    } else {
        fprintf(stderr, "%s\n", message);
    }
}

void lt_report_out_of_memory(const LtStore *store, const char *function) {
    lt_report(store, (LtReport){.kind = LT_REPORT_FAILURE, .status = LT_OUT_OF_MEMORY}, "%s: out of memory", function);
}

void lt_report_journal_faults(LtStore *store) {
    LtError fault;
    while (lt_journal_take_fault(&store->journal, &fault)) {
        lt_report_cause(store, (LtReport){.kind = LT_REPORT_WARNING, .status = fault.status}, fault.cause);
    }
}

const char *lt_report_scope_name(const LtStore *store, const LtSlot *slot) {
    while (slot) {
        const LtSlot *dependent = NULL;
        LT_EACH (const LtHold, hold, &slot->holds, slot_link) {
            if (hold->scope && hold->scope != &store->prefetch.scope) return hold->scope->name;
            if (hold->load && hold->active) dependent = hold->load->slot;
        }
        slot = dependent;
    }
    return "";
}

void lt_report_asset(const LtStore *store, LtReportKind kind, LtStatus status, const LtSlot *slot, const char *cause) {
    const LtReport about = {kind, status, slot->id->type, slot->id->name, lt_report_scope_name(store, slot),
                            NULL, NULL};
    report(store, about, cause, true);
}

void lt_store_log(LtStore *store, const char *format, ...) {
    if (!lt_check_store(store, __func__)) return;
    char line[LT_CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    lt_journal_log(&store->journal, "%s", line);
    lt_journal_trace(&store->journal, (LtTraceEvent){.category = "log", .subject = line});
}

bool lt_check_argument(const LtStore *store, const void *argument, const char *function, const char *what) {
    if (!argument) lt_report_misuse(store, "%s: the %s is NULL", function, what);
    return argument != NULL;
}

bool lt_check_store(const LtStore *store, const char *function) {
    if (!lt_check_argument(NULL, store, function, "store")) return false;
    if (store->main_thread == lt_thread_id()) return true;
    lt_report_misuse(store, "%s: called from the wrong thread; use the thread that created the store", function);
    return false;
}

bool lt_check_scope(const LtScope *scope, const char *function) {
    if (!lt_check_argument(NULL, scope, function, "scope") || !lt_check_store(scope->store, function)) return false;
    if (!scope->destroyed) return true;
    lt_report_misuse(scope->store, "%s: the scope '%s' has been destroyed", function, scope->name);
    return false;
}

bool lt_check_not_in_callback(const LtStore *store, const char *function) {
    if (store->callback_depth == 0) return true;
    lt_report_misuse(store, "%s: called from one of the store's callbacks; a type gets other assets by lt_load_need",
                     function);
    return false;
}
