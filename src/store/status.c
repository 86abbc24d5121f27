#include "store/status.h"

#include "base/assert.h"

void lt_loader_wake(LtStore *store, LtLoad *load) {
    if (!load->waiting) return;
    LT_ASSERT(load->under_way);
    load->waiting = false;
    lt_queue_requeue(&store->queue, &load->job, (LtDecodeResult){true, load->bytes}, true);
}

static void wake_above(LtStore *store, LtSlot *slot, uint64_t visit) {
    if (slot->visit == visit) return;
    slot->visit = visit;
    LT_EACH (const LtHold, hold, &slot->holds, slot_link) {
        LtLoad *load = hold->load;
        if (load && load->holds.pending == 0) lt_loader_wake(store, load);
        if (load && load == load->slot->current) wake_above(store, load->slot, visit);
    }
}

void lt_loader_wake_dependents(LtStore *store, LtSlot *slot) {
    wake_above(store, slot, ++store->visits);
}

static bool is_failure(LtStatus status) {
    return status != LT_OK && status != LT_PENDING;
}

void lt_holds_add_pending(LtHoldSet *holds) {
    if (holds->pending++ == 0) holds->progress = holds->done = 0;
}

/* How much of an asset's progress its dependencies make. The rest is its own `finish`. */
#define SHARE_OF_DEPENDENCIES 0.95

static void count_as_done(LtHold *hold, double done);

/* Holders are told in steps, so that an asset with many dependencies and many holders does not cost their product. */
static void share_progress(LtLoad *load) {
    enum { STEPS = 64 };
    const double progress = load->holds.progress * SHARE_OF_DEPENDENCIES;
    if (load != load->slot->attempt || progress < load->shared_progress + 1.0 / STEPS) return;
    load->shared_progress = progress;
    LT_EACH (LtHold, hold, &load->slot->holds, slot_link) {
        if (hold->status == LT_PENDING) count_as_done(hold, progress);
    }
}

/* Each asset takes an equal share of what is left, so progress holds when more are acquired on the way. */
static void count_as_done(LtHold *hold, double done) {
    LtHoldSet *holds = lt_hold_owner(hold);
    const double more = (double)(float)done - (double)hold->done;
    if (more <= 0) return;
    holds->progress += (1 - holds->progress) * more / LT_MAX((double)holds->pending - holds->done, more);
    holds->done += more;
    hold->done = (float)done;
    if (hold->load) share_progress(hold->load);
}

void lt_hold_count_as(LtStore *store, LtHold *hold, LtStatus status) {
    LtHoldSet *holds = lt_hold_owner(hold);
    const LtStatus before = hold->status;
    LT_ASSERT(!is_failure(before) || holds->failed > 0);
    hold->status = status;
    holds->failed = holds->failed + is_failure(status) - is_failure(before);
    if (status == LT_PENDING && before != LT_PENDING) lt_holds_add_pending(holds);
    if (status == LT_PENDING || before != LT_PENDING) return;

    LT_ASSERT(holds->pending > 0);
    count_as_done(hold, 1);
    holds->done -= 1;
    hold->done = 0;
    if (--holds->pending == 0 && hold->load) lt_loader_wake(store, hold->load);
}

void lt_slot_set_status(LtStore *store, LtSlot *slot, LtStatus status) {
    LT_ASSERT((status == LT_OK) == (slot->current != NULL));
    slot->status = status;
    LT_EACH (LtHold, hold, &slot->holds, slot_link) lt_hold_count_as(store, hold, status);
}

void lt_reload_request(LtStore *store, LtSlot *slot) {
    if (slot->stale) return;
    slot->stale = true;
    lt_list_append(&store->stale, &slot->stale_link);
}

void lt_reload_outdate(LtStore *store, LtSlot *slot) {
    slot->outdated = true;
    lt_reload_request(store, slot);
}
