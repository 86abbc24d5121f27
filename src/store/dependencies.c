#include "store/dependencies.h"

#include "store/acquire.h"
#include "store/load.h"
#include "store/release.h"
#include "store/slots.h"
#include "store/types.h"

#include <string.h>

static size_t ask_for(LtLoad *load, const LtType *type, const char *name, bool required) {
    const size_t number = load->dependencies.count;
    const char *copy = name ? lt_arena_duplicate_string(&load->arena, name) : "";
    const LtDependency dependency = {.type = type, .name = copy, .required = required};
    if (!dependency.name || !LT_PUSH(load->store->allocator, &load->dependencies, dependency))
        lt_load_fail_memory(load);
    return number;
}

size_t lt_load_need(LtLoad *load, const LtType *type, const char *name) {
    return ask_for(load, type, name, true);
}

size_t lt_load_want(LtLoad *load, const LtType *type, const char *name) {
    return ask_for(load, type, name, false);
}

const LtAsset *lt_load_dependency_id(const LtLoad *load, size_t number) {
    return number < load->linked ? load->dependencies.items[number].slot->id : NULL;
}

const void *lt_load_dependency(LtLoad *load, size_t number) {
    if (number >= load->linked) return NULL;
    const LtDependency *dependency = &load->dependencies.items[number];
    const LtLoad *value = dependency->slot->current;
    return value && value->type == dependency->type ? value->value : lt_type_placeholder(load->store, dependency->type);
}

/* A search down from a new dependency, for the asset that is asking for it. */
typedef struct Search {
    const LtSlot *asker;
    bool may_loop; /* another asset depends on the asker */
    uint64_t visit;
    char chain[LT_CAUSE_SIZE]; /* filled from its end, on the way back up */
    size_t chain_start;
} Search;

static void prepend_to_chain(Search *search, const char *text) {
    const size_t length = strlen(text);
    if (length > search->chain_start) return;
    search->chain_start -= length;
    memcpy(search->chain + search->chain_start, text, length); /* NOLINT(bugprone-not-null-terminated-result) */
}

static LtStatus search_slot(Search *search, LtSlot *slot, size_t levels_left);

static LtStatus search_load(Search *search, const LtLoad *load, size_t levels_left) {
    if (!load) return LT_OK;
    LT_EACH (const LtHold, hold, &load->holds.list, owner_link) LT_TRY(search_slot(search, hold->slot, levels_left));
    return LT_OK;
}

/* LT_BAD_DATA for a loop, and LT_TOO_LARGE for a chain that is too deep. */
static LtStatus search_slot(Search *search, LtSlot *slot, size_t levels_left) {
    LtStatus status = slot == search->asker ? LT_BAD_DATA : levels_left == 0 ? LT_TOO_LARGE : LT_OK;
    const bool is_settled = slot->current && !slot->attempt && !slot->retired.first;
    if (is_settled && !search->may_loop && slot->current->height < levels_left) return status;
    if (status == LT_OK && slot->visit != search->visit) {
        slot->visit = search->visit;
        status = search_load(search, slot->attempt, levels_left - 1);
        if (status == LT_OK) status = search_load(search, slot->current, levels_left - 1);
        LT_EACH (const LtLoad, retired, &slot->retired, job.link) {
            if (status == LT_OK) status = search_load(search, retired, levels_left - 1);
        }
    }
    if (status == LT_BAD_DATA) {
        prepend_to_chain(search, slot->id->name);
        prepend_to_chain(search, " -> ");
    }
    return status;
}

static bool has_dependents(const LtSlot *slot) {
    LT_EACH (const LtHold, hold, &slot->holds, slot_link) {
        if (hold->load) return true;
    }
    return false;
}

