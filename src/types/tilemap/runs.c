#include "types/tilemap/runs.h"

#include <stdlib.h>

/* Counts from the block's top left. */
static bool is_inside(const LtCellBlock *block, int column, int row) {
    return column >= 0 && column < block->columns && row >= 0 && row < block->rows;
}

bool lt_runs_add(LtRuns *runs, const LtCellGrid *grid, LtCellBlock block, const LtAllocator *allocator) {
    const LtCell step = grid->step;
    for (int row = 0; row < block.rows; row++) {
        for (int column = 0; column < block.columns; column++) {
            if (is_inside(&block, column - step.column, row - step.row)) continue;
            LtRun run = {
                .start = lt_grid_place_of(grid, (LtCell){block.first.column + column, block.first.row + row}),
                .stride = step.row * block.columns + step.column,
                .cells = block.cells + (size_t)row * (size_t)block.columns + column,
            };
            while (is_inside(&block, column + run.count * step.column, row + run.count * step.row)) run.count++;
            if (!LT_PUSH(allocator, runs, run)) return false;
        }
    }
    return true;
}

static int compare_runs(const void *left, const void *right) {
    const LtLinePlace a = ((const LtRun *)left)->start, b = ((const LtRun *)right)->start;
    return a.line != b.line ? a.line - b.line : a.step - b.step;
}

void lt_runs_sort(LtRuns *runs) {
    if (runs->count > 0) qsort(runs->items, runs->count, sizeof *runs->items, compare_runs);
}

size_t lt_runs_seek(const LtRuns *runs, size_t from, LtLinePlace place) {
    for (size_t end = runs->count; from < end;) {
        const size_t middle = from + (end - from) / 2;
        const LtLinePlace start = runs->items[middle].start;
        if (start.line != place.line ? start.line < place.line : start.step + runs->items[middle].count <= place.step) {
            from = middle + 1;
        } else {
            end = middle;
        }
    }
    return from;
}

uint32_t lt_runs_cell(const LtRuns *runs, const LtCellGrid *grid, LtCell cell) {
    if (llabs(cell.column) > 2 * LT_FARTHEST_CELL || llabs(cell.row) > 2 * LT_FARTHEST_CELL) return 0;
    const LtLinePlace place = lt_grid_place_of(grid, cell);
    const size_t at = lt_runs_seek(runs, 0, place);
    if (at == runs->count) return 0;
    const LtRun *run = &runs->items[at];
    return run->start.line == place.line && run->start.step <= place.step ? lt_run_cell(run, place.step) : 0;
}
