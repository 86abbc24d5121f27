#include "types/pixels/parse/bc7.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "types/pixels/parse/image_faults.h"

const LtBc7Mode lt_bc7_modes[LT_BC7_MODES] = {
    [1] = {2, 6, 0, 0, 6, 0, LT_LOW_BIT_PER_SUBSET, 3, 0}, [3] = {2, 6, 0, 0, 7, 0, LT_LOW_BIT_PER_END, 2, 0},
    [4] = {1, 0, 2, 1, 5, 6, LT_LOW_BITS_NONE, 2, 3},      [5] = {1, 0, 2, 0, 7, 8, LT_LOW_BITS_NONE, 2, 2},
    [6] = {1, 0, 0, 0, 7, 7, LT_LOW_BIT_PER_END, 4, 0},    [7] = {2, 6, 0, 0, 5, 5, LT_LOW_BIT_PER_END, 2, 0},
};

const uint16_t lt_bc7_partitions[LT_BC7_PARTITIONS] = {
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8,
    0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110,
    0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696,
    0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720,
    0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22,
};

const uint8_t lt_bc7_second_anchors[LT_BC7_PARTITIONS] = {
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2,  2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8,  2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15,
};

typedef struct Bits {
    uint64_t low, high;
} Bits;

/* Fewer than 64. */
static inline uint64_t take(Bits *bits, unsigned count) {
    const uint64_t value = bits->low & ((UINT64_C(1) << count) - 1);
    bits->low = bits->low >> count | bits->high << 1 << (63 - count);
    bits->high >>= count;
    return value;
}

/* The four channels of a colour, 16 bits apart, so that one multiplication serves them all. */
typedef uint64_t Spread;

#define EACH_CHANNEL UINT64_C(0x0001000100010001)
#define ALPHA_CHANNEL (UINT64_C(0xFF) << 48)

static void read_ends(Bits *bits, const LtBc7Mode *mode, Spread ends[4]) {
    const unsigned count = 2 * mode->subsets, has_low_bit = mode->low_bits != LT_LOW_BITS_NONE;
    unsigned values[4][4];
    for (unsigned channel = 0; channel < 4; channel++) {
        for (unsigned end = 0; end < count; end++)
            values[end][channel] = (unsigned)take(bits, channel < 3 ? mode->color_bits : mode->alpha_bits);
    }
    unsigned low_bit = 0;
    for (unsigned end = 0; end < count; end++) {
        if (mode->low_bits == LT_LOW_BIT_PER_END || end % 2 == 0) low_bit = (unsigned)take(bits, has_low_bit);
        ends[end] = mode->alpha_bits ? 0 : ALPHA_CHANNEL;
        for (unsigned channel = 0; channel < (mode->alpha_bits ? 4U : 3U); channel++) {
            const unsigned width = (channel < 3 ? mode->color_bits : mode->alpha_bits) + has_low_bit;
            ends[end] |= (Spread)lt_bc7_widen(values[end][channel] << has_low_bit | low_bit, width) << 16 * channel;
        }
    }
}

