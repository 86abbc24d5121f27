/* Font files, made on the spot. Their bytes last until the program ends. */
#ifndef TESTING_FONT_FILES_H
#define TESTING_FONT_FILES_H

#include "types/live_store.h"

/* A TrueType font for these code points, whose glyphs are triangles of differing sizes. */
LtBytes make_ttf(uint32_t first, uint32_t last);

/* A collection of two of them. */
LtBytes make_ttc(LtBytes first, LtBytes second);

/* 'A' and 'C' are on p0.png, and 'B' on "p 1.png"; each is 8 x 12. */
extern const char bmfont_text[];
extern const char bmfont_xml[];

#endif
