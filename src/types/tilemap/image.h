/* The texture that a map draws its tiles from. It is an asset of its own, which maps share. */
#ifndef LT_TYPES_TILEMAP_IMAGE_H
#define LT_TYPES_TILEMAP_IMAGE_H

#include "formats/name.h"
#include "types/gl/texture_load.h"
#include "types/tilemap/parse/tile_borders.h"

enum { LT_TILE_IMAGE_NAME_SIZE = LT_NAME_SIZE + 128 };

/* What a map does to an image. */
typedef struct LtTileRecipe {
    LtTileCut cut;
    int clear_color; /* 0xRRGGBB, or -1 for none */
} LtTileRecipe;

static inline bool lt_tile_recipe_has_tiles(LtTileRecipe recipe) {
    return recipe.cut.width > 0 && recipe.cut.height > 0;
}

/* BC7 cannot be given borders as it loads. So a desktop pack has a lossy tileset ready, under this key. After its
 * cooked pixels come the width and the height of the image that it was made from, in 4 bytes each. */
typedef struct LtTileKey {
    char text[64];
} LtTileKey;

LtTileKey lt_tile_key(LtTileRecipe recipe);

typedef struct LtTileImageWork {
    LtTextureWork texture; /* first, for the texture's own callbacks */
    LtTileRecipe recipe;
    bool is_precooked, is_cut;
} LtTileImageWork;

typedef struct LtTileImage {
    Texture2D texture;
    int width, height; /* the file's. Both are 0 in the placeholder */
    int columns, rows; /* with the tiles that the file's edge cuts short */
} LtTileImage;

/* Its value is an LtTileImage. It takes the options of a texture, and those that lt_tile_image_name writes. */
extern const LtType lt_tile_image_type;

/* `clear` is the colour that stands for transparency, unless its alpha is 0. */
void lt_tile_image_name(char name[LT_TILE_IMAGE_NAME_SIZE], const char *path, LtTileCut cut, Color clear);

#endif
