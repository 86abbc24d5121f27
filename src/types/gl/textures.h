/* The GL textures that a store owns: their names, and how each is sampled. Main thread. */
#ifndef LT_TYPES_GL_TEXTURES_H
#define LT_TYPES_GL_TEXTURES_H

#include "types/gl/gl.h"

#include <lantern/texture.h>

/* In the order of the `wrap` option, after the first. */
typedef enum LtWrap { LT_WRAP_AS_IT_IS, LT_WRAP_REPEAT, LT_WRAP_CLAMP, LT_WRAP_MIRROR } LtWrap;

typedef struct LtSampling {
    LtFilter filter; /* LT_FILTER_DEFAULT: the store's */
    LtWrap wrap;
    LtWrap wrap_down; /* LT_WRAP_AS_IT_IS: the same as `wrap` */
    bool smooth;      /* if neither it nor the store has a filter */
    bool mipmapped;
    bool cubemap;
    bool srgb;
    bool only_point; /* this GPU cannot filter its pixels */
    bool left_alone; /* the game made it, and samples it as it likes */
} LtSampling;

static inline unsigned lt_sampling_target(LtSampling sampling) {
    return sampling.cubemap ? LT_GL_CUBE_MAP : LT_GL_TEXTURE_2D;
}

/* Takes a texture over, labels it and sets its sampling. `owner` is NULL for a placeholder. One that is added again is
 * shared, until each user has removed it. False if memory ran out. */
bool lt_gl_textures_add(LtStore *store, const LtAsset *owner, unsigned id, LtSampling sampling);

/* Adds a user to a texture. False if it is not one of the store's. */
bool lt_gl_textures_share(LtStore *store, unsigned id);

/* Deletes the texture, unless it has another user. */
void lt_gl_textures_remove(LtStore *store, unsigned id);

/* Whether it has been added more than once, as by a reload that put other pixels in it. */
bool lt_gl_textures_was_rewritten(LtStore *store, unsigned id);

/* One that is not the store's is left alone. */
LtSampling lt_gl_textures_sampling(LtStore *store, unsigned id);

#endif
