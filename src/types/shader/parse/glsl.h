/* What can be told of GLSL source without a driver. */
#ifndef LT_TYPES_SHADER_PARSE_GLSL_H
#define LT_TYPES_SHADER_PARSE_GLSL_H

#include "base/error.h"

typedef struct LtGlsl {
    int version;        /* from #version, or 0 */
    bool sets_position; /* it mentions gl_Position, as a vertex stage does */
    LtError fault;      /* no main, or a bracket or comment that is not closed; unless its status is LT_OK */
} LtGlsl;

/* Copies the source to `clean`, which has room for one byte more, as every driver takes it: lines end in LF, and
 * comments, which may hold any character, are blank. Lines keep their numbers. */
LtGlsl lt_glsl_scan(LtBytes source, char *clean);

#endif
