/* One face of an outline font, read through FreeType. Each has a FreeType of its own, so any thread may use one. */
#ifndef LT_TYPES_FONT_TYPEFACE_H
#define LT_TYPES_FONT_TYPEFACE_H

#include "types/font/parse/glyphs.h"
#include "types/font/parse/sfnt.h"

typedef struct LtTypeface LtTypeface;

/* `style` names a style of a variable font, or is NULL. The font's bytes and the allocator must outlive the result.
 * Call lt_typeface_close whatever the result. */
LtStatus lt_typeface_open(const LtSfnt *font, int face, const char *style, const LtAllocator *allocator,
                          LtTypeface **typeface, LtError *error);
void lt_typeface_close(LtTypeface *typeface); /* NULL is fine */

/* Loads a character's outline, and measures it as raylib's LoadFontData does at this size. LT_NOT_FOUND if the font
 * lacks the character, and LT_BAD_DATA if its outline is damaged; those two leave `error` alone. After any other
 * failure, the typeface may only be closed. */
LtStatus lt_typeface_load_glyph(LtTypeface *typeface, int codepoint, int size, LtGlyph *glyph, LtError *error);

/* Draws the glyph that was loaded last into its width x height bytes, which are zero. False if it is damaged. */
bool lt_typeface_draw_glyph(LtTypeface *typeface, const LtGlyph *glyph, unsigned char *coverage);

/* The lowest and highest code points that the font has, from '!' up. False if it has none. */
bool lt_typeface_range(const LtTypeface *typeface, uint32_t *first, uint32_t *last);

/* Whether it has letters of a script such as Arabic or Han, as opposed to only Latin ones and icons. */
bool lt_typeface_has_other_script(const LtTypeface *typeface);

/* ---- Glyphs by their index, in the font's own units, with y upwards. Index 0 stands for a missing character. ---- */

typedef struct LtTypefaceInfo {
    int ascent, height; /* raylib's size is the height */
    int units_per_em;
    unsigned style_number; /* of a variable font's named styles, from 1; or 0 */
    LtBytes sfnt;          /* the font's tables, which for a WOFF have been inflated */
    size_t memory_bytes;   /* that FreeType has taken */
} LtTypefaceInfo;

typedef struct LtOutlineBox {
    long left, bottom, right, top;
} LtOutlineBox;

/* Where a bitmap lies: the outline is scaled, and then moved by `x` and `y` pixels from the bitmap's bottom left. */
typedef struct LtGlyphRaster {
    float scale, x, y;
    int width, height;
} LtGlyphRaster;

LtTypefaceInfo lt_typeface_info(const LtTypeface *typeface);
uint32_t lt_typeface_index_of(const LtTypeface *typeface, uint32_t codepoint);

/* The first character after this one that the font has, or 0. */
uint32_t lt_typeface_next_character(const LtTypeface *typeface, uint32_t codepoint);

/* Whether memory has run out, or a damaged glyph has asked for far too much of it. */
bool lt_typeface_is_spoilt(const LtTypeface *typeface);

/* These give 0 or false for a glyph that is damaged, and for all once the typeface is spoilt. */
int lt_typeface_advance(LtTypeface *typeface, uint32_t index);
int lt_typeface_kerning(LtTypeface *typeface, uint32_t left, uint32_t right);
bool lt_typeface_load_outline(LtTypeface *typeface, uint32_t index, LtOutlineBox *box);

/* Draws the outline that was loaded last, once, into width x height bytes that are zero. */
bool lt_typeface_draw_outline(LtTypeface *typeface, LtGlyphRaster raster, unsigned char *coverage);

#endif
