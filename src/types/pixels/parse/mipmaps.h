/* Premultiplies RGBA8 pixels and makes their mipmaps, in steps small enough for one frame. The arithmetic is on
 * integers, so a pack that was cooked on one machine holds what another would have made. */
#ifndef LT_TYPES_PIXELS_PARSE_MIPMAPS_H
#define LT_TYPES_PIXELS_PARSE_MIPMAPS_H

#include <lantern/base.h>

enum { LT_MOST_LEVELS = 16 };

/* Level 0 is the image itself, and the last is 1 x 1. The mipmaps are the levels from 1 on, laid end to end. */
size_t lt_level_count(size_t width, size_t height);
size_t lt_level_side(size_t side, size_t level);
size_t lt_mipmaps_size(size_t width, size_t height);

/* What the bytes of a pixel mean, which decides how pixels are mixed. */
typedef struct LtColorSpace {
    bool srgb;          /* mix the light that they stand for */
    bool premultiplied; /* if not, a pixel counts as much as it is opaque, so that edges get no dark fringe */
} LtColorSpace;

/* Fill the first five, and zero the rest. */
typedef struct LtMipmapper {
    unsigned char *pixels;  /* with straight alpha; premultiplied in place if `space` says so */
    unsigned char *mipmaps; /* NULL to make none */
    size_t width, height;
    LtColorSpace space;

    size_t level, row;
    size_t offset; /* of `level` in the mipmaps */
    uint16_t light[256];
} LtMipmapper;

/* Does about a millisecond of work. True when all is done. */
bool lt_mipmapper_step(LtMipmapper *mipmapper);

/* Gives premultiplied pixels their straight alpha again. */
void lt_unpremultiply(unsigned char *pixels, size_t count, bool srgb);

#endif
