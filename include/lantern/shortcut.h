/* What lets a getter of a small value answer without a call. Only lt_asset_peek is meant for use; the rest is here so
 * that it can be inlined, and may change in any release. */
#ifndef LANTERN_SHORTCUT_H
#define LANTERN_SHORTCUT_H

#include "type.h"

enum { LT_PEEK_SIZE = 20 };

/* What the getter found the last time it was asked for an id. Two fit in a cache line. */
typedef struct LtShortcut {
    uintptr_t key;
    uint32_t scope_serial;
    unsigned char start[LT_PEEK_SIZE]; /* of the value */
} LtShortcut;

/* How a store begins. */
typedef struct LtShortcuts {
    LtShortcut *items; /* by an id's index */
    size_t mask;
    const char *main_thread;
} LtShortcuts;

/* How a scope begins. */
typedef struct LtScopeKey {
    const LtShortcuts *shortcuts;
    uint32_t serial;
} LtScopeKey;

#ifdef _MSC_VER
#define LT_THREAD_LOCAL __declspec(thread)
#else
#define LT_THREAD_LOCAL __thread /* _Thread_local, in a spelling that C++ shares */
#endif

/* Its address tells living threads apart, at the cost of one instruction. */
LT_API LT_THREAD_LOCAL char lt_thread_marker;

static inline uintptr_t lt_shortcut_key(const LtType *type, const LtAsset *id) {
    return (uintptr_t)id + (uintptr_t)type;
}

/* A copy of the first LT_PEEK_SIZE bytes of what lt_asset_value gave this scope last time, if it would give the same
 * now. Otherwise NULL: call lt_asset_value. Only for a type that never changes those bytes. Read them at once. */
static inline const void *lt_asset_peek(const LtScope *scope, const LtType *type, const LtAsset *id) {
    const LtScopeKey *key = (const LtScopeKey *)(const void *)scope;
    if (!key || !id || key->shortcuts->main_thread != &lt_thread_marker) return NULL;
    const LtShortcut *shortcut = &key->shortcuts->items[id->index & key->shortcuts->mask];
    return shortcut->key == lt_shortcut_key(type, id) && shortcut->scope_serial == key->serial ? shortcut->start : NULL;
}

#endif
