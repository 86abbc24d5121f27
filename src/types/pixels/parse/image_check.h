/* Looks an image over before raylib does, since raylib decodes half a file without a word and takes any size. */
#ifndef LT_TYPES_PIXELS_PARSE_IMAGE_CHECK_H
#define LT_TYPES_PIXELS_PARSE_IMAGE_CHECK_H

#include "formats/sniff.h"

typedef struct LtImageShape {
    size_t width, height; /* as stored */
    int orientation;      /* as in EXIF, from 1 to 8: how the stored pixels must be turned. 1 is upright */
} LtImageShape;

/* LT_OK if the file is whole, within the limits, and of a kind that raylib decodes. For JPEG, BMP, GIF, TGA, QOI,
 * PSD, HDR and PNM; any other format is refused. `limits` may be NULL. */
LtStatus lt_image_check(LtBytes file, LtFormat format, const LtLimits *limits, LtImageShape *shape, LtError *error);

#endif
