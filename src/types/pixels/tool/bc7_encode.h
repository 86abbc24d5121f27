/* Makes BC7 blocks. Any thread. */
#ifndef LT_TYPES_PIXELS_TOOL_BC7_ENCODE_H
#define LT_TYPES_PIXELS_TOOL_BC7_ENCODE_H

#include "types/pixels/tool/picture.h"

/* An alpha of 0 or 255 stays exact. Unless the picture is premultiplied, the colour of a clear pixel is not kept. */
void lt_bc7_encode(LtPicture picture, bool is_premultiplied, unsigned char *blocks);

#endif
