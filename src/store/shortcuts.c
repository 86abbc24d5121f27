#include "store/shortcuts.h"

#include "base/assert.h"

#include <string.h>

bool lt_shortcuts_reserve(LtStore *store, size_t count) {
    if (store->shortcuts.items && count <= store->shortcuts.mask + 1) return true;
    size_t larger = 256;
    while (larger < count) larger *= 2;
    LtShortcut *items = lt_allocate_zeroed(store->allocator, larger, sizeof *items + sizeof(void *));
    if (!items) return false;
    lt_free(store->allocator, store->shortcuts.items);
    store->shortcuts.items = items;
    store->shortcuts.mask = larger - 1;
    store->shortcut_values = (const void **)(void *)(items + larger);
    LT_EACH (LtScope, scope, &store->scopes, link) {
        scope->shortcuts.items = items;
        scope->shortcuts.mask = larger - 1;
    }
    return true;
}

void lt_shortcut_invalidate(LtStore *store, LtSlot *slot) {
    if (slot->shortcut_id) store->shortcuts.items[lt_shortcut_index(store, slot->shortcut_id)] = (LtShortcut){0};
    slot->shortcut_id = NULL;
}

void lt_shortcut_remember(const LtScope *scope, const LtType *type, const LtAsset *id, LtSlot *slot) {
    LT_ASSERT(slot->current && slot->demand > 0);
    /* Another store's id may be freed, and its address come back as a different asset's. */
    if (id != slot->id && !id->symbol) return;
    lt_shortcut_invalidate(scope->store, slot);
    slot->shortcut_id = id;
    const size_t index = lt_shortcut_index(scope->store, id);
    LtShortcut *shortcut = &scope->store->shortcuts.items[index];
    *shortcut = (LtShortcut){.key = lt_shortcut_key(&scope->shortcuts, type, id)};
    memcpy(shortcut->start, slot->current->value, LT_MIN(type->value_size, sizeof shortcut->start));
    scope->store->shortcut_values[index] = slot->current->value;
}
