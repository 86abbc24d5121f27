#include "store/reload.h"

#include "store/acquire.h"
#include "store/load_files.h"
#include "store/load_options.h"
#include "store/release.h"
#include "store/status.h"

/* Those that failed because this asset was missing count as pending again with it, so that a wait covers them too. */
static void retry_dependents(LtStore *store, const LtSlot *slot) {
    LT_EACH (const LtHold, hold, &slot->holds, slot_link) {
        if (hold->load && !hold->load->under_way && !hold->load->slot->current)
            lt_reload_outdate(store, hold->load->slot);
    }
}

static void restart(LtStore *store, LtSlot *slot) {
    if (slot->demand == 0) {
        lt_value_evict(store, slot);
    } else if (slot->outdated && !(slot->current && slot->current->is_adopted)) {
        const bool background = slot->attempt && slot->attempt->job.background;
        if (!slot->current) retry_dependents(store, slot);
        lt_loader_drop(store, slot);
        lt_loader_start(store, slot, background, 0);
    }
}

void lt_reload_start(LtStore *store) {
    while (store->stale.first) {
        LtSlot *slot = LT_OWNER(lt_list_take(&store->stale), LtSlot, stale_link);
        slot->stale = false;
        restart(store, slot);
        if (!slot->attempt) lt_loader_wake_dependents(store, slot);
    }
}

static void check(LtStore *store, LtSlot *slot) {
    const LtLoad *load = slot->attempt ? slot->attempt : slot->current;
    if (!load || load->is_adopted) return;
    /* What a load under way has read so far is its thread's business, so it starts over. */
    if (load->under_way || lt_load_options_changed(load)) {
        lt_reload_outdate(store, slot);
    } else if (lt_load_files_changed(load, true)) {
        /* A value whose file is simply gone stays, but only for as long as it is held. */
        slot->outdated = true;
        if (slot->warm || lt_load_files_changed(load, false)) lt_reload_request(store, slot);
    }
}

void lt_reload_check_all(LtStore *store) {
    for (size_t i = 0; i < store->slots.count; i++) check(store, store->slots.items[i]);
    lt_reload_start(store);
}

void lt_reload_retry_too_large(LtStore *store) {
    for (size_t i = 0; i < store->slots.count; i++) {
        if (store->slots.items[i]->status == LT_TOO_LARGE) lt_reload_outdate(store, store->slots.items[i]);
    }
}

void lt_reload_poll(LtStore *store) {
    for (const LtLoad *load = NULL; (load = lt_watcher_take_changed(&store->watcher)) != NULL;) {
        lt_reload_outdate(store, load->slot);
    }
}
