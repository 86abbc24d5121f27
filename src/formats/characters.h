/* Kinds of characters that the drawing of text tells apart. */
#ifndef LT_FORMATS_CHARACTERS_H
#define LT_FORMATS_CHARACTERS_H

#include <lantern/base.h>

/* Controls, and the characters that only join, break, direct or vary their neighbours. */
bool lt_character_is_invisible(uint32_t codepoint);

/* Any width of space, whether or not a line may break there. */
bool lt_character_is_space(uint32_t codepoint);

/* Whether it comes out wrong if each character is simply given its own glyph, from left to right. */
bool lt_character_needs_shaping(uint32_t codepoint);

#endif
