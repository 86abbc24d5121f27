#include "support/store_invariants.h"

#include "store/acquire.h"
#include "store/dependencies.h"
#include "store/pending_globs.h"
#include "store/slots.h"

/* What a walk over the store finds, to compare with the counts that the store keeps. */
typedef struct Walk {
    LtStore *store;
    const char *broken;
    size_t warm_slots, warm_bytes, stale_slots, requests, prefetch_bytes;
    size_t current_values, values, value_bytes, attempts_under_way;
    size_t holds_on_slots, holds_of_scopes, holds_of_loads;
} Walk;

static void expect(Walk *walk, bool holds, const char *rule) {
    if (!holds && !*walk->broken) walk->broken = rule;
}

static void check_hold_set(Walk *walk, const LtHoldSet *holds, size_t pending_globs) {
    size_t count = 0, pending = pending_globs, failed = 0;
    bool has_cursor = !holds->cursor;
    LT_EACH (const LtHold, hold, &holds->list, owner_link) {
        expect(walk, lt_hold_owner(hold) == holds, "a hold is in its owner's list");
        count++;
        pending += hold->status == LT_PENDING;
        failed += hold->status != LT_PENDING && hold->status != LT_OK;
        has_cursor = has_cursor || holds->cursor == &hold->owner_link;
    }
    expect(walk, holds->list.count == count, "an owner counts its holds");
    expect(walk, holds->pending == pending && holds->failed == failed, "an owner counts its pending and failed holds");
    expect(walk, has_cursor, "an owner's cursor is at one of its holds");
}

static bool is_reachable_from(const LtLoad *load, const LtSlot *goal, uint64_t visit);

static bool depends_on(const LtSlot *slot, const LtSlot *goal, uint64_t visit) {
    bool found = is_reachable_from(slot->current, goal, visit) || is_reachable_from(slot->attempt, goal, visit);
    LT_EACH (const LtLoad, load, &slot->retired, job.link) found = found || is_reachable_from(load, goal, visit);
    return found;
}

static bool is_reachable_from(const LtLoad *load, const LtSlot *goal, uint64_t visit) {
    if (!load) return false;
    LT_EACH (const LtHold, hold, &load->holds.list, owner_link) {
        if (hold->slot == goal) return true;
        if (hold->slot->visit == visit) continue;
        hold->slot->visit = visit;
        if (depends_on(hold->slot, goal, visit)) return true;
    }
    return false;
}

static void check_load(Walk *walk, const LtSlot *slot, const LtLoad *load) {
    expect(walk, load->slot == slot, "a load knows its slot");
    check_hold_set(walk, &load->holds, 0);
    const bool is_watched = !load->under_way && (load == slot->current || load == slot->attempt);
    for (const LtWatch *watch = load->under_way ? NULL : load->watches; watch; watch = watch->next) {
        expect(walk, watch->is_indexed == is_watched,
               "the index has the files of each value and failure, and no others");
    }
    walk->holds_of_loads += load->holds.list.count;
    if (load != slot->current && load != slot->attempt) return;
    LT_EACH (const LtHold, hold, &load->holds.list, owner_link) {
        expect(walk, hold->active == (slot->demand > 0), "an asset passes its demand on to its dependencies");
    }
}

static void count_value(Walk *walk, const LtLoad *load) {
    expect(walk, !load->under_way && load->status == LT_OK, "a value is a load that succeeded");
    walk->values++;
    walk->value_bytes += load->bytes;
}

static void check_values(Walk *walk, const LtSlot *slot) {
    const LtHold *oldest = LT_OWNER(slot->holds.first, LtHold, slot_link);
    uint32_t revision = 0;
    LT_EACH (const LtLoad, load, &slot->retired, job.link) {
        expect(walk, revision < load->revision && load->revision < slot->revision, "retired values are in order");
        expect(walk, oldest && oldest->since <= load->revision, "a retired value has a holder that may have seen it");
        revision = load->revision;
        check_load(walk, slot, load);
        count_value(walk, load);
    }
    if (!slot->current) return;
    expect(walk, slot->current->revision == slot->revision, "the current value is the newest");
    check_load(walk, slot, slot->current);
    count_value(walk, slot->current);
    walk->current_values++;
    if (slot->warm) walk->warm_bytes += slot->current->bytes;
}

static void check_attempt(Walk *walk, const LtSlot *slot) {
    const LtLoad *load = slot->attempt;
    const bool under_way = load && load->under_way;
    expect(walk, (slot->status == LT_PENDING) == (under_way && !slot->current), "pending means a first load runs");
    if (!load) return;
    expect(walk, slot->demand > 0, "only a slot in demand has an attempt");
    expect(walk, under_way || load->status != LT_OK, "an attempt that is over has failed");
    expect(walk, !load->waiting || load->holds.pending > 0 || lt_dependencies_are_reloading(load),
           "a load waits only for a dependency that is loading");
    check_load(walk, slot, load);
    walk->attempts_under_way += under_way;
}

