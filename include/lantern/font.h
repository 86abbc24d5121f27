/* Fonts: TTF, OTF, TTC and WOFF at a size, BMFont in text or XML, and raylib's PNG fonts. Main thread.
 *
 * Options: size=32; chars=32-126 (code points and ranges, joined by commas); chars_from=PATH (adds the characters of a
 * text file); face=0 (which font of a collection); style=NAME (a named style of a variable font, such as Bold);
 * filter, as for a texture; fallback=PATH,PATH (the fonts in which lt_text_draw looks for what this one lacks).
 * The placeholder is raylib's default font. */
#ifndef LANTERN_FONT_H
#define LANTERN_FONT_H

#include "type.h"

#include <raylib.h>

LT_API const LtType lt_font_type;

/* The scope owns the font: never pass it to UnloadFont. */
LT_API LtFontId lt_font_id(LtStore *store, const char *name); /* name to id; loads nothing */
LT_API Font lt_font(LtScope *scope, LtFontId id);             /* the getter; never fails */
LT_API Font lt_load_font(LtScope *scope, const char *name);   /* ready on return */
#define lt_font(scope, id) lt_font(scope, LT_ONLY(LtFontId, id))

#endif
