#include "store/revival.h"

#include "base/text.h"

/* A first load is not hashed, which would slow every game down, so it is known only by its files' stamps. A reload is
 * known by its hash, because a mod's files get new stamps each time that it is mounted. */
static bool has_same_files(const LtLoad *value, const LtLoad *reload) {
    const bool by_hash = value->is_reload;
    if (by_hash && value->read_hash != reload->read_hash) return false;
    const LtWatch *then = value->watches, *now = reload->watches;
    for (; then && now; then = then->next, now = now->next) {
        const bool is_same = by_hash ? (then->stamp == 0) == (now->stamp == 0) : then->stamp == now->stamp;
        if (!is_same || then->kind != now->kind || !lt_text_equal(then->path, now->path)) return false;
    }
    return !then && !now;
}

/* The reload has not asked yet for what `finish` chooses, but it would choose as the value's did. */
static bool has_same_dependencies(const LtLoad *value, const LtLoad *reload) {
    if (value->asked_early != reload->dependencies.count) return false;
    for (size_t i = 0; i < value->linked; i++) {
        const LtDependency *then = &value->dependencies.items[i];
        if (i < value->asked_early && then->slot != reload->dependencies.items[i].slot) return false;
        if (then->value_serial != (then->slot->current ? then->slot->current->serial : 0)) return false;
    }
    return true;
}

/* The store cannot see what `prepare` has read, nor what `finish` does with the previous value. */
static bool type_agrees(LtLoad *value, LtLoad *reload) {
    const LtType *type = reload->type;
    if (!type->revive) return !type->prepare && !reload->slot->type_uses_previous;
    reload->store->callback_depth++;
    const bool agrees = type->revive(reload, value->value);
    reload->store->callback_depth--;
    return agrees;
}

static bool can_replace(LtLoad *value, LtLoad *reload) {
    return !value->is_unrepeatable && !reload->is_unrepeatable && value->options_hash == reload->options_hash &&
           has_same_dependencies(value, reload) && has_same_files(value, reload);
}

/* The newest that fits. Only that one is offered to the type, whose callback may change the list. */
static LtLoad *newest_match(LtLoad *reload) {
    const LtSlot *slot = reload->slot;
    if (can_replace(slot->current, reload)) return slot->current;
    for (const LtLink *link = slot->retired.last; link; link = link->previous) {
        if (can_replace(lt_load_at(link), reload)) return lt_load_at(link);
    }
    return NULL;
}

static bool is_alive(const LtLoad *value) {
    LT_EACH (const LtLoad, retired, &value->slot->retired, job.link) {
        if (retired == value) return true;
    }
    return value == value->slot->current;
}

LtLoad *lt_revival_find(LtLoad *reload) {
    LtLoad *value = newest_match(reload);
    if (!value || !type_agrees(value, reload) || reload->slot->attempt != reload || !is_alive(value)) return NULL;

    lt_watcher_remove(&reload->store->watcher, value->watches);
    const LtWatch *now = reload->watches;
    for (LtWatch *watch = value->watches; watch && now; watch = watch->next, now = now->next) {
        watch->stamp = now->stamp;
        watch->givers = now->givers;
    }
    return value;
}

void lt_revival_forbid(LtSlot *slot) {
    if (slot->current) slot->current->is_unrepeatable = true;
    LT_EACH (LtLoad, retired, &slot->retired, job.link) retired->is_unrepeatable = true;
}
