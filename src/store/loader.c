#include "store/loader.h"

#include "base/assert.h"
#include "base/hash.h"
#include "store/acquire.h"
#include "store/cache.h"
#include "store/dependencies.h"
#include "store/load.h"
#include "store/load_files.h"
#include "store/load_options.h"
#include "store/load_watches.h"
#include "store/observer.h"
#include "store/release.h"
#include "store/reload.h"
#include "store/report.h"
#include "store/revival.h"
#include "store/status.h"
#include "store/values.h"

static LtLoad *load_of(const LtJob *job) {
    return LT_OWNER(job, LtLoad, job);
}

static LtStatus run_timed(LtLoad *load, LtStatus (*callback)(LtLoad *), const char *category) {
    const LtTraceEvent event = {category, load->slot->id->name, load->type->name, load->thread, lt_clock_ms()};
    const LtStatus status = callback ? callback(load) : LT_OK;
    load->spent_ms += lt_clock_ms() - event.start_ms;
    if (callback) lt_journal_trace(&load->store->journal, event);
    return status;
}

static LtDecodeResult decode(LtLoad *load, int thread, double deadline_ms) {
    load->thread = thread;
    load->deadline_ms = deadline_ms;
    LtStatus status = run_timed(load, load->type->decode, "decode");
    if (load->out_of_memory) status = LT_OUT_OF_MEMORY;
    if (status == LT_PENDING) return (LtDecodeResult){.done = false};
    const size_t waiting_bytes = status == LT_OK ? load->bytes : 0;
    if (status == LT_OK) status = lt_load_charge(load, load->bytes);

    /* A save that began while the files were being read is not worth showing or reporting: the watcher will be back. */
    const bool torn = load->is_reload && load->store->watcher.thread.running && lt_load_files_changed(load, false);
    if (torn) status = LT_CANCELLED;
    if (status != LT_OK) load->status = status;
    return (LtDecodeResult){.done = true, .bytes = waiting_bytes};
}

LtDecodeResult lt_loader_decode(LtJob *job, int thread) {
    return decode(load_of(job), thread, 0);
}

static void end(LtStore *store, LtLoad *load, LtStatus status) {
    LT_ASSERT(load->under_way && !load->waiting && status != LT_PENDING);
    load->status = status;
    if (status == LT_OK) lt_value_count(store, load);
    lt_load_call(load, load->type->discard);
    lt_load_free_work(load);
    load->under_way = false;
    store->stats.pending--;
    lt_queue_remove(&store->queue, &load->job);
}

static void report_once(LtStore *store, LtReportKind kind, const LtLoad *load, const char *cause) {
    const uint64_t hash = lt_hash_string(0, cause);
    if (load->slot->reported_cause == hash) return;
    load->slot->reported_cause = hash;
    LtError named;
    lt_fail(&named, load->status, "%s", cause);
    lt_load_name_origins(load, &named);
    lt_report_asset(store, kind, load->status, load->slot, named.cause);
}

static void settle_as_failed(LtStore *store, LtLoad *load) {
    LtSlot *slot = load->slot;
    if (!slot->current) lt_slot_set_status(store, slot, load->status);
    if (load->job.background || (slot->current && load->status == LT_CANCELLED)) return;

    store->stats.failures++;
    if (slot->current) {
        char cause[LT_CAUSE_SIZE];
        snprintf(cause, sizeof cause, "%s (the last good version stays)", lt_load_cause(load));
        report_once(store, LT_REPORT_WARNING, load, cause);
    } else {
        report_once(store, LT_REPORT_FAILURE, load, lt_load_cause(load));
    }
}

/* A warning stands as the last thing reported, so that loading the asset again does not repeat it. */
static void show_value(LtStore *store, LtLoad *value, void (*make_current)(LtStore *, LtLoad *)) {
    const uint64_t reported = value->slot->reported_cause;
    make_current(store, value);
    if (!value->warning) return;
    value->slot->reported_cause = reported;
    report_once(store, LT_REPORT_WARNING, value, value->warning);
}

static void conclude(LtStore *store, LtLoad *load, LtStatus status) {
    status = lt_observer_tell(load, status);
    end(store, load, status);
    if (load->slot->attempt != load) {
        if (status != LT_OK) store->stats.cancellations++;
        lt_load_defer_free(store, load);
        return;
    }
    lt_loader_wake_dependents(store, load->slot);
    lt_watcher_add(&store->watcher, load->watches);
    LtSlot *slot = load->slot;
    const bool has_missed_a_mount = load->files_epoch != store->files_epoch; /* that its own callbacks made */
    if (status == LT_OK) {
        show_value(store, load, lt_value_publish);
    } else {
        settle_as_failed(store, load);
    }
    if (has_missed_a_mount) lt_reload_check(store, slot);
}

