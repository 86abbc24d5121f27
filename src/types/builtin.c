#include <lantern/lantern.h>

#include "base/memory.h"

/* clang-format off */
static const LtType *const builtin_types[] = {
    &lt_data_type,
#if __has_include("types/texture.c")
    &lt_texture_type,
#endif
#if __has_include("types/image.c")
    &lt_image_type,
#endif
#if __has_include("types/cubemap.c")
    &lt_cubemap_type,
#endif
#if __has_include("types/font.c")
    &lt_font_type,
#endif
#if __has_include("types/sound.c")
    &lt_sound_type,
#endif
#if __has_include("types/wave.c")
    &lt_wave_type,
#endif
#if __has_include("types/music.c")
    &lt_music_type,
#endif
#if __has_include("types/shader.c")
    &lt_shader_type,
#endif
#if __has_include("types/model.c")
    &lt_model_type,
#endif
#if __has_include("types/sheet.c")
    &lt_sheet_type,
#endif
};
/* clang-format on */

LtStore *lt_store_open(const char *root, const LtStoreDesc *desc) {
    LtStore *store = lt_store_create(desc);
    if (!store) return NULL;
    for (size_t i = 0; i < LT_COUNT(builtin_types); i++) {
        if (lt_store_add_type(store, builtin_types[i]) == LT_OK) continue;
        lt_store_destroy(store);
        return NULL;
    }
    if (root) lt_mount(store, root, NULL);
    return store;
}
