/* Text in any script and at any size. Its glyphs are made when they are first drawn, at the size in pixels that they
 * have on the target. It is kerned and shaped, may mix directions, and may be wrapped and aligned. A character that the
 * font lacks is taken from the fonts of its `fallback` option. Main thread. */
#ifndef LANTERN_TEXT_H
#define LANTERN_TEXT_H

#include "font.h"

/* Where a line lies within the wrap width, or without one within the widest line. */
typedef enum LtTextAlignment {
    LT_TEXT_START, /* at the left, or at the right in a paragraph that reads from right to left */
    LT_TEXT_CENTER,
    LT_TEXT_END,
    LT_TEXT_LEFT,
    LT_TEXT_RIGHT
} LtTextAlignment;

/* Zero is the default for every field. Lengths are in the units that the game draws in. */
typedef struct LtTextStyle {
    float size;       /* the height of a line, as in DrawTextEx. 0: the font's */
    float wrap_width; /* lines break so that none is wider. 0: only a line end breaks them */
    /* Only the characters within this many bytes are shown, each where it lies in the whole text. 0: all of them */
    size_t byte_count;
    LtTextAlignment alignment;
    float line_spacing;   /* added between lines */
    float letter_spacing; /* added between letters */
} LtTextStyle;

/* Draws UTF-8 with its top left at `position`. `style` may be NULL. The font is got as lt_font gets it.
 * Bytes that are not UTF-8 are drawn as replacement marks. A character that no font has is reported once.
 * On the screen, hundreds of new glyphs appear over a few frames. In a render texture they are all drawn at once. */
LT_API void lt_text_draw(LtScope *scope, LtFontId font, const char *text, Vector2 position, const LtTextStyle *style,
                         Color color);
#define lt_text_draw(scope, font, ...) lt_text_draw(scope, LT_ONLY(LtFontId, font), __VA_ARGS__)

/* How far to the right of `position`, and how far below it, lt_text_draw would reach. It needs no window. */
LT_API Vector2 lt_text_measure(LtScope *scope, LtFontId font, const char *text, const LtTextStyle *style);
#define lt_text_measure(scope, font, ...) lt_text_measure(scope, LT_ONLY(LtFontId, font), __VA_ARGS__)

/* From now on each font is loaded together with all that the two calls above need. Before that, the first of them to
 * use a font stops to read its files. A store that has the catalog calls this by itself, if the game's code has one of
 * those calls. */
LT_API LtStatus lt_text_prepare(LtStore *store);

#endif
