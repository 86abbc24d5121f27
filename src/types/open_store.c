#include <lantern/lantern.h>

#include "base/memory.h"
#include "types/gl/gl.h"

static const LtType *const builtin_types[] = {
    &lt_data_type, &lt_texture_type, &lt_image_type,  &lt_cubemap_type, &lt_font_type,  &lt_sound_type,
    &lt_wave_type, &lt_music_type,   &lt_shader_type, &lt_model_type,   &lt_sheet_type,
};

LtStore *lt_store_open(const char *root, const LtStoreDesc *desc) {
    LtStore *store = lt_store_create(desc);
    if (!store) return NULL;
    for (size_t i = 0; i < LT_COUNT(builtin_types); i++) {
        if (lt_store_add_type(store, builtin_types[i]) == LT_OK) continue;
        lt_store_destroy(store);
        return NULL;
    }
    lt_store_log(store, "raylib " RAYLIB_VERSION);
    lt_gl(store); /* so that the log starts with the GPU */
    if (root) lt_mount(store, root, NULL);
    return store;
}
