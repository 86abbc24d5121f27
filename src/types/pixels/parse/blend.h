/* Lays one RGBA8 pixel over another, with the same rounding as Aseprite. Alpha is straight. */
#ifndef LT_TYPES_PIXELS_PARSE_BLEND_H
#define LT_TYPES_PIXELS_PARSE_BLEND_H

#include <lantern/base.h>

/* In the order of their numbers in an Aseprite file. */
typedef enum LtBlendMode {
    LT_BLEND_NORMAL,
    LT_BLEND_MULTIPLY,
    LT_BLEND_SCREEN,
    LT_BLEND_OVERLAY,
    LT_BLEND_DARKEN,
    LT_BLEND_LIGHTEN,
    LT_BLEND_COLOR_DODGE,
    LT_BLEND_COLOR_BURN,
    LT_BLEND_HARD_LIGHT,
    LT_BLEND_SOFT_LIGHT,
    LT_BLEND_DIFFERENCE,
    LT_BLEND_EXCLUSION,
    LT_BLEND_HUE,
    LT_BLEND_SATURATION,
    LT_BLEND_COLOR,
    LT_BLEND_LUMINOSITY,
    LT_BLEND_ADDITION,
    LT_BLEND_SUBTRACT,
    LT_BLEND_DIVIDE,
    LT_BLEND_MODE_COUNT
} LtBlendMode;

typedef struct LtRgba {
    uint8_t of[4];
} LtRgba;

enum { LT_ALPHA = 3 };

/* `value` times `fraction` / 255, rounded. `value` is from -255 to 255. */
int lt_blend_scale(int value, int fraction);

/* `opacity` is from 0 to 255. */
LtRgba lt_blend(LtRgba below, LtRgba above, LtBlendMode mode, int opacity);

#endif
