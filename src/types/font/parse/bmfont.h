/* AngelCode's BMFont descriptions, as text and as XML. */
#ifndef LT_TYPES_FONT_PARSE_BMFONT_H
#define LT_TYPES_FONT_PARSE_BMFONT_H

#include "base/arena.h"
#include "types/font/parse/glyphs.h"

enum { LT_BMFONT_MOST_PAGES = 256 };

typedef struct LtBmfont {
    int line_height;
    int baseline;                            /* from the top; 0 if it is not stated */
    LtKerningPairs kerning;                  /* sorted */
    bool is_packed;                          /* glyphs overlap, in different channels */
    bool has_marks;                          /* some glyph has LT_MARK_ADVANCE */
    LtGlyphs glyphs;                         /* at least one, and each one's page is there */
    const char *pages[LT_BMFONT_MOST_PAGES]; /* image files, as written; NULL for a number that is not used */
    LtError flaw; /* the first thing wrong that did not stop the font; its status is LT_OK if there is none */
    LtArena arena;
} LtBmfont;

/* Whether UTF-8 text starts as a BMFont does. */
bool lt_bmfont_is(LtBytes text);

/* Call lt_bmfont_free whatever the result. */
LtStatus lt_bmfont_parse(LtBytes text, size_t most_glyphs, const LtAllocator *allocator, LtBmfont *font,
                         LtError *error);
void lt_bmfont_free(LtBmfont *font);

#endif
