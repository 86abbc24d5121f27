#include "types/tilemap/grid.h"

#include <math.h>

static bool is_staggered(const LtGridDesc *desc) {
    return desc->orientation == LT_MAP_STAGGERED || desc->orientation == LT_MAP_HEXAGONAL;
}

static bool has_half_rows(const LtGridDesc *desc) {
    return is_staggered(desc) && desc->staggers_columns;
}

static LtCellGrid make_rows(LtGridDesc desc) {
    const int across = desc.goes_left ? -1 : 1, down = desc.goes_up ? -1 : 1;
    return (LtCellGrid){
        .desc = desc,
        .size = {desc.tile_width, desc.tile_height},
        .origin = {desc.skew_x, 0}, /* a tile stands on its cell's bottom left */
        .per_line = {down * desc.skew_x, down * desc.tile_height},
        .per_step = {across * desc.tile_width, across * desc.skew_y},
        .step = {across, 0},
    };
}

static LtCellGrid make_diagonals(LtGridDesc desc) {
    const double width = desc.tile_width, height = desc.tile_height;
    return (LtCellGrid){desc, {width, height}, {-width / 2, 0}, {-width / 2, height / 2}, {width, 0}, .step = {1, -1}};
}

/* Tiled rounds each slope down to whole pixels. A staggered map is a hexagonal one whose sides have no length. */
static LtCellGrid make_staggered(LtGridDesc desc) {
    const int side_x = desc.staggers_columns ? desc.side_length : 0, side_y = desc.side_length - side_x;
    const int slope_x = (desc.tile_width - side_x) / 2, slope_y = (desc.tile_height - side_y) / 2;
    const double column = fmax(slope_x + side_x, 1), row = fmax(slope_y + side_y, 1);
    return (LtCellGrid){
        .desc = desc,
        .size = {column + slope_x, row + slope_y},
        .origin = {desc.staggers_evenly ? column : 0, 0},
        .per_line = {0, row},
        .per_step = {2 * column, 0},
        .per_odd = {desc.staggers_evenly ? -column : column, 0},
        .step = {desc.staggers_columns ? 2 : 1, 0},
    };
}

LtCellGrid lt_grid_make(LtGridDesc desc) {
    if (desc.orientation != LT_MAP_OBLIQUE) desc.skew_x = desc.skew_y = 0;
    if (desc.orientation != LT_MAP_HEXAGONAL) desc.side_length = 0;
    if (desc.orientation == LT_MAP_ISOMETRIC) return make_diagonals(desc);
    return is_staggered(&desc) ? make_staggered(desc) : make_rows(desc);
}

static int half_down(int number) {
    return (number - (number & 1)) / 2;
}

LtLinePlace lt_grid_place_of(const LtCellGrid *grid, LtCell cell) {
    const LtGridDesc *desc = &grid->desc;
    if (desc->orientation == LT_MAP_ISOMETRIC) return (LtLinePlace){cell.column + cell.row, cell.column};
    if (has_half_rows(desc))
        return (LtLinePlace){2 * cell.row + ((cell.column & 1) ^ desc->staggers_evenly), half_down(cell.column)};
    if (is_staggered(desc)) return (LtLinePlace){cell.row, cell.column};
    return (LtLinePlace){desc->goes_up ? -cell.row : cell.row, desc->goes_left ? -cell.column : cell.column};
}

LtCell lt_grid_cell_of(const LtCellGrid *grid, LtLinePlace place) {
    const LtGridDesc *desc = &grid->desc;
    if (desc->orientation == LT_MAP_ISOMETRIC) return (LtCell){place.step, place.line - place.step};
    if (has_half_rows(desc))
        return (LtCell){2 * place.step + ((place.line & 1) ^ desc->staggers_evenly), half_down(place.line)};
    if (is_staggered(desc)) return (LtCell){place.step, place.line};
    return (LtCell){desc->goes_left ? -place.step : place.step, desc->goes_up ? -place.line : place.line};
}

/* Rounds down, to a number that is safe to compute with. Even a NaN gives one. */
static int to_whole(double number) {
    return (int)floor(fmin(fmax(number, -8.0 * LT_FARTHEST_CELL), 8.0 * LT_FARTHEST_CELL));
}

/* How much a hexagon or a diamond must grow about its centre to reach the point. */
static double distance_in_cells(const LtCellGrid *grid, Rectangle box, Vector2 point) {
    const double x = fabs(((double)point.x - box.x) / box.width * 2 - 1);
    const double y = fabs(((double)point.y - box.y) / box.height * 2 - 1);
    const double side = grid->desc.side_length;
    if (has_half_rows(&grid->desc)) return fmax(y, x + y * (1 - side / box.width));
    return fmax(x, y + x * (1 - side / box.height));
}

