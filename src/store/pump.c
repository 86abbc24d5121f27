#include "store/pump.h"

#include "store/loader.h"
#include "store/pending_globs.h"
#include "store/types.h"

static LtJob *take_to_decode(LtQueue *queue, LtLane lane) {
    return lt_queue_has_thread_for(queue, lane) ? NULL : lt_queue_take(queue, lane);
}

static LtJob *next_in_frame(LtQueue *queue) {
    LtJob *job = lt_queue_take(queue, LT_LANE_FINISH);
    if (!job) job = take_to_decode(queue, LT_LANE_DECODE);
    if (job || queue->foreground_jobs > 0) return job;
    job = lt_queue_take(queue, LT_LANE_BACKGROUND_FINISH);
    return job ? job : take_to_decode(queue, LT_LANE_BACKGROUND_DECODE);
}

void lt_pump_until(LtStore *store, double deadline_ms) {
    lt_queue_resume(&store->queue);
    do {
        LtJob *job = next_in_frame(&store->queue);
        if (!job) return;
        lt_loader_step(store, job, deadline_ms);
    } while (lt_clock_ms() < deadline_ms);
}

static LtJob *claim_for(LtStore *store, LtSlot *slot, uint64_t visit);

/* The search goes on from where the last one found work, or waiting for many assets would take quadratic time. */
static LtJob *claim_among(LtStore *store, LtHoldSet *holds, uint64_t visit) {
    for (size_t left = holds->list.count; left > 0; left--) {
        if (!holds->cursor) holds->cursor = holds->list.first;
        LtJob *job = claim_for(store, LT_OWNER(holds->cursor, LtHold, owner_link)->slot, visit);
        if (job) return job;
        holds->cursor = holds->cursor->next;
    }
    return NULL;
}

/* The slot's own load if that can be worked on, or else one that it is waiting for. */
static LtJob *claim_for(LtStore *store, LtSlot *slot, uint64_t visit) {
    if (slot->status != LT_PENDING || slot->visit == visit) return NULL;
    slot->visit = visit;
    LtLoad *load = slot->attempt;
    return lt_queue_claim(&store->queue, &load->job) ? &load->job : claim_among(store, &load->holds, visit);
}

/* Finishing anybody's load makes room for the workers, but another scope's decoding could take any time at all. */
static LtJob *claim_for_scope(LtScope *scope) {
    LtStore *store = scope->store;
    LtJob *job = lt_queue_take(&store->queue, LT_LANE_FINISH);
    return job ? job : claim_among(store, &scope->holds, ++store->visits);
}

static void step_or_wait(LtStore *store, LtJob *job, uint64_t results) {
    if (job) {
        lt_loader_step(store, job, 0);
    } else {
        lt_queue_wait(&store->queue, results);
    }
}

void lt_pump_slot(LtStore *store, LtSlot *slot) {
    if (slot->status != LT_PENDING) return;
    const double start_ms = lt_clock_ms();
    while (slot->status == LT_PENDING) {
        const uint64_t results = lt_queue_results(&store->queue);
        step_or_wait(store, claim_for(store, slot, ++store->visits), results);
    }
    lt_services_flush(store);
    store->stats.main_thread_ms += lt_clock_ms() - start_ms;
}

static void move_to_front(LtScope *scope) {
    for (const LtLink *link = scope->holds.list.last; link; link = link->previous) {
        const LtSlot *slot = LT_OWNER(link, LtHold, owner_link)->slot;
        if (slot->status == LT_PENDING) lt_queue_promote(&scope->store->queue, &slot->attempt->job, true);
    }
}

static void step_scope(LtScope *scope) {
    lt_pending_globs_finish(scope, false);
    if (scope->holds.pending == 0) return;
    const uint64_t results = lt_queue_results(&scope->store->queue);
    step_or_wait(scope->store, claim_for_scope(scope), results);
}

void lt_pump_scope(LtScope *scope) {
    LtStore *store = scope->store;
    if (scope->holds.pending == 0) return;
    const double start_ms = lt_clock_ms();
    lt_pending_globs_finish(scope, false);
    if (store->queue.foreground_jobs > scope->holds.pending) move_to_front(scope);
    while (scope->holds.pending > 0) step_scope(scope);
    lt_services_flush(store);
    store->stats.main_thread_ms += lt_clock_ms() - start_ms;
}
