/* Looks an image over before raylib does, since raylib decodes half a file without a word and takes any size. */
#ifndef LT_TYPES_PIXELS_PARSE_IMAGE_CHECK_H
#define LT_TYPES_PIXELS_PARSE_IMAGE_CHECK_H

#include "formats/sniff.h"

typedef struct LtImageShape {
    size_t width, height; /* as stored */
    int orientation;      /* as in EXIF, from 1 to 8: how the stored pixels must be turned. 1 is upright */
    bool lost_precision;  /* it has 16 bits to a channel */
    /* The mark that ends the file is missing, and with it perhaps some of a JPEG's pixels. Only decoding tells. */
    bool lacks_end;
} LtImageShape;

/* LT_OK if the file is within the limits, of a kind that raylib decodes rightly, and not known to lack pixels. For
 * JPEG, TGA, QOI, PSD and HDR; any other format is refused. `limits` may be NULL. */
LtStatus lt_image_check(LtBytes file, LtFormat format, const LtLimits *limits, LtImageShape *shape, LtError *error);

#endif
