/* TrueType and OpenType files, and collections of them. raylib's rasteriser trusts every offset in a font, so the
 * tables that it reads are checked here first. */
#ifndef LT_TYPES_FONT_PARSE_SFNT_H
#define LT_TYPES_FONT_PARSE_SFNT_H

#include "base/buffer.h"
#include "base/error.h"

typedef struct LtSfnt {
    LtBytes bytes;                            /* a file that holds just this font */
    uint32_t first_codepoint, last_codepoint; /* of those from '!' up that it maps; zero if that is not known */
} LtSfnt;

/* Checks font number `face`. The result is the file itself or, from a collection, a copy made in `extracted`. */
LtStatus lt_sfnt_open(LtBytes file, uint32_t face, LtBuffer *extracted, LtSfnt *font, LtError *error);

#endif
