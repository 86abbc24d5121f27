/* Baking fonts into a pack. Both calls take the load of a font whose `decode` has succeeded, before its `discard`: in
 * the tool's `cook`, say. Any thread. */
#ifndef LT_TYPES_FONT_COOK_H
#define LT_TYPES_FONT_COOK_H

#include "base/buffer.h"

#include <lantern/type.h>

enum { LT_FONT_KEY_SIZE = 64 };

/* The key that `decode` gives to lt_load_open_cooked, such as "font1-96-5d41402abc4b2a76". It stands for the format's
 * version, the size, the face, the style and the code points. False for a bitmap font, which has nothing to bake. */
bool lt_font_cook_key(LtLoad *load, char key[LT_FONT_KEY_SIZE]);

/* Appends what to store under that key, already compressed; or fails the load. The same font gives the same bytes. */
LtStatus lt_font_cook(LtLoad *load, LtBuffer *out);

#endif
