/* A font's glyphs, whatever file they came from, and where they go in an atlas. */
#ifndef LT_TYPES_FONT_PARSE_GLYPHS_H
#define LT_TYPES_FONT_PARSE_GLYPHS_H

#include "base/error.h"
#include "base/memory.h"

/* No measure of a glyph is larger, so sums and products of a few do not overflow. */
enum { LT_GLYPH_MEASURE_LIMIT = 32767 };

/* The advance of a combining mark, which is drawn over the letter before it. An advance of 0 cannot say that, because
 * raylib then moves on by the glyph's width. Packs store this value. */
enum { LT_MARK_ADVANCE = -1 };

typedef struct LtGlyph {
    int codepoint;
    int x, y, width, height; /* in its page, or in the atlas */
    int offset_x, offset_y, advance;
    int page;    /* in a bitmap font */
    int channel; /* in a BMFont that packs glyphs into channels: 1 to 4 for red to alpha. Otherwise 0 */
} LtGlyph;

typedef LT_ARRAY(LtGlyph) LtGlyphs;

/* How much further the pen moves between two characters. */
typedef struct LtKerningPair {
    int first, second, amount;
} LtKerningPair;

typedef LT_ARRAY(LtKerningPair) LtKerningPairs;

/* For qsort and bsearch. */
int lt_kerning_pair_compare(const void *left, const void *right);

typedef struct LtAtlasSize {
    size_t width, height;
} LtAtlasSize;

/* For a glyph whose font gives it no advance: makes it a mark, unless it is a letter or an icon that only lacks one. */
void lt_glyph_note_zero_advance(LtGlyph *glyph);

/* The pixels of all the glyphs together. */
uint64_t lt_glyphs_area(const LtGlyphs *glyphs);

/* Sets each glyph's x and y, in rows that fill a rectangle close to a square. Each has `padding` clear pixels around
 * it, and one more towards its neighbours. The same sizes always give the same places. */
LtStatus lt_glyphs_arrange(LtGlyphs *glyphs, int padding, const LtAllocator *allocator, LtAtlasSize *size,
                           LtError *error);

#endif