static void check_holds(Walk *walk, const LtSlot *slot) {
    size_t active = 0;
    uint32_t since = 0;
    LT_EACH (const LtHold, hold, &slot->holds, slot_link) {
        expect(walk, hold->slot == slot && !hold->scope != !hold->load, "a hold has one slot and one owner");
        expect(walk, hold->status == slot->status, "a hold has its slot's status");
        expect(walk, since <= hold->since && hold->since <= slot->revision, "a slot's holds are in order of age");
        expect(walk, !hold->scope || hold->active, "a scope's hold is active");
        expect(walk, !hold->scope || lt_hold_find(hold->scope, slot) == hold, "a scope's hold can be found");
        since = hold->since;
        active += hold->active;
        walk->holds_on_slots++;
    }
    expect(walk, slot->demand == active, "demand is the number of active holds");
}

static void check_slot(Walk *walk, const LtSlot *slot) {
    LtStore *store = walk->store;
    check_holds(walk, slot);
    expect(walk, lt_slot_find(store, slot->id) == slot, "a slot can be found by its id");
    expect(walk, (slot->status == LT_OK) == (slot->current != NULL), "ok means that there is a value");
    expect(walk, slot->warm == (slot->current && slot->demand == 0), "warm means a value without demand");
    expect(walk, (slot->status == LT_NOT_HELD) == (!slot->current && slot->demand == 0), "demand starts a load");
    expect(walk, !slot->shortcut_id || (slot->current && slot->demand > 0), "the getter remembers only held values");
    expect(walk, !depends_on(slot, slot, ++store->visits), "dependencies have no loop");
    check_values(walk, slot);
    check_attempt(walk, slot);

    walk->warm_slots += slot->warm;
    walk->stale_slots += slot->stale;
    walk->requests += slot->prefetch_requested;
    if (slot->prefetch_round == store->prefetch.round) walk->prefetch_bytes += slot->prefetch_bytes;
}

static void check_scope(Walk *walk, const LtScope *scope) {
    size_t children = 0;
    LT_EACH (const LtScope, other, &walk->store->scopes, link) children += other->parent == scope;
    expect(walk, scope->children == children, "a scope counts its children");
    expect(walk, !scope->destroyed || children > 0, "a destroyed scope stays only for its children");
    check_hold_set(walk, &scope->holds, lt_pending_globs_count(scope));
    walk->holds_of_scopes += scope->holds.list.count;
}

static void check_scopes(Walk *walk) {
    const LtStore *store = walk->store;
    size_t living = 0;
    LT_EACH (const LtScope, scope, &store->scopes, link) {
        expect(walk, scope->shortcuts.items == store->shortcuts.items, "each scope sees the getter's table");
        check_scope(walk, scope);
        living += !scope->destroyed;
    }
    check_scope(walk, &store->prefetch.scope);
    expect(walk, store->stats.scopes == living, "the store counts its scopes");
}

static void check_queue(Walk *walk, LtQueue *queue) {
    size_t queued = 0;
    lt_mutex_lock(&queue->mutex);
    for (LtLane lane = LT_LANE_NONE; lane < LT_LANE_COUNT; lane++) {
        size_t bytes = 0;
        LT_EACH (const LtLoad, load, &queue->lanes[lane], job.link) {
            expect(walk, load->job.lane == lane && load->under_way && !load->waiting, "a queued load can run");
            expect(walk, load->job.cancelled == (load->slot->attempt != load), "a dropped load is cancelled");
            bytes += load->job.decoded_bytes;
            queued++;
        }
        expect(walk, queue->waiting_bytes[lane] == bytes, "a lane counts its decoded bytes");
    }
    lt_mutex_unlock(&queue->mutex);
    /* A cancelled load that a worker has is in no list, so these are not equalities. */
    const size_t pending = walk->store->stats.pending;
    expect(walk, queued <= pending && walk->attempts_under_way <= pending && queue->foreground_jobs <= pending,
           "the store counts the loads under way");
}

static void check_totals(Walk *walk) {
    const LtStore *store = walk->store;
    const LtStats *stats = &store->stats;
    expect(walk, store->holds.count == walk->holds_of_scopes, "the table of holds has those of the scopes");
    expect(walk, walk->holds_on_slots == walk->holds_of_scopes + walk->holds_of_loads, "each hold has a living owner");
    expect(walk, store->warm.count == walk->warm_slots, "the warm list has the warm slots");
    expect(walk, store->stale.count == walk->stale_slots, "the reload list has the stale slots");
    expect(walk, store->prefetch.requests.count == walk->requests, "the prefetch list has the requested slots");
    expect(walk, store->prefetch.bytes == walk->prefetch_bytes, "the store counts the bytes that prefetches reserved");
    expect(walk, stats->warm_bytes == walk->warm_bytes, "the store counts its warm bytes");
    expect(walk, stats->resident_assets == walk->current_values, "the store counts its resident assets");
    expect(walk, stats->resident_bytes == walk->value_bytes, "the store counts its resident bytes");
    expect(walk, stats->loads - stats->unloads == walk->values, "each value that was not unloaded can be reached");
    expect(walk, store->callback_depth == 0 && !store->updating, "no callback or update is left unfinished");
}

const char *broken_store_invariant(LtStore *store) {
    Walk walk = {.store = store, .broken = ""};
    for (size_t i = 0; i < store->slots.count; i++) check_slot(&walk, store->slots.items[i]);
    LT_EACH (const LtLoad, load, &store->pending_free_loads, job.link) {
        expect(&walk, !load->under_way && !load->holds.list.first, "a load that is pending free holds nothing");
        if (load->status == LT_OK) count_value(&walk, load);
    }
    check_scopes(&walk);
    check_queue(&walk, &store->queue);
    check_totals(&walk);
    return walk.broken;
}
