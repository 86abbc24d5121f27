#include "store/scope.h"

#include "base/assert.h"
#include "base/hash.h"
#include "store/acquire.h"
#include "store/pending_globs.h"
#include "store/pump.h"
#include "store/release.h"
#include "store/reload.h"
#include "store/report.h"
#include "store/reserve.h"
#include "store/revival.h"
#include "store/slots.h"
#include "store/status.h"

#include <string.h>

/* A destroyed scope's memory stays the store's, and is reused only behind this many others, so that using it by mistake
 * gets a report. */
enum { SPARE_SCOPES = 16 };

static LtScope *take_scope(LtStore *store) {
    if (store->spare_scopes.count > SPARE_SCOPES) return LT_OWNER(lt_list_take(&store->spare_scopes), LtScope, link);
    LtScope *scope = lt_arena_allocate(&store->pool.arena, 1, sizeof *scope);
    lt_reserve_check(store);
    return scope;
}

LtScope *lt_scope_create(LtStore *store, LtScope *parent, const char *name) {
    if (!lt_check_store(store, __func__) || (parent && !lt_check_scope(parent, __func__))) return NULL;
    if (parent && parent->store != store) {
        lt_report_misuse(store, "%s: the parent '%s' belongs to another store", __func__, parent->name);
        return NULL;
    }
    LtScope *scope = take_scope(store);
    if (!scope) {
        lt_report_out_of_memory(store, __func__);
        return NULL;
    }
    *scope = (LtScope){.shortcuts = store->shortcuts, .store = store, .parent = parent};
    scope->shortcuts.thread = store->main_thread;
    scope->shortcuts.salt = lt_hash_mix(0, ++store->scopes_made);
    snprintf(scope->name, sizeof scope->name, "%s", name && *name ? name : "unnamed");
    if (parent) parent->children++;
    lt_list_append(&store->scopes, &scope->link);
    store->stats.scopes++;
    return scope;
}

/* This also evicts what has just gone warm but may not stay cached, before anybody can acquire it. */
static void start_reloads(LtStore *store) {
    if (store->callback_depth == 0) lt_reload_start(store);
}

void lt_scope_destroy(LtScope *scope) {
    if (!scope || !lt_check_scope(scope, __func__)) return;
    LtStore *store = scope->store;
    scope->destroyed = true;
    scope->shortcuts.thread = NULL;
    store->stats.scopes--;
    if (scope->children > 0) {
        lt_report_misuse(store, "%s: '%s' is destroyed before its children; its assets stay until they are gone",
                         __func__, scope->name);
        return;
    }
    while (scope && scope->destroyed && scope->children == 0) {
        lt_pending_globs_cancel(scope);
        lt_holds_release(store, &scope->holds);
        LT_ASSERT(scope->holds.pending == 0 && scope->holds.failed == 0);
        lt_list_remove(&store->scopes, &scope->link);
        lt_list_append(&store->spare_scopes, &scope->link);
        scope = scope->parent;
        if (scope) scope->children--;
    }
    start_reloads(store);
}

LtStore *lt_scope_store(const LtScope *scope) {
    return scope ? scope->store : NULL;
}

LtScope *lt_scope_parent(const LtScope *scope) {
    return scope ? scope->parent : NULL;
}

const char *lt_scope_name(const LtScope *scope) {
    return scope ? scope->name : "";
}

static bool check_call(const LtScope *scope, const LtAsset *id, const char *function) {
    return lt_check_scope(scope, function) && lt_check_argument(scope->store, id, function, "id");
}

bool lt_asset_is_lazy(const LtStore *store, const LtAsset *id) {
    if (id->flags & LT_ASSET_LAZY) return true;
    char path[LT_NAME_SIZE];
    snprintf(path, sizeof path, "%.*s", (int)strcspn(id->name, "?"), id->name);
    return lt_vfs_settings(&store->vfs, path).lazy == LT_ON;
}

LtHold *lt_scope_hold(LtScope *scope, LtSlot *slot) {
    LtHold *hold = slot ? lt_hold_for_scope(scope, slot) : NULL;
    if (hold) return hold;
    if (scope->failure == LT_OK) scope->failure = LT_OUT_OF_MEMORY;
    lt_report_out_of_memory(scope->store, "lt_acquire");
    return NULL;
}

/* An id as the assets that it stands for: a group's members, or itself. */
typedef struct Members {
    const LtAsset *const *ids;
    size_t count;
    bool is_group;
} Members;

static Members members_of(const LtAsset *const *id) {
    const LtGroup *group = (*id)->flags & LT_ASSET_GROUP ? (const LtGroup *)*id : NULL;
    return group ? (Members){group->members, group->count, true} : (Members){id, 1, false};
}

