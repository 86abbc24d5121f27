/* What a pack holds in place of an image that it has put on an atlas's page. docs/pack-format.md has the layout. */
#ifndef LT_TYPES_PIXELS_PARSE_PLACED_PIXELS_H
#define LT_TYPES_PIXELS_PARSE_PLACED_PIXELS_H

#include "base/buffer.h"
#include "base/error.h"

typedef struct LtRegion {
    size_t x, y, width, height;
} LtRegion;

typedef struct LtPlacedPixels {
    size_t width, height; /* of the image */
    LtRegion kept;        /* the part of it that is on the page. The rest is transparent */
    size_t page_x, page_y, page_width, page_height;
    const char *page; /* the path of the page's cooked pixels, from the image's folder */
} LtPlacedPixels;

/* The start of a file is enough. It has the signature of cooked pixels, and another version. */
bool lt_placed_pixels_is(LtBytes file);

/* The result points into the file, and its parts lie within the image and the page. `limits` may be NULL. */
LtStatus lt_placed_pixels_parse(LtBytes file, const LtLimits *limits, LtPlacedPixels *placed, LtError *error);
void lt_placed_pixels_write(const LtPlacedPixels *placed, LtBuffer *file);

/* The page's file, which is read in parts. */
typedef struct LtPageFile {
    size_t size;
    LtStatus (*read)(void *context, size_t offset, void *buffer, size_t size, LtError *error);
    void *context;
} LtPageFile;

/* Appends the whole image as a PNG. It decodes only the strips of the page that have it, and allocates as `png` does.
 */
LtStatus lt_placed_pixels_to_png(const LtPlacedPixels *placed, const LtPageFile *page, const LtLimits *limits,
                                 LtBuffer *png, LtError *error);

#endif
