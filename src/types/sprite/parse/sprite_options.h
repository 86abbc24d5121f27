/* The options that only a sprite has. */
#ifndef LT_TYPES_SPRITE_PARSE_SPRITE_OPTIONS_H
#define LT_TYPES_SPRITE_PARSE_SPRITE_OPTIONS_H

#include <lantern/base.h>

#define LT_PIVOT_WANTED "two numbers from 0 to 1, such as \"0.5,1\""
#define LT_NINE_PATCH_WANTED \
    "the width of the borders in pixels, such as 4, or \"4,6,4,2\" for left, top, right, bottom"

enum { LT_SMALLEST_PAGE_SIDE = 64, LT_LARGEST_PAGE_SIDE = 16384 };

/* x and y. */
bool lt_pivot_read(const char *text, float pivot[2]);

/* Left, top, right and bottom. */
bool lt_nine_patch_read(const char *text, float borders[4]);

#endif
