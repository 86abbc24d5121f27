/* A layer's cells, as runs along the lines of its grid. A run points into the block that the file gave, so an infinite
 * map takes memory only for its chunks. */
#ifndef LT_TYPES_TILEMAP_RUNS_H
#define LT_TYPES_TILEMAP_RUNS_H

#include "base/memory.h"
#include "types/tilemap/grid.h"

/* Cells in rows, from the top left. */
typedef struct LtCellBlock {
    LtCell first;
    int columns, rows;
    uint32_t *cells;
} LtCellBlock;

typedef struct LtRun {
    LtLinePlace start;
    int count;
    int stride; /* from one of its cells to the next */
    const uint32_t *cells;
} LtRun;

typedef LT_ARRAY(LtRun) LtRuns;

/* False if memory ran out. Sort the runs after the last block. */
bool lt_runs_add(LtRuns *runs, const LtCellGrid *grid, LtCellBlock block, const LtAllocator *allocator);
void lt_runs_sort(LtRuns *runs);

/* The first run, from `from` on, that holds the place or comes after it. `count` if there is none. */
size_t lt_runs_seek(const LtRuns *runs, size_t from, LtLinePlace place);

/* 0 if no run holds the cell. */
uint32_t lt_runs_cell(const LtRuns *runs, const LtCellGrid *grid, LtCell cell);

static inline uint32_t lt_run_cell(const LtRun *run, int step) {
    return run->cells[(ptrdiff_t)(step - run->start.step) * run->stride];
}

#endif
