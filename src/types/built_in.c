#include "types/built_in.h"

#include "base/memory.h"
#include "base/text.h"
#include "types/gl/gl.h"

#include <lantern/lantern.h>

#define BUILT_IN(name) &lt_##name##_built_in,
static const LtBuiltIn *const built_ins[] = {LT_EACH_BUILT_IN_TYPE(BUILT_IN)};

const LtBuiltIn *lt_built_in_named(const char *name) {
    for (size_t i = 0; i < LT_COUNT(built_ins); i++) {
        if (lt_text_equal(built_ins[i]->type->name, name)) return built_ins[i];
    }
    return NULL;
}

LtStore *lt_store_open(const char *root, const LtStoreDesc *desc) {
    LtStore *store = lt_store_create(desc);
    if (!store) return NULL;
    for (size_t i = 0; i < LT_COUNT(built_ins); i++) {
        if (lt_store_add_type(store, built_ins[i]->type) == LT_OK) continue;
        lt_store_destroy(store);
        return NULL;
    }
    lt_store_log(store, "raylib " RAYLIB_VERSION);
    lt_gl(store); /* so that the log starts with the GPU */
    if (root) lt_mount(store, root, NULL);
    return store;
}
