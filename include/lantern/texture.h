/* Textures, cubemaps, and images that stay on the CPU. Main thread.
 *
 * A texture's or cubemap's name may have these options, each with its default first:
 *   mipmaps=0/1   filter=(the store's)/point/bilinear/trilinear   wrap=repeat/clamp/mirror   srgb=0/1   premultiply=0/1
 *   opaque=0/1
 * The placeholder of all three types is a pink and black checker. Never unload what a getter returns. */
#ifndef LANTERN_TEXTURE_H
#define LANTERN_TEXTURE_H

#include "shortcut.h"

#include <raylib.h>

/* Their values start with a Texture2D, a TextureCubemap and an Image. */
LT_API const LtType lt_texture_type;
LT_API const LtType lt_cubemap_type;
LT_API const LtType lt_image_type;

LT_API LtTextureId lt_texture_id(LtStore *store, const char *name); /* name to id; loads nothing */
LT_API Texture2D lt_texture(LtScope *scope, LtTextureId id);        /* the getter; never fails */
LT_API Texture2D lt_load_texture(LtScope *scope, const char *name); /* ready on return */

/* What the macro calls, so that a draw's look-up is a few instructions in place. */
static inline Texture2D lt_texture_inline(LtScope *scope, LtTextureId id) {
    const Texture2D none = {0, 0, 0, 0, 0};
    const void *value = lt_asset_peek(scope, &lt_texture_type, LT_ASSET(id));
    if (!value) value = lt_asset_value(scope, &lt_texture_type, id);
    return value ? *(const Texture2D *)value : none;
}
#define lt_texture(scope, id) lt_texture_inline(scope, LT_ONLY(LtTextureId, id))

/* One image with six square faces: in a row, in a column, or in a cross of 4 x 3 or 3 x 4, as raylib lays them out. */
LT_API LtCubemapId lt_cubemap_id(LtStore *store, const char *name);
LT_API TextureCubemap lt_cubemap(LtScope *scope, LtCubemapId id);
LT_API TextureCubemap lt_load_cubemap(LtScope *scope, const char *name);
#define lt_cubemap(scope, id) lt_cubemap(scope, LT_ONLY(LtCubemapId, id))

/* Pixels to read, such as a height map: RGBA8, or three floats to a pixel for an HDR file. They are shared, so change
 * only an ImageCopy. The option floats=1 gives four floats to a pixel, which keep all of a 16-bit PNG, and opaque=1
 * ignores the file's alpha. */
LT_API LtImageId lt_image_id(LtStore *store, const char *name);
LT_API Image lt_image(LtScope *scope, LtImageId id);
LT_API Image lt_load_image(LtScope *scope, const char *name);
#define lt_image(scope, id) lt_image(scope, LT_ONLY(LtImageId, id))

/* In place of LoadImage: a copy that the game may change, and must free with UnloadImage. */
LT_API Image lt_load_image_copy(LtScope *scope, const char *name);

/* Gives a scope a texture that the game made, to be unloaded with the rest; getters find it under the returned id. It
 * keeps its own filter. NULL, after a report, if a scope holds that name already: the texture is then still the
 * game's. */
LT_API LtTextureId lt_texture_adopt(LtScope *scope, const char *name, Texture2D texture);

/* A texture from a getter is shared, so UpdateTexture on it would change it for all. This gives a private copy, with
 * the same pixels and sampling, which the scope owns and no reload touches. It waits for the GPU, so call it once, as
 * in a scene's `enter`. A compressed texture cannot be copied: that gives a report, and a texture whose id is 0. */
LT_API Texture2D lt_texture_copy(LtScope *scope, Texture2D texture);

/* ---- Filtering --------------------------------------------------------------------------------------------------- */

typedef enum LtFilter {
    LT_FILTER_DEFAULT, /* as in raylib: point for a texture, but trilinear with mipmaps and for a cubemap */
    LT_FILTER_POINT,
    LT_FILTER_BILINEAR,
    LT_FILTER_TRILINEAR /* bilinear for a texture without mipmaps */
} LtFilter;

typedef struct LtFiltering {
    LtFilter filter;
    int anisotropy; /* 0 or 1: off. It never applies to point filtering */
} LtFiltering;

/* Changes every loaded and future texture and cubemap that has no `filter` option of its own. Returns what is now in
 * force: the anisotropy is clamped to what the GPU offers. */
LT_API LtFiltering lt_texture_set_filtering(LtStore *store, LtFilter filter, int anisotropy);
LT_API LtFiltering lt_texture_filtering(LtStore *store);

/* ---- For code that draws through GL itself ----------------------------------------------------------------------- */

/* The name of the asset that owns a GL texture or cubemap, which is also its debug label; NULL if the store did not
 * make it. The name lasts as long as the store. */
LT_API const char *lt_texture_name(LtStore *store, unsigned int gl_id);

/* Binds a texture to a unit, unless the unit holds it already, and leaves the active unit as it was. A cubemap of this
 * store is bound as a cubemap. It asks GL what the unit holds, so it stays right whoever else binds. */
LT_API void lt_bind_texture(LtStore *store, int unit, Texture texture);

/* The same for any cubemap, such as one that the game made. */
LT_API void lt_bind_cubemap(LtStore *store, int unit, TextureCubemap cubemap);

/* GL ids, or 0 for none. */
typedef struct LtTextureUnit {
    unsigned int texture, cubemap;
} LtTextureUnit;

/* What a unit holds now. */
LT_API LtTextureUnit lt_texture_unit(LtStore *store, int unit);

/* Totals since the store was created. */
typedef struct LtBindStats {
    size_t binds;   /* that reached GL */
    size_t skipped; /* as redundant */
} LtBindStats;

LT_API LtBindStats lt_bind_stats(LtStore *store);

#endif
