#include "types/built_in.h"

#include "base/memory.h"
#include "base/text.h"
#include "types/gl/gl.h"

#include <lantern/lantern.h>

#define GETTER(name) lt_##name##_if_linked,
static const LtBuiltIn *(*const getters[])(void) = {LT_EACH_BUILT_IN_TYPE(GETTER)};

const LtBuiltIn *lt_built_in_named(const char *name) {
    for (size_t i = 0; i < LT_COUNT(getters); i++) {
        const LtBuiltIn *built_in = getters[i]();
        if (built_in && lt_text_equal(built_in->type->name, name)) return built_in;
    }
    return NULL;
}

LtStore *lt_store_open(const char *root, const LtStoreDesc *desc) {
    LtStore *store = lt_store_create(desc);
    if (!store) return NULL;
    for (size_t i = 0; i < LT_COUNT(getters); i++) {
        const LtBuiltIn *built_in = getters[i]();
        if (!built_in || lt_store_add_type(store, built_in->type) == LT_OK) continue;
        lt_store_destroy(store);
        return NULL;
    }
    lt_store_log(store, "raylib " RAYLIB_VERSION);
    lt_gl(store); /* so that the log starts with the GPU */
    if (root) lt_mount(store, root, NULL);
    return store;
}
