/* A font between `decode` and `finish`. */
#ifndef LT_TYPES_FONT_WORK_H
#define LT_TYPES_FONT_WORK_H

#include "types/font/cook.h"
#include "types/font/parse/baked_font.h"
#include "types/font/parse/charset.h"
#include "types/font/parse/sfnt.h"
#include "types/pixels/pixels.h"

#include <lantern/font.h>

typedef struct LtFontWork {
    int size, face;
    LtFilter filter;
    LtCharset charset;
    const char *format; /* "TTF", "BMFont", "baked"; NULL until the file has been looked at */

    /* Outline fonts only. */
    LtSfnt sfnt;
    LtBuffer extracted;
    size_t rasterised; /* of the charset's code points */
    bool was_read;     /* raylib has made sense of the file */
    LtBakedFont baked;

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

/* Copies the glyphs' images into a new atlas, at the places that `glyphs` has for them. */
LtStatus lt_font_make_atlas(LtLoad *load, const LtGlyphs *glyphs, LtAtlasSize size);

#endif
