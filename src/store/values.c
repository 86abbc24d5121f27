#include "store/values.h"

#include "base/assert.h"
#include "base/text.h"
#include "store/cache.h"
#include "store/load.h"
#include "store/load_files.h"
#include "store/release.h"
#include "store/shortcuts.h"
#include "store/status.h"

void lt_value_count(LtStore *store, LtLoad *load) {
    load->status = LT_OK;
    store->stats.loads++;
    store->stats.loaded_bytes += load->bytes;
    store->stats.resident_bytes += load->bytes;
}

static void free_pending_companions(LtStore *store) {
    while (store->pending_free_companions.first) {
        LtCompanionEntry *companion = LT_OWNER(lt_list_take(&store->pending_free_companions), LtCompanionEntry, link);
        store->callback_depth++;
        if (companion->kind->close) companion->kind->close(store, lt_companion_state(companion));
        store->callback_depth--;
        lt_pool_give_back(&store->pool, companion, lt_companion_size(companion->kind));
    }
}

void lt_pending_free_flush(LtStore *store) {
    while (store->pending_free_companions.first || store->pending_free_loads.first) {
        free_pending_companions(store);
        LtLoad *load = lt_load_at(lt_list_take(&store->pending_free_loads));
        if (!load) continue;
        LT_ASSERT(load->holds.list.count == 0);
        if (load->status == LT_OK) {
            lt_load_call(load, load->type->unload);
            store->stats.unloads++;
            store->stats.resident_bytes -= load->bytes;
        }
        lt_load_destroy(load);
    }
}

/* Only a slot's latest load matters, and one that has not begun to `finish` will see the new value by itself. */
static bool has_old_dependencies(const LtLoad *load) {
    const LtSlot *slot = load->slot;
    if (slot->attempt && slot->attempt->under_way) return load == slot->attempt && load->finishing;
    return load == slot->attempt || load == slot->current;
}

static void reload_dependents(LtStore *store, const LtSlot *slot) {
    LT_EACH (const LtHold, hold, &slot->holds, slot_link) {
        if (hold->load && has_old_dependencies(hold->load)) lt_reload_outdate(store, hold->load->slot);
    }
}

void lt_value_publish(LtStore *store, LtLoad *load) {
    LtSlot *slot = load->slot;
    LtLoad *previous = slot->current;
    LT_ASSERT(load->status == LT_OK && !load->under_way);
    LT_ASSERT(slot->demand > 0 && (slot->attempt == load || load->is_adopted));
    if (previous) {
        store->stats.reloads++;
        lt_watcher_remove(&store->watcher, previous->watches);
        lt_list_append(&slot->retired, &previous->job.link);
    } else {
        store->stats.resident_assets++;
        if (slot->revision > 0 && !load->is_adopted) store->stats.repeated_loads++;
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
    lt_journal_log(&store->journal, "%s %s '%s' (%s, %.1f ms)", previous ? "reloaded" : "loaded", slot->id->type,
                   slot->id->name, store->journal.log ? lt_format_size(size, load->bytes) : "", load->spent_ms);
}

void lt_warm_trim(LtStore *store) {
    while (lt_warm_is_over_budget(store)) {
        LtSlot *slot = LT_OWNER(store->warm.first, LtSlot, warm_link);
        const LtAsset *id = slot->id;
        lt_journal_trace(&store->journal, (LtTraceEvent){.category = "evict", .subject = id->name, .type = id->type});
        lt_journal_log(&store->journal, "evicted %s '%s'", id->type, id->name);
        const size_t warm_before = store->warm.count;
        lt_value_evict(store, slot);
        store->stats.evictions += warm_before - store->warm.count;
    }
}
