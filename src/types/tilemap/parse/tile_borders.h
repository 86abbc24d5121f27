/* Copies each tile of an image into a border of its own edge's pixels.
 *
 * A GPU reads a little past a tile's edge, and in a plain tileset it finds the next tile there. That is what makes
 * lines between tiles. With borders, nothing else can be read. */
#ifndef LT_TYPES_TILEMAP_PARSE_TILE_BORDERS_H
#define LT_TYPES_TILEMAP_PARSE_TILE_BORDERS_H

#include <lantern/base.h>

enum { LT_TILE_BORDER = 1, LT_LARGEST_TILE = 1 << 15 };

/* How an image is divided. A width of 0 leaves it whole, and without a border. */
typedef struct LtTileCut {
    int width, height, margin, spacing;
} LtTileCut;

typedef struct LtTileGrid {
    LtTileCut cut;
    int width, height; /* of the image */
    int columns, rows; /* with the tiles that the image's edge cuts short */
    size_t bordered_width, bordered_height;
} LtTileGrid;

LtTileGrid lt_tile_grid(LtTileCut cut, int width, int height);

/* Both are RGBA8. */
void lt_tile_borders_add(const LtTileGrid *grid, const unsigned char *pixels, unsigned char *bordered);

/* Makes each pixel of the colour 0xRRGGBB clear. */
void lt_tile_color_clear(unsigned char *pixels, size_t count, int color);

#endif
