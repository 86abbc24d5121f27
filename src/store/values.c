/* The life of a value: current, then perhaps retired or warm, then pending free until the next update. */
#include "store/internal.h"

#include "base/text.h"

static LtLoad *load_of(const LtLink *link) {
    return LT_OWNER(link, LtLoad, job.link);
}

void lt_value_count(LtStore *store, LtLoad *load) {
    load->status = LT_OK;
    store->stats.loads++;
    store->stats.loaded_bytes += load->bytes;
    store->stats.resident_bytes += load->bytes;
}

void lt_load_defer_free(LtStore *store, LtLoad *load) {
    lt_watcher_remove(&store->watcher, load->watches);
    /* Ahead of its dependencies, so that `unload` may still use them. */
    lt_list_append(&store->pending_free_loads, &load->job.link);
    lt_holds_release(store, &load->holds);
}

void lt_pending_free_flush(LtStore *store) {
    while (store->pending_free_companions.first || store->pending_free_loads.first) {
        lt_companions_free_pending(store);
        LtLoad *load = load_of(lt_list_take(&store->pending_free_loads));
        if (!load) continue;
        if (load->status == LT_OK) {
            lt_load_call(load, load->type->unload);
            store->stats.unloads++;
            store->stats.resident_bytes -= load->bytes;
        }
        lt_load_destroy(load);
    }
}

void lt_value_sweep_retired(LtStore *store, LtSlot *slot) {
    if (!slot->retired.first) return;
    const LtHold *oldest = LT_OWNER(slot->holds.first, LtHold, slot_link);
    const uint32_t oldest_seen = oldest ? oldest->since : UINT32_MAX;
    while (slot->retired.first && load_of(slot->retired.first)->revision < oldest_seen) {
        lt_load_defer_free(store, load_of(lt_list_take(&slot->retired)));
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

void lt_warm_enter(LtStore *store, LtSlot *slot) {
    slot->warm = true;
    /* One that could never fit goes first, or it would push all the others out before it. */
    const bool could_fit = slot->current->bytes <= store->desc.warm_bytes;
    (could_fit ? lt_list_append : lt_list_prepend)(&store->warm, &slot->warm_link);
    store->stats.warm_bytes += slot->current->bytes;
}

void lt_warm_leave(LtStore *store, LtSlot *slot) {
    slot->warm = false;
    lt_list_remove(&store->warm, &slot->warm_link);
    store->stats.warm_bytes -= slot->current->bytes;
}

void lt_value_evict(LtStore *store, LtSlot *slot) {
    /* Whatever still holds the slot is the value of an asset that is warm itself. */
    while (slot->holds.first) lt_value_evict(store, LT_OWNER(slot->holds.first, LtHold, slot_link)->load->slot);
    if (!slot->current) return;

    LtLoad *load = slot->current;
    lt_warm_leave(store, slot);
    lt_prefetch_unreserve(store, slot);
    slot->current = NULL;
    slot->outdated = false;
    slot->status = LT_NOT_HELD;
    store->stats.resident_assets--;
    lt_load_defer_free(store, load);
}

bool lt_warm_is_over_budget(const LtStore *store) {
    const size_t budget_bytes = store->desc.warm_bytes;
    return store->warm.first && (budget_bytes == LT_NO_WARM_CACHE || store->stats.warm_bytes > budget_bytes);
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
