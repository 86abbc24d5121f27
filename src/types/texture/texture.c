#include "types/gl/texture_load.h"

#include "types/built_in.h"
#include "types/loading.h"

#include <lantern/scope.h>

static void make_placeholder(LtLoad *load) {
    *(Texture *)lt_load_value(load) = lt_upload_checker(load, false);
}

static LtStatus decode(LtLoad *load) {
    LT_TRY(lt_texture_read(load, false));
    return lt_texture_refine(load);
}

const LtType lt_texture_type = {
    .name = "texture",
    .value_size = sizeof(Texture2D),
    .work_size = sizeof(LtTextureWork),
    .options = LT_TEXTURE_OPTIONS,
    .placeholder = make_placeholder,
    .prepare = lt_texture_prepare,
    .decode = decode,
    .finish = lt_texture_finish,
    .discard = lt_texture_discard,
    .unload = lt_texture_unload,
};

static const Texture *preview(const void *value) {
    return value;
}

const LtBuiltIn lt_texture_built_in = {.type = &lt_texture_type, .preview = preview};

static Texture2D texture_of(const Texture2D *value) {
    return value ? *value : (Texture2D){0};
}

LtTextureId lt_texture_id(LtStore *store, const char *name) {
    return (LtTextureId)lt_asset_id(store, lt_texture_type.name, name);
}

Texture2D(lt_texture)(LtScope *scope, LtTextureId id) {
    return texture_of(lt_asset_value(scope, &lt_texture_type, id));
}

Texture2D lt_load_texture(LtScope *scope, const char *name) {
    return texture_of(lt_load_asset(scope, &lt_texture_type, name));
}

LtTextureId lt_texture_adopt(LtScope *scope, const char *name, Texture2D texture) {
    const Image shape = {NULL, texture.width, texture.height, texture.mipmaps, texture.format};
    const LtAsset *id = lt_scope_adopt(scope, &lt_texture_type, name, &texture, lt_image_bytes(shape));
    /* Without the memory for its record it goes unnamed, and is unloaded all the same. */
    if (id && texture.id) lt_gl_textures_add(lt_scope_store(scope), id, texture.id, (LtSampling){.left_alone = true});
    return (LtTextureId)id;
}
