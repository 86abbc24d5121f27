/* Writes cooked pixels, in a coding that the caller has chosen. Any thread. */
#ifndef LT_TYPES_PIXELS_TOOL_COOKED_WRITER_H
#define LT_TYPES_PIXELS_TOOL_COOKED_WRITER_H

#include "types/pixels/parse/cooked_pixels.h"
#include "types/pixels/tool/picture.h"

/* Zero is exact, with no mipmaps. */
typedef struct LtPixelCoding {
    LtStripCoding strips;
    int webp_quality; /* as for lt_webp_encode */
    bool has_mipmaps;
    LtColorSpace space; /* for the mipmaps, and for BC7 */
    int threads;        /* that may share the work. The result is the same for any number */
} LtPixelCoding;

/* Appends to `file`. The picture has straight alpha. */
LtStatus lt_cooked_pixels_write(LtPicture picture, LtPixelCoding coding, LtBuffer *file, LtError *error);

#endif
