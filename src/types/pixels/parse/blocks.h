/* Pixels that are compressed in blocks, which a GPU samples as they are. */
#ifndef LT_TYPES_PIXELS_PARSE_BLOCKS_H
#define LT_TYPES_PIXELS_PARSE_BLOCKS_H

#include <lantern/base.h>

/* In the order of raylib's compressed pixel formats. */
typedef enum LtBlocks {
    LT_BLOCKS_NONE,
    LT_BLOCKS_DXT1,
    LT_BLOCKS_DXT1_ALPHA,
    LT_BLOCKS_DXT3,
    LT_BLOCKS_DXT5,
    LT_BLOCKS_ETC1,
    LT_BLOCKS_ETC2,
    LT_BLOCKS_ETC2_ALPHA,
    LT_BLOCKS_PVRTC,
    LT_BLOCKS_PVRTC_ALPHA,
    LT_BLOCKS_ASTC_4X4,
    LT_BLOCKS_ASTC_8X8,
    LT_BLOCKS_BC7 /* raylib has no format for it. Only a pack holds it */
} LtBlocks;

const char *lt_blocks_name(LtBlocks blocks); /* "DXT5" */
size_t lt_blocks_size(LtBlocks blocks, size_t width, size_t height);

/* The DXT kinds can be turned into RGBA8. */
bool lt_blocks_can_expand(LtBlocks blocks);
void lt_blocks_expand(LtBlocks blocks, const unsigned char *data, size_t width, size_t height, unsigned char *pixels);

#endif
