/* Rasterised glyphs as a pack stores them. docs/pack-format.md describes the format. */
#ifndef LT_TYPES_FONT_PARSE_BAKED_FONT_H
#define LT_TYPES_FONT_PARSE_BAKED_FONT_H

#include "base/buffer.h"
#include "formats/lz4.h"
#include "types/font/parse/glyphs.h"

enum { LT_BAKED_FONT_VERSION = 1 };

/* Zero, with an allocator in `coverage`, is empty. */
typedef struct LtBakedFont {
    int size;
    LtGlyphs glyphs;    /* by rising code point */
    LtBuffer coverage;  /* a byte for each pixel: glyph after glyph, row by row */
    LtLz4Reader packed; /* while the coverage is being unpacked */
} LtBakedFont;

LtStatus lt_baked_font_write(const LtBakedFont *font, LtBuffer *out, LtError *error);

/* Gives an empty font its glyphs, and room for their coverage. Call lt_baked_font_free whatever the result. */
LtStatus lt_baked_font_open(LtBytes file, const LtLimits *limits, LtBakedFont *font, LtError *error);

/* Fills in about `amount` more of the coverage, from the same file. LT_PENDING until it is whole. */
LtStatus lt_baked_font_unpack(LtBakedFont *font, size_t amount, LtError *error);

void lt_baked_font_free(LtBakedFont *font);

#endif
