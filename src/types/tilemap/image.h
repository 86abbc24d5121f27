/* The texture that a map draws its tiles from. It is an asset of its own, which maps share.
 *
 * A GPU reads a little past a tile's edge, and in a plain tileset it finds the next tile there. That is what makes
 * lines between tiles. So each tile is copied into a border of its own edge's pixels, and nothing else can be read. */
#ifndef LT_TYPES_TILEMAP_IMAGE_H
#define LT_TYPES_TILEMAP_IMAGE_H

#include "formats/name.h"

#include <lantern/texture.h>

enum { LT_TILE_BORDER = 1, LT_LARGEST_TILE = 1 << 15, LT_TILE_IMAGE_NAME_SIZE = LT_NAME_SIZE + 128 };

/* How an image is divided. A width of 0 leaves it whole, and without a border. */
typedef struct LtTileCut {
    int width, height, margin, spacing;
} LtTileCut;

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
