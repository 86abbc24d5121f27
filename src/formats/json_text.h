/* A pass over JSON before yyjson sees it. It measures the text against the limits, which yyjson lacks, and respells the
 * slips that Lantern has always accepted and yyjson does not:
 *
 *   a byte order mark, and control bytes between values, such as the zeros that pad some GLB files
 *   numbers such as 007, 1. and -.5
 *   a `\u` without four hex digits, as in the path "art\ui.png" */
#ifndef LT_FORMATS_JSON_TEXT_H
#define LT_FORMATS_JSON_TEXT_H

#include <lantern/base.h>

enum { LT_JSON_MOST_DEPTH = 64 };

typedef struct LtJsonShape {
    size_t size;     /* once it is respelled */
    size_t values;   /* in objects and arrays; an empty one counts as if it had one */
    ptrdiff_t depth; /* at the end. Over LT_JSON_MOST_DEPTH if the pass stopped there */
    size_t end;      /* how much of the text the pass took */
} LtJsonShape;

/* `out` is NULL to measure, and otherwise has room for the size that was measured. */
LtJsonShape lt_json_respell(LtBytes text, char *out);

/* Where in the text that byte of the respelled text came from. */
size_t lt_json_original_offset(LtBytes text, size_t respelled_offset);

#endif
