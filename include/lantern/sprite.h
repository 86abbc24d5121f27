/* Sprites: images that are loose files while a game is made, and that `lantern pack` puts on the pages of an atlas.
 * A rule in lantern.toml with type = "sprite" makes files sprites.
 *
 *     lt_sprite_draw(lt_sprite(scope, SPRITE_CREATURES_BAT), position, NULL, WHITE);
 */
#ifndef LANTERN_SPRITE_H
#define LANTERN_SPRITE_H

#include "sheet.h"

LT_DECLARE_ID(Sprite);

/* The placeholder is a pink and black checker. Never unload the texture. */
typedef struct LtSprite {
    Texture2D texture; /* its own, or a page that it shares with other sprites */
    LtFrame frame;     /* `size` is the image's. `source` is the part of it that is left after trimming */
} LtSprite;

/* A game links this type only if it names it: through a generated id, one of the calls below, or lt_store_add_type. */
LT_API const LtType lt_sprite_type;

/* Main thread. */
LT_API LtSpriteId lt_sprite_id(LtStore *store, const char *name); /* name to id; loads nothing */
LT_API LtSprite lt_sprite(LtScope *scope, LtSpriteId id);         /* the getter; never fails */
LT_API LtSprite lt_load_sprite(LtScope *scope, const char *name); /* ready on return */
#define lt_sprite(scope, id) lt_sprite(scope, LT_ONLY(LtSpriteId, id))

/* Draws it as if it had not been trimmed. Sprites on one page that are drawn in a row make one draw call. `style` may
 * be NULL. Main thread. */
LT_API void lt_sprite_draw(LtSprite sprite, Vector2 position, const LtFrameStyle *style, Color tint);

#endif
