/* What lets a getter of a small value answer without a call. Only lt_asset_peek is meant for use; the rest is here so
 * that it can be inlined, and may change in any release. */
#ifndef LANTERN_SHORTCUT_H
#define LANTERN_SHORTCUT_H

#include "type.h"

enum { LT_PEEK_SIZE = 24 };

/* What the getter found the last time it was asked for an id. Two fit in a cache line. */
typedef struct LtShortcut {
    uint64_t key;
    unsigned char start[LT_PEEK_SIZE]; /* of the value */
} LtShortcut;

/* How a scope begins: with its view of the store's table. */
typedef struct LtShortcuts {
    const char *thread; /* the one that may look; NULL once the scope is destroyed */
    LtShortcut *items;  /* by an id's index */
    size_t mask;
    uint64_t salt; /* a hash that no other scope has had, so that one comparison checks scope, type and id */
} LtShortcuts;

#ifdef _MSC_VER
#define LT_THREAD_LOCAL __declspec(thread)
#else
#define LT_THREAD_LOCAL __thread /* _Thread_local, in a spelling that C++ shares */
#endif

/* An address that no other living thread has. Never NULL. Any thread. */
LT_API const char *lt_thread_marker(void);

/* Whether this is the thread with that marker. Each source file keeps its own copy of the answer, which saves the call.
 * It cannot share the library's, because a DLL cannot export a thread-local variable. */
static inline bool lt_thread_has_marker(const char *marker) {
    static LT_THREAD_LOCAL const char *known = ""; /* which is no thread's, and not NULL */
    if (marker == known) return true;
    known = lt_thread_marker();
    return marker == known;
}

static inline uint64_t lt_shortcut_key(const LtShortcuts *view, const LtType *type, const LtAsset *id) {
    return view->salt + (uintptr_t)type + (uintptr_t)id;
}

/* A copy of the first LT_PEEK_SIZE bytes of what lt_asset_value gave this scope last time, if it would give the same
 * now. Otherwise NULL: call lt_asset_value. Only for a type that never changes those bytes. Read them at once. */
static inline const void *lt_asset_peek(const LtScope *scope, const LtType *type, const LtAsset *id) {
    const LtShortcuts *view = (const LtShortcuts *)(const void *)scope;
    if (!view || !id || !lt_thread_has_marker(view->thread)) return NULL;
    const LtShortcut *shortcut = &view->items[id->index & view->mask];
    return shortcut->key == lt_shortcut_key(view, type, id) ? shortcut->start : NULL;
}

#endif