/* Each point lies within the boxes of two lines at most. */
static LtCell nearest_cell(const LtCellGrid *grid, Vector2 point) {
    LtLinePlace places[2];
    double distances[2];
    for (int i = 0; i < 2; i++) {
        const int line = to_whole(point.y / grid->per_line.y) - i;
        const double centre = lt_grid_box(grid, (LtLinePlace){line, 0}).x + grid->size.x / 2;
        places[i] = (LtLinePlace){line, to_whole((point.x - centre) / grid->per_step.x + 0.5)};
        distances[i] = distance_in_cells(grid, lt_grid_box(grid, places[i]), point);
    }
    return lt_grid_cell_of(grid, places[distances[1] < distances[0]]);
}

LtCell lt_grid_cell_at(const LtCellGrid *grid, Vector2 point) {
    const LtGridDesc *desc = &grid->desc;
    if (desc->orientation == LT_MAP_ISOMETRIC || is_staggered(desc)) return nearest_cell(grid, point);
    const LtPair size = grid->size;
    const double area = size.x * size.y - (double)desc->skew_x * desc->skew_y;
    return (LtCell){to_whole((point.x * size.y - point.y * (double)desc->skew_x) / area),
                    to_whole((point.y * size.x - point.x * (double)desc->skew_y) / area)};
}

static LtArea skewed_bounds(const LtCellGrid *grid, LtCell first, double columns, double rows) {
    const double skew_x = grid->desc.skew_x, skew_y = grid->desc.skew_y;
    const double x = first.column * grid->size.x + first.row * skew_x;
    const double y = first.row * grid->size.y + first.column * skew_y;
    return (LtArea){x + fmin(rows * skew_x, 0), y + fmin(columns * skew_y, 0),
                    x + columns * grid->size.x + fmax(rows * skew_x, 0),
                    y + rows * grid->size.y + fmax(columns * skew_y, 0)};
}

Rectangle lt_grid_cell_bounds(const LtCellGrid *grid, LtCell cell) {
    cell = (LtCell){to_whole(cell.column), to_whole(cell.row)};
    if (grid->desc.orientation != LT_MAP_OBLIQUE) return lt_grid_box(grid, lt_grid_place_of(grid, cell));
    const LtArea area = skewed_bounds(grid, cell, 1, 1);
    return (Rectangle){(float)area.left, (float)area.top, (float)(area.right - area.left),
                       (float)(area.bottom - area.top)};
}

static LtArea staggered_bounds(const LtCellGrid *grid, LtCell first, int columns, int rows) {
    const double column = grid->per_step.x / 2, row = grid->per_line.y;
    const LtPair size = grid->size;
    if (grid->desc.staggers_columns) {
        const double left = first.column * column, top = first.row * size.y;
        return (LtArea){left, top, left + (columns - 1) * column + size.x, top + rows * size.y + (columns > 1) * row};
    }
    const double left = first.column * size.x, top = first.row * row;
    return (LtArea){left, top, left + columns * size.x + (rows > 1) * column, top + (rows - 1) * row + size.y};
}

LtArea lt_grid_block_bounds(const LtCellGrid *grid, LtCell first, int columns, int rows) {
    if (is_staggered(&grid->desc)) return staggered_bounds(grid, first, columns, rows);
    if (grid->desc.orientation != LT_MAP_ISOMETRIC) return skewed_bounds(grid, first, columns, rows);
    const LtPair half = {grid->size.x / 2, grid->size.y / 2};
    const double left = (first.column - first.row - rows) * half.x, top = (first.column + first.row) * half.y;
    return (LtArea){left, top, left + floor((columns + rows) * half.x), top + floor((columns + rows) * half.y)};
}

Vector2 lt_grid_project(const LtCellGrid *grid, Vector2 saved) {
    const float width = (float)grid->size.x, height = (float)grid->size.y;
    if (grid->desc.orientation == LT_MAP_ISOMETRIC)
        return (Vector2){(saved.x - saved.y) / height * width / 2, (saved.x + saved.y) / 2};
    return (Vector2){saved.x + saved.y / height * (float)grid->desc.skew_x,
                     saved.y + saved.x / width * (float)grid->desc.skew_y};
}

static LtSpan span_between(double one, double other) {
    return (LtSpan){-to_whole(-fmin(one, other)), to_whole(fmax(one, other))};
}

LtSpan lt_grid_lines_in(const LtCellGrid *grid, LtArea area) {
    /* A line that slopes gains this much height for each pixel to the right. */
    const double slope = grid->per_step.y / grid->per_step.x;
    const double pitch = grid->per_line.y - slope * grid->per_line.x;
    if (pitch == 0) return span_between(-INFINITY, INFINITY);
    const double at_left = slope * (area.left - grid->origin.x), at_right = slope * (area.right - grid->origin.x);
    return span_between((area.top - fmax(at_left, at_right)) / pitch, (area.bottom - fmin(at_left, at_right)) / pitch);
}

LtSpan lt_grid_steps_in(const LtCellGrid *grid, int line, LtArea area) {
    const double start = lt_grid_box(grid, (LtLinePlace){line, 0}).x;
    return span_between((area.left - start) / grid->per_step.x, (area.right - start) / grid->per_step.x);
}
