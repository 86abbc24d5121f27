/* Small maps, and pictures of them. */
#ifndef TESTING_MAP_FILES_H
#define TESTING_MAP_FILES_H

#include "support/window/window.h"

#include <lantern/tilemap.h>

/* "tiles.png" has 4 x 4 tiles of 8 pixels. */
#define TILESET_BODY "name='t' tilewidth='8' tileheight='8'><image source='tiles.png'/>"
#define TILESET "<tileset firstgid='1' " TILESET_BODY "</tileset>"

/* The cells 1, 0, 16 and a flipped 2, as the usual programs compress them. */
#define ZLIB_CELLS "eJxjZIAAASBmYmBoAAABKACU"
#define GZIP_CELLS "H4sIAAAAAAACA2NkgAABIGZiYGgAAESg2XkQAAAA"
#define ZSTD_CELLS "KLUv/QRYgQAAAQAAAAAAAAAQAAAAAgAAgPp3w2o="

/* Each tile has a colour of its own. */
Color tile_color(int id);

typedef struct TilesetShape {
    int columns, rows, width, height, margin, spacing;
    int extra;   /* pixels past the last whole tile, or with a minus, that it lacks */
    bool marked; /* each tile's top left pixel is white, and the one to its right is black */
} TilesetShape;

LtBytes tileset_png(TilesetShape shape);
LtBytes plain_tileset_png(void);

/* A TMX file. Its tiles are 8 pixels, unless the attributes have a size. */
const char *tmx(int columns, int rows, const char *attributes, const char *content);
const char *csv_layer(const char *attributes, const char *cells);

/* An LDtk project with one level of 32 x 24 pixels, whose tileset 1 is "tiles.png". */
const char *ldtk(const char *layers);
const char *ldtk_tile_layer(const char *members, const char *tiles);

/* Files with most of what each format can hold. They need "tiles.png", and nothing else. */
extern const char rich_tmx[], rich_tiled_json[], rich_ldtk[];

/* Draws into a target of that size, over the colour, and reads it back. Unload the image. */
Image draw_picture(int width, int height, Color background, Camera2D camera, void (*draw)(const void *),
                   const void *what);
Image map_picture(LtTilemap map, int width, int height, Camera2D camera, const LtTilemapView *view);

/* At the map's own size. Both have MAP_BACKGROUND where nothing is drawn. */
Image whole_picture(LtTilemap map, const LtTilemapView *view);
#define MAP_BACKGROUND ((Color){255, 0, 255, 255})

/* How many pixels differ by more than the tolerance in some channel. */
int count_differences(Image one, Image other, int tolerance);

#define assert_box(box, x, y, width, height) check_box(box, (Rectangle){x, y, width, height}, __FILE__, __LINE__)
#define assert_point(point, at_x, at_y) assert_box(((Rectangle){(point).x, (point).y}), at_x, at_y, 0, 0)
void check_box(Rectangle actual, Rectangle expected, const char *file, int line);

#endif
