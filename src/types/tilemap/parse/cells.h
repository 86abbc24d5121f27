/* A layer's numbers, in each way that Tiled and LDtk write them. */
#ifndef LT_TYPES_TILEMAP_PARSE_CELLS_H
#define LT_TYPES_TILEMAP_PARSE_CELLS_H

#include "formats/json_reader.h"

typedef struct LtCellData {
    const char *encoding;    /* "", "csv" or "base64" */
    const char *compression; /* "", "zlib", "gzip" or "zstd" */
    const char *text;
    const LtNode *list; /* if it is not NULL, this array has the numbers */
} LtCellData;

/* Fills exactly `count` cells. The error has no place, but names the cell where it can. zstd takes its own memory from
 * malloc. */
LtStatus lt_cells_decode(LtCellData data, uint32_t *cells, size_t count, const LtAllocator *allocator, LtError *error);

#endif
