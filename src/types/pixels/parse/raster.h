/* What the decoders of BMP, GIF, PNM and WebP fill: RGBA8, from the top row down. */
#ifndef LT_TYPES_PIXELS_PARSE_RASTER_H
#define LT_TYPES_PIXELS_PARSE_RASTER_H

#include "base/error.h"

/* Set the first two, and zero the rest. Free `pixels` even on failure. */
typedef struct LtRaster {
    const LtAllocator *allocator; /* may be NULL */
    const LtLimits *limits;       /* may be NULL */

    size_t width, height;
    unsigned char *pixels;
    const char *flaw;    /* NULL, or what is wrong with a file whose pixels are all there */
    bool lost_precision; /* the file has more than 8 bits to a channel */
} LtRaster;

typedef LtStatus LtRasterDecoder(LtBytes file, LtRaster *raster, LtError *error);

/* Checks the size against the limits, and allocates transparent pixels. */
LtStatus lt_raster_start(LtRaster *raster, uint64_t width, uint64_t height, LtError *error);

static inline unsigned char *lt_raster_pixel(const LtRaster *raster, size_t x, size_t y) {
    return raster->pixels + 4 * (y * raster->width + x);
}

#endif