static LtStatus check_link(LtLoad *load, LtSlot *slot) {
    const size_t limit = lt_descs_current(&load->store->descs)->limits.dependency_depth;
    Search search = {load->slot, has_dependents(load->slot), ++load->store->visits,
                     .chain_start = sizeof search.chain - 1};
    const LtStatus status = search_slot(&search, slot, limit - LT_MIN(load->depth, limit));
    if (status == LT_BAD_DATA) {
        return lt_load_fail(load, status, "dependency loop: %s%s", load->slot->id->name,
                            search.chain + search.chain_start);
    }
    if (status == LT_TOO_LARGE) {
        return lt_load_fail(load, status, "dependencies go more than %zu deep at '%s'; raise limits.dependency_depth",
                            limit, slot->id->name);
    }
    return LT_OK;
}

static LtStatus link_dependency(LtLoad *load, LtDependency *dependency) {
    if (lt_type_is_namesake(load->store, dependency->type)) {
        return lt_load_fail(load, LT_MISUSE, "it needs '%s' as a %s, " LT_NAMESAKE_CAUSE, dependency->name,
                            dependency->type->name);
    }
    LtSlot *slot = lt_slot_for_name(load->store, dependency->type->name, dependency->name);
    if (!slot) return lt_load_fail_memory(load);
    LT_TRY(check_link(load, slot));
    if (!lt_hold_for_load(load, slot)) return lt_load_fail_memory(load);
    if (slot->attempt) slot->attempt->depth = LT_MAX(slot->attempt->depth, load->depth + 1);
    dependency->slot = slot;
    return LT_OK;
}

LtStatus lt_dependencies_link(LtLoad *load) {
    for (; load->linked < load->dependencies.count; load->linked++) {
        const LtStatus status = link_dependency(load, &load->dependencies.items[load->linked]);
        if (status == LT_OK) continue;
        /* The others cannot mend this failure, yet each would have it retried as it arrived, without end. */
        lt_holds_release(load->store, &load->holds);
        load->linked = load->noted = 0;
        return status;
    }
    return LT_OK;
}

LtStatus lt_dependencies_check(LtLoad *load) {
    for (size_t i = 0; load->holds.failed > 0 && i < load->linked; i++) {
        const LtSlot *slot = load->dependencies.items[i].slot;
        if (!load->dependencies.items[i].required || slot->status == LT_OK) continue;
        /* In a long chain, the cause at its far end is the one worth reading. */
        const char *cause = lt_slot_error(slot);
        const char *further = strstr(cause, "needs the ") == cause ? strstr(cause, "': ") : NULL;
        return lt_load_fail(load, slot->status, "needs the %s '%s': %s", slot->id->type, slot->id->name,
                            further && strlen(cause) > LT_CAUSE_SIZE / 4 ? further + 3 : cause);
    }
    return LT_OK;
}

static bool needs_one_that_reloads(const LtLoad *load, uint64_t visit) {
    LT_EACH (const LtHold, hold, &load->holds.list, owner_link) {
        LtSlot *slot = hold->slot;
        if (slot->visit == visit) continue;
        slot->visit = visit;
        if ((slot->attempt && slot->attempt->under_way) || (slot->stale && slot->outdated)) return true;
        if (slot->current && needs_one_that_reloads(slot->current, visit)) return true;
    }
    return false;
}

bool lt_dependencies_are_reloading(const LtLoad *load) {
    return load->is_reload && !load->finishing && needs_one_that_reloads(load, ++load->store->visits);
}

void lt_dependencies_note_values(LtLoad *load) {
    if (!load->finishing) load->asked_early = load->linked;
    for (; load->noted < load->linked; load->noted++) {
        const LtLoad *value = load->dependencies.items[load->noted].slot->current;
        load->dependencies.items[load->noted].value_serial = value ? value->serial : 0;
        load->height = LT_MAX(load->height, value ? value->height + 1 : 1);
    }
    for (const LtLink *link = load->holds.list.last; link; link = link->previous) {
        LtHold *hold = LT_OWNER(link, LtHold, owner_link);
        if (hold->is_seen) break;
        hold->is_seen = true;
    }
}
