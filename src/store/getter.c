/* The getter: a quick way for what it has been asked before, and the rules for all the rest. */
#include "base/hash.h"
#include "base/text.h"
#include "store/acquire.h"
#include "store/model.h"
#include "store/pending_globs.h"
#include "store/pump.h"
#include "store/report.h"
#include "store/scope.h"
#include "store/shortcuts.h"
#include "store/slots.h"
#include "store/types.h"

#include <string.h>

static bool is_first_miss(LtSlot *slot, const LtScope *scope) {
    const uint32_t hash = (uint32_t)lt_hash_string(0, scope->name) | 1;
    for (size_t i = 0; i < LT_REMEMBERED_MISSES; i++) {
        if (slot->missed_by[i] == hash) return false;
    }
    memmove(slot->missed_by + 1, slot->missed_by, sizeof slot->missed_by - sizeof hash);
    slot->missed_by[0] = hash;
    return true;
}

static void report_miss(const LtScope *scope, const LtAsset *id) {
    const LtReport about = {LT_REPORT_MISS, LT_NOT_HELD, id->type, id->name, scope->name, NULL, NULL};
    if (scope->store->phase == LT_PHASE_START) {
        lt_report_cause(scope->store, about,
                        "missed: it was used in the game's start, before anything has loaded; move this code to the "
                        "callback .ready of LtGameDesc");
        return;
    }
    const char *variable = scope->is_scene ? "scene->assets" : "scope";
    char expression[LT_CAUSE_SIZE / 2];
    if (id->symbol) {
        snprintf(expression, sizeof expression, "%s", id->symbol);
    } else {
        snprintf(expression, sizeof expression, "lt_asset_id(lt_scope_store(%s), \"%s\", \"%s\")", variable, id->type,
                 id->name);
    }
    lt_report(scope->store, about, "missed: it was used without being acquired; %s: lt_acquire(%s, %s);",
              scope->is_scene ? "add this to the scene's load" : "add this beforehand", variable, expression);
}

static bool may_borrow(const LtScope *scope, const LtSlot *slot) {
    for (; scope; scope = scope->parent) {
        if (scope->lender && (lt_scope_may_use(scope->lender, slot) || may_borrow(scope->lender, slot))) return true;
    }
    return false;
}

static void load_on_first_use(LtScope *scope, const LtAsset *id, LtSlot *slot) {
    LtStore *store = scope->store;
    const bool is_borrowed = may_borrow(scope, slot);
    if (!lt_scope_hold(scope, slot)) return;
    if (store->callback_depth == 0) lt_pump_slot(store, slot);
    if (is_borrowed || lt_asset_is_lazy(store, id)) return;

    store->stats.misses++;
    /* An asset that failed has had its one report. */
    const bool failed = slot->status != LT_OK && slot->status != LT_PENDING;
    if (!failed && is_first_miss(slot, scope)) report_miss(scope, id->symbol ? id : slot->id);
}

static bool check_id(const LtStore *store, const LtType *type, const LtAsset *id) {
    if (id && lt_text_equal(id->type, type->name)) return lt_check_type(store, type, id->name);
    if (id) {
        lt_report_misuse(store, "the %s '%s' was asked for as a %s", id->type, id->name, type->name);
    } else {
        lt_report_misuse(store, "a %s was asked for with a NULL id", type->name);
    }
    return false;
}

static const void *look_up(LtScope *scope, const LtType *type, const LtAsset *id) {
    static const char function[] = "lt_asset_value";
    if (!lt_check_argument(NULL, scope, function, "scope") || !lt_check_store(scope->store, function)) return NULL;
    LtStore *store = scope->store;
    if (!lt_check_argument(store, type, function, "type")) return NULL;
    if (!lt_check_scope(scope, function) || !check_id(store, type, id)) return lt_type_placeholder(store, type);

    LtSlot *slot = lt_slot_for_id(store, id);
    if (!slot) {
        lt_report_out_of_memory(store, function);
        return lt_type_placeholder(store, type);
    }
    bool is_held = lt_scope_may_use(scope, slot);
    const bool waits = store->phase != LT_PHASE_FRAME && store->callback_depth == 0;
    if (!is_held && (waits || !lt_pending_globs_match(scope, id))) {
        /* A glob may yet acquire it by another file, as it does a shader. */
        lt_pending_globs_finish(scope, true);
        if (!lt_scope_may_use(scope, slot)) load_on_first_use(scope, id, slot);
        is_held = lt_scope_may_use(scope, slot); /* memory may have run out, or a callback released it */
    }
    if (is_held && waits && slot->status == LT_PENDING) lt_pump_slot(store, slot);
    if (!is_held || !slot->current) return lt_type_placeholder(store, type);
    /* A value may have been adopted before the store had a type of that name. */
    if (slot->current->type != type) {
        lt_report_namesake(store, type, id->name);
        return lt_type_placeholder(store, type);
    }
    lt_shortcut_remember(scope, type, id, slot);
    return slot->current->value;
}

const void *(lt_asset_value)(LtScope *scope, const LtType *type, const LtAsset *id) {
    if (lt_asset_peek(scope, type, id)) return scope->store->shortcut_values[lt_shortcut_index(scope->store, id)];
    return look_up(scope, type, id);
}

const void *lt_load_asset(LtScope *scope, const LtType *type, const char *name) {
    if (!lt_check_scope(scope, __func__) || !lt_check_argument(scope->store, type, __func__, "type")) return NULL;
    const LtAsset *id = lt_asset_id(scope->store, type->name, name);
    const bool is_usable = id && lt_check_type(scope->store, type, id->name);
    if (is_usable && lt_asset_wait(scope, id) == LT_OK) return lt_asset_value(scope, type, id);
    return lt_type_placeholder(scope->store, type);
}
