#include "store/values.h"

#include "base/assert.h"
#include "base/text.h"
#include "store/release.h"
#include "store/shortcuts.h"
#include "store/status.h"

void lt_value_count(LtStore *store, LtLoad *load) {
    load->status = LT_OK;
    load->serial = ++store->stats.loads;
    store->stats.loaded_bytes += load->bytes;
    store->stats.resident_bytes += load->bytes;
}

/* Only a slot's latest load matters, and one whose `finish` has not seen the dependency yet will get the new value. */
static bool has_old_value(const LtHold *hold) {
    const LtLoad *load = hold->load;
    const LtSlot *slot = load->slot;
    if (slot->attempt && slot->attempt->under_way) return load == slot->attempt && hold->is_seen;
    return load == slot->attempt || load == slot->current;
}

static void reload_dependents(LtStore *store, const LtSlot *slot) {
    LT_EACH (const LtHold, hold, &slot->holds, slot_link) {
        if (!hold->load || !has_old_value(hold)) continue;
        /* Its `finish` may use both of the dependency's values. */
        if (hold->load->under_way) hold->load->is_unrepeatable = true;
        lt_reload_outdate(store, hold->load->slot);
    }
}

static void make_current(LtStore *store, LtLoad *load, const char *verb) {
    LtSlot *slot = load->slot;
    LtLoad *previous = slot->current;
    LT_ASSERT(load->status == LT_OK && !load->under_way && slot->demand > 0);
    if (previous) {
        store->stats.reloads++;
    } else {
        store->stats.resident_assets++;
        if (slot->revision > 0 && !load->is_adopted) store->stats.repeated_loads++;
    }
    if (previous && previous != load) {
        lt_watcher_remove(&store->watcher, previous->watches);
        lt_list_append(&slot->retired, &previous->job.link);
    }
    slot->current = load;
    slot->attempt = NULL;
    /* A reload that was asked for while this load was under way is still to come. */
    if (!slot->stale) slot->outdated = false;
    slot->reported_cause = 0;
    load->revision = ++slot->revision;
    lt_shortcut_invalidate(store, slot);
    lt_value_sweep_retired(store, slot);
    lt_slot_set_status(store, slot, LT_OK);
    reload_dependents(store, slot);

    char size[LT_SIZE_TEXT];
    lt_journal_log(&store->journal, "%s %s '%s' (%s, %.1f ms)", verb, slot->id->type, slot->id->name,
                   store->journal.log ? lt_format_size(size, load->bytes) : "", load->spent_ms);
}

void lt_value_publish(LtStore *store, LtLoad *load) {
    LT_ASSERT(load->slot->attempt == load || load->is_adopted);
    make_current(store, load, load->slot->current ? "reloaded" : "loaded");
}

void lt_value_revive(LtStore *store, LtLoad *value) {
    if (value != value->slot->current) lt_list_remove(&value->slot->retired, &value->job.link);
    lt_watcher_add(&store->watcher, value->watches);
    make_current(store, value, "went back to");
}
