#include "types/linked.h"

#include "base/text.h"

#include <lantern/scope.h>
#include <lantern/shortcut.h>

/* A NULL store or scope is left for the call that follows to report. */
static void add_type(LtStore *store, const LtType *type) {
    if (store) lt_store_add_type(store, type);
}

const LtAsset *lt_linked_id(LtStore *store, const LtType *type, const char *name) {
    add_type(store, type);
    return lt_asset_id(store, type->name, name);
}

const void *lt_linked_value(LtScope *scope, const LtType *type, const LtAsset *id) {
    if (scope && !lt_asset_peek(scope, type, id)) add_type(lt_scope_store(scope), type);
    return lt_asset_value(scope, type, id);
}

const void *lt_linked_load(LtScope *scope, const LtType *type, const char *name) {
    if (scope) add_type(lt_scope_store(scope), type);
    return lt_load_asset(scope, type, name);
}

#define NUMBER(name) NUMBER_OF_##name,
enum { LT_EACH_LINKED_TYPE(NUMBER) LINKED_TYPE_COUNT };

/* The service's state: the types that have been introduced, and then NULL. */
static const LtService introductions = {.state_size = (LINKED_TYPE_COUNT + 1) * sizeof(const LtBuiltIn *)};

bool lt_linked_introduce(LtLoad *load, const LtBuiltIn *built_in) {
    const LtBuiltIn **known = lt_store_service(lt_load_store(load), &introductions);
    if (!known) return false;
    while (*known && *known != built_in) known++;
    *known = built_in;
    return true;
}

const LtBuiltIn *lt_linked_named(LtStore *store, const char *name) {
    for (const LtBuiltIn **known = lt_store_service(store, &introductions); known && *known; known++) {
        if (lt_text_equal((*known)->type->name, name)) return *known;
    }
    return NULL;
}
