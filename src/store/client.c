#include "store/client.h"

#include "base/text.h"
#include "store/load_files.h"
#include "store/model.h"
#include "store/pending_globs.h"
#include "store/reload.h"
#include "store/reserve.h"

LtPhase lt_store_set_phase(LtStore *store, LtPhase phase) {
    const LtPhase before = store->phase;
    store->phase = phase;
    return before;
}

void *lt_store_pool_take(LtStore *store, size_t size) {
    void *block = lt_pool_take(&store->pool, size);
    if (block) lt_reserve_check(store);
    return block;
}

void lt_store_pool_give_back(LtStore *store, void *block, size_t size) {
    lt_pool_give_back(&store->pool, block, size);
}

bool lt_store_is_in_callback(const LtStore *store) {
    return store->callback_depth > 0;
}

void lt_store_log_event(LtStore *store, const char *category, const char *text) {
    lt_journal_log(&store->journal, "%s %s", category, text);
    lt_journal_trace(&store->journal, (LtTraceEvent){.category = category, .subject = text});
}

LtVfs *lt_store_vfs(LtStore *store) {
    return &store->vfs;
}

const LtLanguageChoice *lt_store_language(const LtStore *store) {
    return &store->language;
}

void lt_store_set_language(LtStore *store, LtLanguageChoice language) {
    const bool is_same = lt_text_equal(language.tag.text, store->language.tag.text);
    store->language = language;
    if (is_same) return;
    lt_store_log_event(store, "language", language.tag.text);
    lt_pending_globs_join(store);
    const LtOverlay before = store->vfs.overlay, overlay = lt_overlay_of(&language.tag);
    lt_vfs_set_overlay(&store->vfs, &overlay);
    lt_reload_after_language(store, &before);
}

LtMountMark lt_load_mount_of(const LtLoad *load, LtBytes bytes) {
    const LtOrigin *origin = lt_load_origin_of(load, bytes);
    return origin ? (LtMountMark){origin->serial, origin->label} : (LtMountMark){0};
}

void lt_scope_mark_as_scene(LtScope *scope) {
    scope->is_scene = true;
}

void lt_scope_set_lender(LtScope *scope, const LtScope *lender) {
    scope->lender = lender;
}
