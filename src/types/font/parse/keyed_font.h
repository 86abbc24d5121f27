/* raylib's image fonts: rows of glyphs, from the space on, on a magenta ground. */
#ifndef LT_TYPES_FONT_PARSE_KEYED_FONT_H
#define LT_TYPES_FONT_PARSE_KEYED_FONT_H

#include "types/font/parse/glyphs.h"

/* Finds the glyphs in RGBA pixels, and makes the ground transparent. The caller frees `glyphs` whatever the result. */
LtStatus lt_keyed_font_parse(unsigned char *rgba, int width, int height, size_t most_glyphs,
                             const LtAllocator *allocator, LtGlyphs *glyphs, LtError *error);

#endif
