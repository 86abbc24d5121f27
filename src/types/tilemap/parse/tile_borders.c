#include "types/tilemap/parse/tile_borders.h"

#include "base/memory.h"

#include <string.h>

static int count_tiles(int length, int tile, LtTileCut cut) {
    const int pitch = tile + cut.spacing;
    return LT_MAX((length - cut.margin + pitch - 1) / pitch, 1);
}

LtTileGrid lt_tile_grid(LtTileCut cut, int width, int height) {
    const int columns = count_tiles(width, cut.width, cut), rows = count_tiles(height, cut.height, cut);
    return (LtTileGrid){cut,
                        width,
                        height,
                        columns,
                        rows,
                        (size_t)columns * (size_t)(cut.width + 2 * LT_TILE_BORDER),
                        (size_t)rows * (size_t)(cut.height + 2 * LT_TILE_BORDER)};
}

/* The row of the image that one of the bordered rows shows. */
static int source_row(int y, LtTileCut cut) {
    const int pitch = cut.height + 2 * LT_TILE_BORDER;
    return cut.margin + y / pitch * (cut.height + cut.spacing) +
           LT_MIN(LT_MAX(y % pitch - LT_TILE_BORDER, 0), cut.height - 1);
}

static void copy_row(const LtTileGrid *grid, const unsigned char *pixels, int y, unsigned char *out) {
    static const unsigned char clear[4] = {0};
    const LtTileCut cut = grid->cut;
    const int width = y < grid->height ? grid->width : 0;
    const unsigned char *row = pixels + 4 * (size_t)y * (size_t)width;
    for (int column = 0, left = cut.margin; column < grid->columns; column++, left += cut.width + cut.spacing) {
        for (int x = -LT_TILE_BORDER; x < cut.width + LT_TILE_BORDER; x++, out += 4) {
            const int source = left + LT_MIN(LT_MAX(x, 0), cut.width - 1);
            memcpy(out, source < width ? row + 4 * (size_t)source : clear, 4);
        }
    }
}

void lt_tile_borders_add(const LtTileGrid *grid, const unsigned char *pixels, unsigned char *bordered) {
    for (size_t y = 0; y < grid->bordered_height; y++)
        copy_row(grid, pixels, source_row((int)y, grid->cut), bordered + 4 * y * grid->bordered_width);
}

void lt_tile_color_clear(unsigned char *pixels, size_t count, int color) {
    for (unsigned char *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        if ((pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == color) memset(pixel, 0, 4);
    }
}
