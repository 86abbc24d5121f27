/* A font's glyphs, whatever file they came from, and where they go in an atlas. */
#ifndef LT_TYPES_FONT_PARSE_GLYPHS_H
#define LT_TYPES_FONT_PARSE_GLYPHS_H

#include "base/error.h"
#include "base/memory.h"

/* No measure of a glyph is larger, so sums and products of a few do not overflow. */
enum { LT_GLYPH_MEASURE_LIMIT = 32767 };

typedef struct LtGlyph {
    int codepoint;
    int x, y, width, height; /* in its page, or in the atlas */
    int offset_x, offset_y, advance;
    int page;    /* in a bitmap font */
    int channel; /* in a BMFont that packs glyphs into channels: 1 to 4 for red to alpha. Otherwise 0 */
} LtGlyph;

typedef LT_ARRAY(LtGlyph) LtGlyphs;

typedef struct LtAtlasSize {
    size_t width, height;
} LtAtlasSize;

/* The pixels of all the glyphs together. */
uint64_t lt_glyphs_area(const LtGlyphs *glyphs);

/* Sets each glyph's x and y, in rows that fill a rectangle close to a square. Each has `padding` clear pixels around
 * it, and one more towards its neighbours. The same sizes always give the same places. */
LtStatus lt_glyphs_arrange(LtGlyphs *glyphs, int padding, const LtAllocator *allocator, LtAtlasSize *size,
                           LtError *error);

#endif