static bool is_left_out(const LtScope *scope, Members members, size_t i) {
    return members.is_group && lt_asset_is_lazy(scope->store, members.ids[i]);
}

void(lt_acquire)(LtScope *scope, const LtAsset *id) {
    if (!check_call(scope, id, __func__)) return;
    const Members members = members_of(&id);
    for (size_t i = 0; i < members.count; i++) {
        if (!is_left_out(scope, members, i)) lt_scope_hold(scope, lt_slot_for_id(scope->store, members.ids[i]));
    }
}

void(lt_release)(LtScope *scope, const LtAsset *id) {
    if (!check_call(scope, id, __func__)) return;
    const Members members = members_of(&id);
    for (size_t i = 0; i < members.count; i++) {
        if (lt_pending_globs_match(scope, members.ids[i])) lt_pending_globs_finish(scope, false);
        const LtSlot *slot = lt_slot_find(scope->store, members.ids[i]);
        LtHold *hold = slot ? lt_hold_find(scope, slot) : NULL;
        if (hold) lt_hold_release(scope->store, hold);
    }
    start_reloads(scope->store);
}

LtStatus lt_scope_status(const LtScope *scope, float *progress) {
    if (progress) *progress = 1;
    if (!lt_check_scope(scope, __func__)) return LT_MISUSE;
    if (scope->holds.pending > 0) {
        if (progress) *progress = LT_MIN((float)scope->holds.progress, 0.999999F);
        return LT_PENDING;
    }
    if (scope->holds.failed > 0) {
        LT_EACH (const LtHold, hold, &scope->holds.list, owner_link) {
            if (hold->status != LT_OK) return hold->status;
        }
    }
    return scope->failure;
}

LtStatus lt_scope_wait(LtScope *scope) {
    if (!lt_check_scope(scope, __func__) || !lt_check_not_in_callback(scope->store, __func__)) return LT_MISUSE;
    lt_pump_scope(scope);
    return lt_scope_status(scope, NULL);
}

static LtSlot *held_slot(const LtScope *scope, const LtAsset *id) {
    LtSlot *slot = lt_slot_find(scope->store, id);
    return slot && lt_scope_chain_holds(scope, slot) ? slot : NULL;
}

LtStatus(lt_asset_status)(const LtScope *scope, const LtAsset *id) {
    if (!check_call(scope, id, __func__)) return LT_MISUSE;
    const Members members = members_of(&id);
    LtStatus overall = LT_OK;
    for (size_t i = 0; i < members.count && overall != LT_PENDING; i++) {
        if (is_left_out(scope, members, i)) continue;
        const LtSlot *slot = held_slot(scope, members.ids[i]);
        const LtStatus unheld = !slot && lt_pending_globs_match(scope, members.ids[i]) ? LT_PENDING : LT_NOT_HELD;
        const LtStatus status = slot ? slot->status : unheld;
        if (overall == LT_OK || status == LT_PENDING) overall = status;
    }
    return overall;
}

LtStatus(lt_asset_wait)(LtScope *scope, const LtAsset *id) {
    if (!check_call(scope, id, __func__) || !lt_check_not_in_callback(scope->store, __func__)) return LT_MISUSE;
    lt_acquire(scope, id);
    const Members members = members_of(&id);
    for (size_t i = 0; i < members.count; i++) {
        LtSlot *slot = held_slot(scope, members.ids[i]);
        if (slot) lt_pump_slot(scope->store, slot);
    }
    return lt_asset_status(scope, id);
}

const char *(lt_asset_error)(const LtScope *scope, const LtAsset *id) {
    if (!check_call(scope, id, __func__)) return "";
    const Members members = members_of(&id);
    for (size_t i = 0; i < members.count; i++) {
        const LtSlot *slot = lt_slot_find(scope->store, members.ids[i]);
        if (slot && *lt_slot_error(slot)) return lt_slot_error(slot);
    }
    return "";
}

uint32_t(lt_asset_revision)(const LtScope *scope, const LtAsset *id) {
    if (!check_call(scope, id, __func__)) return 0;
    const Members members = members_of(&id);
    uint32_t sum = 0;
    for (size_t i = 0; i < members.count; i++) {
        const LtSlot *slot = lt_slot_find(scope->store, members.ids[i]);
        if (slot && slot->current) sum += slot->revision;
    }
    return sum;
}

void(lt_asset_reload)(LtScope *scope, const LtAsset *id) {
    if (!check_call(scope, id, __func__)) return;
    const Members members = members_of(&id);
    for (size_t i = 0; i < members.count; i++) {
        LtSlot *slot = held_slot(scope, members.ids[i]);
        if (!slot) continue;
        /* The game may know of a change that the store cannot see. */
        lt_revival_forbid(slot);
        lt_reload_outdate(scope->store, slot);
    }
    start_reloads(scope->store);
}
