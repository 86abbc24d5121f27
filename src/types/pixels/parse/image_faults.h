/* The refusals and warnings that every image format shares. */
#ifndef LT_TYPES_PIXELS_PARSE_IMAGE_FAULTS_H
#define LT_TYPES_PIXELS_PARSE_IMAGE_FAULTS_H

#include "formats/sniff.h"

/* LT_OK if an image of this size has pixels and is within the limits, which may be NULL. Whatever the limits say, a
 * side then fits in 16 bits, and the pixels as RGBA8 with their mipmaps fit in an int. */
LtStatus lt_image_check_size(uint64_t width, uint64_t height, const LtLimits *limits, LtError *error);

/* The commonest flaw, for a format's name as a string literal. */
#define LT_IMAGE_LACKS_END(name) "the " name " image has all its pixels, but its end is missing; save it again"

/* Both are LT_BAD_DATA. `how` is a few words: "a checksum is wrong". */
LtStatus lt_image_fail_cut(LtFormat format, LtError *error);
LtStatus lt_image_fail_damaged(LtFormat format, const char *how, LtError *error);

/* LT_UNSUPPORTED. `what` follows "uses": "arithmetic coding". */
LtStatus lt_image_fail_unsupported(LtFormat format, const char *what, LtError *error);

#endif