/* Ends a reload without its `finish`, if the value that it would make is still alive. */
static bool go_back_to_old_value(LtStore *store, LtLoad *reload) {
    LtLoad *value = lt_revival_find(reload);
    if (!value) return false;
    lt_loader_wake_dependents(store, reload->slot);
    /* The value comes first, since the reload's `discard` might release it. */
    reload->slot->attempt = NULL;
    lt_holds_release(store, &reload->holds);
    show_value(store, value, lt_value_revive);
    end(store, reload, LT_CANCELLED);
    lt_load_defer_free(store, reload);
    return true;
}

/* A prefetch's dependency that did not fit in the warm budget would give its placeholder, which must not be built into
 * a value. */
static bool has_cancelled_dependency(const LtLoad *load) {
    if (load->holds.failed == 0) return false;
    LT_EACH (const LtHold, hold, &load->holds.list, owner_link) {
        if (hold->status == LT_CANCELLED) return true;
    }
    return false;
}

/* LT_PENDING means that the load has been put where it will be taken up again, or has been ended. */
static LtStatus finish(LtStore *store, LtLoad *load) {
    LT_TRY(lt_dependencies_link(load));
    if (load->holds.pending > 0 || lt_dependencies_are_reloading(load)) {
        load->waiting = true;
        return LT_PENDING;
    }
    LT_TRY(lt_dependencies_check(load));
    if (load->is_reload && !store->updating) {
        lt_queue_defer(&store->queue, &load->job);
        return LT_PENDING;
    }
    if (load->job.background && has_cancelled_dependency(load)) return LT_CANCELLED;
    lt_dependencies_note_values(load);
    if (!load->finishing) {
        if (load->job.background && !lt_prefetch_reserve(store, load->slot, load->bytes)) return LT_CANCELLED;
        if (load->is_reload && go_back_to_old_value(store, load)) return LT_PENDING;
        if (load->job.cancelled) return LT_CANCELLED;
    }

    load->finishing = true;
    store->callback_depth++;
    const LtStatus status = run_timed(load, load->type->finish, "upload");
    store->callback_depth--;
    if (status != LT_OK && load->out_of_memory) return LT_OUT_OF_MEMORY;
    const bool has_asked_for_more = load->linked < load->dependencies.count;
    if (status == LT_OK && has_asked_for_more) {
        return lt_load_fail(
            load, LT_MISUSE,
            "its type's `finish` asked for '%s', and returned before that had loaded; return LT_PENDING",
            load->dependencies.items[load->linked].name);
    }
    if (status != LT_PENDING) return status;

    if (has_asked_for_more || lt_load_is_out_of_time(load) || load->job.cancelled) {
        lt_queue_requeue(&store->queue, &load->job, (LtDecodeResult){true, load->bytes}, true);
    } else {
        lt_queue_defer(&store->queue, &load->job);
    }
    return LT_PENDING;
}

static void start_over(LtStore *store, const LtLoad *load) {
    lt_loader_drop(store, load->slot);
    lt_loader_start(store, load->slot, load->job.background, load->depth);
}

/* The mounts may have changed while another thread had the load. Most such changes do not touch it. */
static void start_over_if_outdated(LtStore *store, LtLoad *load) {
    if (load->files_epoch == store->files_epoch) return;
    load->files_epoch = store->files_epoch;
    if (lt_load_options_changed(load) || lt_load_files_changed(load, true) || lt_load_listings_changed(load)) {
        start_over(store, load);
    }
}

/* A frame does not wait for a download. A type cannot go on after a read has failed, so another attempt waits. */
static void decode_here(LtStore *store, LtLoad *load, double deadline_ms) {
    LtJob *job = &load->job;
    const bool is_in_frame = deadline_ms != 0;
    if (is_in_frame && !lt_part_has_arrived(load->awaited_part, !job->background)) {
        lt_queue_defer(&store->queue, job);
        return;
    }
    if (is_in_frame) lt_parts_forbid_waiting();
    store->callback_depth++;
    const LtDecodeResult result = decode(load, 0, deadline_ms);
    store->callback_depth--;
    const LtPart missed = is_in_frame ? lt_parts_allow_waiting() : 0;
    if (missed && !job->cancelled) {
        start_over(store, load);
        if (load->slot->attempt) load->slot->attempt->awaited_part = missed;
    }
    /* One that ran out of time goes on next frame, ahead of the rest: many half-decoded assets would pile up. */
    lt_queue_requeue(&store->queue, job, result, result.done || lt_load_is_out_of_time(load));
}

void lt_loader_step(LtStore *store, LtJob *job, double deadline_ms) {
    LtLoad *load = load_of(job);
    LT_ASSERT(load->under_way && !load->waiting);
    if (!job->cancelled) start_over_if_outdated(store, load);
    if (job->cancelled) {
        conclude(store, load, LT_CANCELLED);
    } else if (!job->decoded) {
        decode_here(store, load, deadline_ms);
    } else {
        load->thread = 0;
        load->deadline_ms = deadline_ms;
        const LtStatus status = load->status == LT_PENDING ? finish(store, load) : load->status;
        if (status != LT_PENDING) conclude(store, load, status);
    }
}
