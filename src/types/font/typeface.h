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

#endif
