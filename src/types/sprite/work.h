/* What a sprite's load keeps from one call to the next. */
#ifndef LT_TYPES_SPRITE_WORK_H
#define LT_TYPES_SPRITE_WORK_H

#include "types/gl/texture_load.h"

typedef struct LtSpriteWork {
    LtTextureWork texture; /* first, for the callbacks that it shares with a texture */
    bool stands_alone;     /* it repeats or has mipmaps, so it is neither trimmed nor put on a page */
    LtStatus has_page_types;
} LtSpriteWork;

/* Whether the sprite's texture is the load's dependency 0, and not its own. */
static inline bool lt_sprite_is_on_page(const LtSpriteWork *work) {
    return work->texture.reader.placed.page != NULL;
}

#endif
