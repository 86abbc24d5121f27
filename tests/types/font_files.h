/* Font files, made on the spot. Their bytes last until the program ends. */
#ifndef TESTING_FONT_FILES_H
#define TESTING_FONT_FILES_H

#include "types/live_store.h"

/* A TrueType font for these code points, whose glyphs are triangles of differing sizes. */
LtBytes make_ttf(uint32_t first, uint32_t last);

/* A glyph that is one rectangle, or blank if that has no width. The font's ascent is 800 and its descent 200. */
typedef struct BoxGlyph {
    int codepoint, advance;
    int left, bottom, right, top;
    int halved; /* if not 0: it is that glyph, counted from 1, at half its size and moved to `left` and `bottom` */
} BoxGlyph;

/* A TrueType font of these glyphs, whose code points rise. */
LtBytes make_box_font(const BoxGlyph *glyphs, size_t count);

/* A CFF font whose U+00E9 is made of its 'e' and its acute accent, by the operator that Type 1 called seac. */
LtBytes make_accented_otf(void);

/* A character map that has only this code, for glyph 1. */
LtBytes make_cmap(int platform, int encoding, int code);

LtBytes table_of(LtBytes font, const char *tag);

/* The font with this table at its end, in place of any that has the tag. With no bytes, the table is left out. */
LtBytes with_table(LtBytes font, const char *tag, LtBytes table);

LtBytes make_woff(LtBytes font);

/* A collection of two of them. */
LtBytes make_ttc(LtBytes first, LtBytes second);

/* 'A' and 'C' are on p0.png, and 'B' on "p 1.png"; each is 8 x 12. */
extern const char bmfont_text[];
extern const char bmfont_xml[];

#endif
