/* The characters that a game needs from one font. */
#ifndef LT_TYPES_FONT_TOOL_NEEDS_H
#define LT_TYPES_FONT_TOOL_NEEDS_H

#include "types/font/parse/charset.h"

#include <lantern/type.h>

/* Those of its options in each language, and those of the translations and their sources. lt_load_free frees the code
 * points. */
LtStatus lt_font_find_needs(LtLoad *load, LtCharset *needs);

#endif
