/* The modes' formulas are those of the W3C's "Compositing and Blending". */
#include "types/pixels/parse/blend.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { FULL = 255 };

/* Rounds down, as a shift would if C defined that for a negative number. */
static int over_256(int value) {
    return value >= 0 ? value / 256 : -((255 - value) / 256);
}

int lt_blend_scale(int value, int fraction) {
    const int product = value * fraction + 128;
    return over_256(product + over_256(product));
}

/* ---- Modes that take each channel by itself ---------------------------------------------------------------------- */

static int divide(int below, int above) {
    if (below == 0) return 0;
    return below >= above ? FULL : (below * FULL + above / 2) / above;
}

static int screen(int below, int above) {
    return below + above - lt_blend_scale(below, above);
}

static int hard_light(int lit, int light) {
    return light < 128 ? lt_blend_scale(lit, 2 * light) : screen(lit, 2 * light - FULL);
}

static int soft_light(int below, int above) {
    const double b = below / 255.0, a = above / 255.0;
    const double brightest = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    return (int)lround(FULL * (a <= 0.5 ? b - (1 - 2 * a) * b * (1 - b) : b + (2 * a - 1) * (brightest - b)));
}

static int mix_channel(int below, int above, LtBlendMode mode) {
    switch (mode) {
    case LT_BLEND_MULTIPLY: return lt_blend_scale(below, above);
    case LT_BLEND_SCREEN: return screen(below, above);
    case LT_BLEND_OVERLAY: return hard_light(above, below);
    case LT_BLEND_DARKEN: return LT_MIN(below, above);
    case LT_BLEND_LIGHTEN: return LT_MAX(below, above);
    case LT_BLEND_COLOR_DODGE: return divide(below, FULL - above);
    case LT_BLEND_COLOR_BURN: return FULL - divide(FULL - below, above);
    case LT_BLEND_HARD_LIGHT: return hard_light(below, above);
    case LT_BLEND_SOFT_LIGHT: return soft_light(below, above);
    case LT_BLEND_DIFFERENCE: return abs(below - above);
    case LT_BLEND_EXCLUSION: return below + above - 2 * lt_blend_scale(below, above);
    case LT_BLEND_ADDITION: return LT_MIN(below + above, FULL);
    case LT_BLEND_SUBTRACT: return LT_MAX(below - above, 0);
    case LT_BLEND_DIVIDE: return divide(below, above);
    default: return above;
    }
}

/* ---- Modes that take hue, saturation and luminosity apart -------------------------------------------------------- */

/* Red, green and blue, from 0 to 1. */
typedef struct Tone {
    double of[3];
} Tone;

static Tone tone_of(LtRgba pixel) {
    return (Tone){{pixel.of[0] / 255.0, pixel.of[1] / 255.0, pixel.of[2] / 255.0}};
}

static double least(Tone tone) {
    return fmin(tone.of[0], fmin(tone.of[1], tone.of[2]));
}

static double most(Tone tone) {
    return fmax(tone.of[0], fmax(tone.of[1], tone.of[2]));
}

static double luminosity(Tone tone) {
    return 0.3 * tone.of[0] + 0.59 * tone.of[1] + 0.11 * tone.of[2];
}

static Tone with_luminosity_of(Tone tone, Tone model) {
    const double change = luminosity(model) - luminosity(tone);
    for (size_t i = 0; i < 3; i++) tone.of[i] += change;
    const double grey = luminosity(tone), low = least(tone), high = most(tone);
    for (size_t i = 0; i < 3; i++) {
        if (low < 0 && low < grey) tone.of[i] = grey + (tone.of[i] - grey) * grey / (grey - low);
        if (high > 1 && high > grey) tone.of[i] = grey + (tone.of[i] - grey) * (1 - grey) / (high - grey);
    }
    return tone;
}

/* Where green ties for the lowest channel, Aseprite's exports depart from the formula: the first of the two keeps its
 * value. */
static Tone with_saturation_of(Tone tone, Tone model) {
    const double saturation = most(model) - least(model), low = least(tone), range = most(tone) - low;
    Tone result;
    for (size_t i = 0; i < 3; i++) {
        const double height = tone.of[i] - low;
        result.of[i] = height == 0 ? 0 : height == range ? saturation : height * saturation / range;
    }
    if (tone.of[1] == low && tone.of[0] == low) {
        result.of[0] = low;
    } else if (tone.of[1] == low && tone.of[2] == low) {
        result.of[1] = low;
    }
    return result;
}

static Tone mix_tones(Tone below, Tone above, LtBlendMode mode) {
    switch (mode) {
    case LT_BLEND_HUE: return with_luminosity_of(with_saturation_of(above, below), below);
    case LT_BLEND_SATURATION: return with_luminosity_of(with_saturation_of(below, above), below);
    case LT_BLEND_COLOR: return with_luminosity_of(above, below);
    default: return with_luminosity_of(below, above);
    }
}

/* ---- Alpha ------------------------------------------------------------------------------------------------------- */

/* The upper pixel, in the colour that the mode gives it. */
static LtRgba mix(LtRgba below, LtRgba above, LtBlendMode mode) {
    if (mode >= LT_BLEND_HUE && mode <= LT_BLEND_LUMINOSITY) {
        const Tone tone = mix_tones(tone_of(below), tone_of(above), mode);
        for (size_t i = 0; i < 3; i++) above.of[i] = (uint8_t)fmin(fmax(FULL * tone.of[i], 0), FULL);
    } else {
        for (size_t i = 0; i < 3; i++) above.of[i] = (uint8_t)mix_channel(below.of[i], above.of[i], mode);
    }
    return above;
}

static LtRgba cover(LtRgba below, LtRgba above) {
    const int alpha = screen(below.of[LT_ALPHA], above.of[LT_ALPHA]);
    for (size_t i = 0; i < 3; i++) {
        below.of[i] = (uint8_t)(below.of[i] + (above.of[i] - below.of[i]) * above.of[LT_ALPHA] / alpha);
    }
    below.of[LT_ALPHA] = (uint8_t)alpha;
    return below;
}

static LtRgba fade(LtRgba from, LtRgba to, int fraction) {
    for (size_t i = 0; i < 3; i++) from.of[i] = (uint8_t)(from.of[i] + lt_blend_scale(to.of[i] - from.of[i], fraction));
    return from;
}

LtRgba lt_blend(LtRgba below, LtRgba above, LtBlendMode mode, int opacity) {
    const int below_alpha = below.of[LT_ALPHA], above_alpha = lt_blend_scale(above.of[LT_ALPHA], opacity);
    if (above_alpha == 0) return below;
    above.of[LT_ALPHA] = (uint8_t)above_alpha;
    if (below_alpha == 0 || (above_alpha == FULL && mode == LT_BLEND_NORMAL)) return above;
    const LtRgba plain = cover(below, above);
    if (mode == LT_BLEND_NORMAL) return plain;

    /* A mode counts only as far as there is something below to mix with. */
    const LtRgba mixed = cover(below, mix(below, above, mode));
    return fade(fade(plain, mixed, below_alpha), mixed, lt_blend_scale(below_alpha, above_alpha));
}
