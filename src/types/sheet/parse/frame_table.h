/* Frame tables: one run of cells in a grid, as a [FrameTable] in TOML. */
#ifndef LT_TYPES_SHEET_PARSE_FRAME_TABLE_H
#define LT_TYPES_SHEET_PARSE_FRAME_TABLE_H

#include "base/arena.h"
#include "base/error.h"

typedef struct LtFrameTable {
    float x, y, w, h, spacing;
    int columns, rows;
    bool by_column;
    int first, count;       /* a run of at least one cell, inside the grid */
    const float *durations; /* `count` of them, in seconds */
    const char *texture;    /* as written, or "" */
    LtError slip;           /* a key that looks misspelt, unless its status is LT_OK */
} LtFrameTable;

/* The result lives in the arena. */
LtStatus lt_frame_table_parse(LtBytes text, size_t most_frames, LtArena *arena, LtFrameTable *table, LtError *error);

#endif
