/* Where a layer's cells lie, and the order that they are drawn in.
 *
 * Every orientation is drawn as lines of cells. In an orthogonal map a line is a row, in an isometric one it is a
 * diagonal, and where columns are staggered it is every other cell of a row. So a cell is also known by its line and
 * its step along that line, and its place in pixels is a linear function of those two. */
#ifndef LT_TYPES_TILEMAP_GRID_H
#define LT_TYPES_TILEMAP_GRID_H

#include <lantern/tilemap.h>

/* No column or row is further from 0, and no picture is larger. */
enum { LT_FARTHEST_CELL = 1 << 24, LT_LARGEST_PICTURE = 1 << 30 };

typedef struct LtGridDesc {
    LtMapOrientation orientation;
    int tile_width, tile_height;
    bool goes_left, goes_up;                /* orthogonal and oblique */
    int skew_x, skew_y;                     /* oblique */
    bool staggers_columns, staggers_evenly; /* staggered and hexagonal */
    int side_length;                        /* hexagonal */
} LtGridDesc;

typedef struct LtPair {
    double x, y;
} LtPair;

typedef struct LtCellGrid {
    LtGridDesc desc;
    LtPair size;                                /* of the box around a cell */
    LtPair origin, per_line, per_step, per_odd; /* its top left; an odd line adds the last */
    LtCell step;                                /* from one cell of a line to the next */
} LtCellGrid;

typedef struct LtLinePlace {
    int line, step;
} LtLinePlace;

/* Both ends are included. */
typedef struct LtSpan {
    int first, last;
} LtSpan;

/* A rectangle that loses nothing in a large map. */
typedef struct LtArea {
    double left, top, right, bottom;
} LtArea;

LtCellGrid lt_grid_make(LtGridDesc desc);

LtLinePlace lt_grid_place_of(const LtCellGrid *grid, LtCell cell);
LtCell lt_grid_cell_of(const LtCellGrid *grid, LtLinePlace place);

/* The box that a cell's tile stands in. */
static inline Rectangle lt_grid_box(const LtCellGrid *grid, LtLinePlace place) {
    const int odd = place.line & 1;
    const double x = grid->origin.x + place.line * grid->per_line.x + place.step * grid->per_step.x;
    const double y = grid->origin.y + place.line * grid->per_line.y + place.step * grid->per_step.y;
    return (Rectangle){(float)(x + odd * grid->per_odd.x), (float)y, (float)grid->size.x, (float)grid->size.y};
}

LtCell lt_grid_cell_at(const LtCellGrid *grid, Vector2 point);

/* The box around a cell itself, and around a block of cells as Tiled sizes its picture. */
Rectangle lt_grid_cell_bounds(const LtCellGrid *grid, LtCell cell);
LtArea lt_grid_block_bounds(const LtCellGrid *grid, LtCell first, int columns, int rows);

/* Turns the coordinates that Tiled saves for an object into pixels. */
Vector2 lt_grid_project(const LtCellGrid *grid, Vector2 saved);

/* The lines, and the steps of one line, whose boxes may have their top left in the area. */
LtSpan lt_grid_lines_in(const LtCellGrid *grid, LtArea area);
LtSpan lt_grid_steps_in(const LtCellGrid *grid, int line, LtArea area);

#endif
