/* A font file with only the glyphs that a game needs. */
#ifndef LT_TYPES_FONT_TOOL_SUBSET_H
#define LT_TYPES_FONT_TOOL_SUBSET_H

#include "base/buffer.h"
#include "types/font/parse/charset.h"

enum { LT_EACH_FACE = -1 };

/* Appends a font with the glyphs of these characters, and all that shaping may turn them into. `sfnt` is a font or a
 * collection, and not a WOFF. A collection keeps the numbers of its faces; those other than `face` keep only a space.
 */
LtStatus lt_font_subset(LtBytes sfnt, int face, const LtCharset *characters, LtBuffer *out, LtError *error);

#endif
