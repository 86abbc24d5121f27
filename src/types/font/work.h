/* A font between `decode` and `finish`. */
#ifndef LT_TYPES_FONT_WORK_H
#define LT_TYPES_FONT_WORK_H

#include "types/font/cook.h"
#include "types/font/parse/baked_font.h"
#include "types/font/parse/charset.h"
#include "types/font/typeface.h"
#include "types/pixels/pixels.h"

#include <lantern/font.h>

/* The rows that an outline font adds below its glyphs, for a white corner. */
enum { LT_WHITE_CORNER_ROWS = 4 };

typedef struct LtFontWork {
    int size, face;
    const char *style; /* NULL for the default */
    LtFilter filter;
    LtCharset charset;
    const char *format; /* "TTF", "BMFont", "baked"; NULL until the file has been looked at */

    /* Outline fonts only. */
    LtSfnt sfnt;
    LtBuffer repaired;
    LtTypeface *typeface;
    size_t rasterised;    /* of the charset's code points */
    size_t damaged_count; /* of those, the ones whose outlines cannot be read */
    int first_damaged;
    LtBakedFont baked;

    LtBuffer flaws; /* all that is wrong with a font that loads, for its one warning */
    Image atlas;
    size_t glyph_bytes; /* what the value takes beside its texture */
} LtFontWork;

/* An outline font's `baked` comes from a pack, under the key; or else from the file, which is opened and then
 * rasterised until that is no longer LT_PENDING. Assembling makes the load's Font and the work's atlas from it. */
void lt_font_write_key(const LtFontWork *work, char key[LT_FONT_KEY_SIZE]);
LtStatus lt_font_read_baked(LtLoad *load, LtLoadFile *file);
LtStatus lt_font_open_outlines(LtLoad *load, LtBytes file);
LtStatus lt_font_rasterise(LtLoad *load);
LtStatus lt_font_assemble_outlines(LtLoad *load);

/* A bitmap font's Font and atlas are made in one step. */
LtStatus lt_font_decode_bmfont(LtLoad *load, LtBytes text);
LtStatus lt_font_decode_image(LtLoad *load, LtBytes file);

/* Gives the load's Font these glyphs, each with an image of its own for the caller to fill: ImageDrawText reads them.
 * `format` is grey with alpha, or RGBA8. */
LtStatus lt_font_make_glyphs(LtLoad *load, const LtGlyphs *glyphs, PixelFormat format);

/* Gives the glyphs new places, `padding` pixels apart, or further if the font has combining marks. */
LtStatus lt_font_arrange(LtLoad *load, LtGlyphs *glyphs, int padding, LtAtlasSize *size);

/* Copies the glyphs' images into a new atlas, at the places that `glyphs` has for them. */
LtStatus lt_font_make_atlas(LtLoad *load, const LtGlyphs *glyphs, LtAtlasSize size);

/* The text of the font's warning, ready for one more sentence. */
static inline LtBuffer *lt_font_next_flaw(LtFontWork *work) {
    if (work->flaws.size > 0) lt_buffer_append_string(&work->flaws, ". Also, ");
    return &work->flaws;
}

#endif
