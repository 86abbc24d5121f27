/* Chooses how a pack keeps a picture. Any thread. */
#ifndef LT_TYPES_PIXELS_TOOL_CODING_H
#define LT_TYPES_PIXELS_TOOL_CODING_H

#include "types/pixels/tool/cooked_writer.h"
#include "types/tool.h"

/* What the uses of a picture ask of its entry, as a converter's settings. Those of several uses add up. */
typedef enum LtPixelNeed {
    LT_NEEDS_MIPMAPS = 1,
    LT_NEEDS_SRGB = 2,
    LT_NEEDS_PREMULTIPLYING = 4,
    LT_NEEDS_HIDDEN_COLORS = 8, /* its alpha is dropped, and a lossy coding keeps no colour where alpha is 0 */
    LT_NEEDS_PIXELS = 16,       /* it is changed as it loads, so BC7 would save no video memory */
    LT_NEEDS_EXACTNESS = 32
} LtPixelNeed;

/* Fills an empty `entry`: lossily if that is allowed and good enough, and otherwise exactly. `rival_size` is that of a
 * file which could stay in its place, or SIZE_MAX. A web pack prefers a smaller one, and `entry` then stays empty. */
LtStatus lt_cook_picture(LtPicture picture, unsigned needs, const LtCooking *cooking, size_t rival_size,
                         LtBuffer *entry, LtError *error);

/* The same in the best lossy coding, whatever its quality. `*decoded` gets the pixels that a game will see. Free them,
 * even on failure. */
LtStatus lt_cook_picture_lossily(LtPicture picture, unsigned needs, const LtCooking *cooking, LtBuffer *entry,
                                 unsigned char **decoded, LtError *error);

/* The same for a picture that must stay in another file, such as a model's: a plain WebP. It stays empty if that is not
 * good enough, or not smaller than `rival_size`. */
LtStatus lt_cook_picture_as_webp(LtPicture picture, unsigned needs, const LtCooking *cooking, size_t rival_size,
                                 LtBuffer *file, LtError *error);

#endif
