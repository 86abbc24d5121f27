#include "store/client.h"

#include "store/model.h"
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

void lt_scope_mark_as_scene(LtScope *scope) {
    scope->is_scene = true;
}

void lt_scope_set_lender(LtScope *scope, const LtScope *lender) {
    scope->lender = lender;
}
