#include "types/pixels/parse/blocks.h"

#include "base/cursor.h"
#include "base/memory.h"

static const struct {
    const char *name;
    size_t side, size; /* of a block, in pixels and in bytes */
    size_t fewest;     /* blocks in each direction */
} kinds[] = {
    [LT_BLOCKS_NONE] = {"RGBA8", 1, 4, 1},      [LT_BLOCKS_DXT1] = {"DXT1", 4, 8, 1},
    [LT_BLOCKS_DXT1_ALPHA] = {"DXT1", 4, 8, 1}, [LT_BLOCKS_DXT3] = {"DXT3", 4, 16, 1},
    [LT_BLOCKS_DXT5] = {"DXT5", 4, 16, 1},      [LT_BLOCKS_ETC1] = {"ETC1", 4, 8, 1},
    [LT_BLOCKS_ETC2] = {"ETC2", 4, 8, 1},       [LT_BLOCKS_ETC2_ALPHA] = {"ETC2", 4, 16, 1},
    [LT_BLOCKS_PVRTC] = {"PVRTC", 4, 8, 2},     [LT_BLOCKS_PVRTC_ALPHA] = {"PVRTC", 4, 8, 2},
    [LT_BLOCKS_ASTC_4X4] = {"ASTC", 4, 16, 1},  [LT_BLOCKS_ASTC_8X8] = {"ASTC", 8, 16, 1},
    [LT_BLOCKS_BC7] = {"BC7", 4, 16, 1},
};

const char *lt_blocks_name(LtBlocks blocks) {
    return kinds[blocks].name;
}

size_t lt_blocks_size(LtBlocks blocks, size_t width, size_t height) {
    const size_t side = kinds[blocks].side, fewest = kinds[blocks].fewest;
    const size_t across = (width + side - 1) / side, down = (height + side - 1) / side;
    return LT_MAX(across, fewest) * LT_MAX(down, fewest) * kinds[blocks].size;
}

bool lt_blocks_can_expand(LtBlocks blocks) {
    return blocks >= LT_BLOCKS_DXT1 && blocks <= LT_BLOCKS_DXT5;
}

typedef unsigned char Pixel[4];

static void widen_565(unsigned color, Pixel pixel) {
    const unsigned red = color >> 11, green = color >> 5 & 63, blue = color & 31;
    pixel[0] = (unsigned char)(red << 3 | red >> 2);
    pixel[1] = (unsigned char)(green << 2 | green >> 4);
    pixel[2] = (unsigned char)(blue << 3 | blue >> 2);
    pixel[3] = 255;
}

static void read_colors(LtCursor *cursor, LtBlocks blocks, Pixel block[16]) {
    const unsigned first = lt_cursor_le16(cursor), second = lt_cursor_le16(cursor);
    const bool four_colors = first > second || blocks >= LT_BLOCKS_DXT3;
    Pixel colors[4];
    widen_565(first, colors[0]);
    widen_565(second, colors[1]);
    for (int c = 0; c < 4; c++) {
        const int a = colors[0][c], b = colors[1][c];
        colors[2][c] = (unsigned char)(four_colors ? (2 * a + b) / 3 : (a + b) / 2);
        colors[3][c] = (unsigned char)(four_colors ? (a + 2 * b) / 3 : 0);
    }
    if (blocks == LT_BLOCKS_DXT1) colors[3][3] = 255;
    const uint32_t choices = lt_cursor_le32(cursor);
    for (int i = 0; i < 16; i++) memcpy(block[i], colors[choices >> 2 * i & 3], 4);
}

static unsigned char dxt5_alpha(uint64_t bits, int pixel) {
    const unsigned a = bits & 0xFF, b = bits >> 8 & 0xFF, choice = bits >> (16 + 3 * pixel) & 7;
    if (choice < 2) return (unsigned char)(choice ? b : a);
    if (a > b) return (unsigned char)(((8 - choice) * a + (choice - 1) * b) / 7);
    if (choice < 6) return (unsigned char)(((6 - choice) * a + (choice - 1) * b) / 5);
    return choice == 6 ? 0 : 255;
}

void lt_blocks_expand(LtBlocks blocks, const unsigned char *data, size_t width, size_t height, unsigned char *pixels) {
    LtCursor cursor = lt_cursor((LtBytes){data, lt_blocks_size(blocks, width, height)});
    for (size_t top = 0; top < height; top += 4) {
        for (size_t left = 0; left < width; left += 4) {
            const uint64_t alphas = blocks >= LT_BLOCKS_DXT3 ? lt_cursor_le64(&cursor) : 0;
            Pixel block[16];
            read_colors(&cursor, blocks, block);
            for (int i = 0; i < 16; i++) {
                if (blocks == LT_BLOCKS_DXT3) block[i][3] = (unsigned char)((alphas >> 4 * i & 15) * 17);
                if (blocks == LT_BLOCKS_DXT5) block[i][3] = dxt5_alpha(alphas, i);
            }
            for (size_t y = 0; y < 4 && top + y < height; y++) {
                memcpy(pixels + 4 * ((top + y) * width + left), block + 4 * y, 4 * LT_MIN(width - left, 4));
            }
        }
    }
}
