#include "types/gl/texture_load.h"

#include "types/built_in.h"
#include "types/loading.h"

#include <lantern/scope.h>
#include <rlgl.h>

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
    .revive = lt_texture_revive,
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

/* raylib knows no sRGB format, so the pixels are sent again as that. */
static void make_srgb(LtStore *store, Texture2D texture, const void *pixels) {
    unsigned internal, layout, type;
    rlGetGlTextureFormats(texture.format, &internal, &layout, &type);
    lt_gl_bind_for_work(store, LT_GL_TEXTURE_2D, texture.id);
    lt_gl(store)->tex_image(LT_GL_TEXTURE_2D, 0, LT_GL_SRGB8_ALPHA8, texture.width, texture.height, 0, layout, type,
                            pixels);
}

Texture2D lt_texture_copy(LtScope *scope, Texture2D texture) {
    LtStore *store = lt_scope_store(scope);
    if (!lt_store_desc(store)) return (Texture2D){0};
    if (lt_store_desc(store)->headless) return texture;
    const LtSampling sampling = lt_gl_textures_sampling(store, texture.id);
    const bool is_readable =
        lt_gl(store)->ready && texture.id != 0 && !sampling.cubemap && !lt_blocks_of(texture.format);
    const Image image = is_readable ? LoadImageFromTexture(texture) : (Image){0};
    if (!image.data) {
        lt_store_report(store, LT_REPORT_MISUSE, NULL,
                        "lt_texture_copy: GL cannot read this texture back, as with a cubemap or a compressed one; "
                        "load its file with lt_load_image, and make a texture of that");
        return (Texture2D){0};
    }
    Texture2D copy = LoadTextureFromImage(image);
    if (sampling.srgb) make_srgb(store, copy, image.data);
    UnloadImage(image);
    if (texture.mipmaps > 1) GenTextureMipmaps(&copy);

    const Image shape = {NULL, copy.width, copy.height, copy.mipmaps, copy.format};
    const LtAsset *id = lt_scope_adopt(scope, &lt_texture_type, NULL, &copy, lt_image_bytes(shape));
    if (id) lt_gl_textures_add(store, id, copy.id, sampling);
    lt_gl_restore_bindings(store);
    if (!id) UnloadTexture(copy);
    return id ? copy : (Texture2D){0};
}