/* Gives each texel its point on its subset's line. */
static void read_points(Bits *bits, unsigned index_bits, const Spread ends[4], unsigned partition, unsigned anchor,
                        Spread points[LT_BC7_TEXELS]) {
    static const uint8_t shares[][16] = {
        [2] = {0, 21, 43, 64},
        [3] = {0, 9, 18, 27, 37, 46, 55, 64},
        [4] = {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
    };
    uint64_t indices = take(bits, LT_BC7_TEXELS * index_bits - (anchor ? 2 : 1));
    for (unsigned i = 0; i < LT_BC7_TEXELS; i++) {
        const unsigned width = index_bits - (i == 0 || i == anchor);
        const uint64_t share = shares[index_bits][indices & ((1U << width) - 1)];
        const Spread *line = ends + (size_t)2 * (partition >> i & 1);
        points[i] = (line[0] * (64 - share) + line[1] * share + 32 * EACH_CHANNEL) >> 6 & 0xFF * EACH_CHANNEL;
        indices >>= width;
    }
}

static bool decode_block(Bits bits, unsigned char texels[LT_BC7_TEXELS][4]) {
    unsigned number = 0;
    while (number < LT_BC7_MODES && !take(&bits, 1)) number++;
    if (number == LT_BC7_MODES || lt_bc7_modes[number].subsets == 0) return false;
    const LtBc7Mode *mode = &lt_bc7_modes[number];
    const size_t partition = (size_t)take(&bits, mode->partition_bits),
                 rotation = (size_t)take(&bits, mode->rotation_bits);
    const bool is_swapped = take(&bits, mode->swap_bits), is_split = mode->subsets == 2;

    Spread ends[4] = {0}, points[LT_BC7_TEXELS], second[LT_BC7_TEXELS];
    read_ends(&bits, mode, ends);
    read_points(&bits, mode->index_bits, ends, is_split ? lt_bc7_partitions[partition] : 0,
                is_split ? lt_bc7_second_anchors[partition] : 0, points);
    if (mode->second_index_bits) {
        const Spread from_second = is_swapped ? ~ALPHA_CHANNEL : ALPHA_CHANNEL;
        read_points(&bits, mode->second_index_bits, ends, 0, 0, second);
        for (size_t i = 0; i < LT_BC7_TEXELS; i++) points[i] = (points[i] & ~from_second) | (second[i] & from_second);
    }
    for (size_t i = 0; i < LT_BC7_TEXELS; i++) {
        for (size_t channel = 0; channel < 4; channel++)
            texels[i][channel] = (unsigned char)(points[i] >> 16 * channel);
        if (rotation == 0) continue;
        texels[i][3] = texels[i][rotation - 1];
        texels[i][rotation - 1] = (unsigned char)(points[i] >> 48);
    }
    return true;
}

static LtStatus refuse(LtError *error) {
    return lt_image_fail_damaged(LT_FORMAT_COOKED_PIXELS, "a BC7 block has an unknown mode", error);
}

/* The lowest bit that is set gives a block's mode. */
LtStatus lt_bc7_check(const unsigned char *blocks, size_t size, LtError *error) {
    unsigned supported = 0;
    for (unsigned mode = 0; mode < LT_BC7_MODES; mode++)
        supported |= (lt_bc7_modes[mode].subsets > 0 ? 1U : 0U) << mode;
    bool is_sound = true;
    for (size_t at = 0; at < size; at += LT_BC7_BLOCK_SIZE)
        is_sound &= (blocks[at] & (0U - blocks[at]) & supported) != 0;
    return is_sound ? LT_OK : refuse(error);
}

LtStatus lt_bc7_decode(const unsigned char *blocks, size_t width, size_t height, unsigned char *pixels,
                       LtError *error) {
    unsigned char texels[LT_BC7_TEXELS][4];
    Bits last = {0};
    for (size_t top = 0; top < height; top += 4) {
        for (size_t left = 0; left < width; left += 4, blocks += LT_BC7_BLOCK_SIZE) {
            LtCursor block = lt_cursor((LtBytes){blocks, LT_BC7_BLOCK_SIZE});
            const uint64_t low = lt_cursor_le64(&block), high = lt_cursor_le64(&block);
            const bool is_repeated = left > 0 && low == last.low && high == last.high;
            last = (Bits){low, high};
            if (!is_repeated && !decode_block(last, texels)) return refuse(error);
            for (size_t y = 0; y < 4 && top + y < height; y++) {
                unsigned char *row = pixels + 4 * ((top + y) * width + left);
                /* A copy of a fixed size is no call. */
                if (width - left >= 4) {
                    memcpy(row, texels + 4 * y, 16);
                } else {
                    memcpy(row, texels + 4 * y, 4 * (width - left));
                }
            }
        }
    }
    return LT_OK;
}
