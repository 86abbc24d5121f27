/* BC7: 16 bytes for each 4 x 4 pixels. A block has one or two subsets of pixels, and each subset's colours lie on a
 * line between two ends. Lantern neither writes nor reads the two modes that have three subsets. */
#ifndef LT_TYPES_PIXELS_PARSE_BC7_H
#define LT_TYPES_PIXELS_PARSE_BC7_H

#include "base/error.h"

enum { LT_BC7_BLOCK_SIZE = 16, LT_BC7_TEXELS = 16, LT_BC7_MODES = 8, LT_BC7_PARTITIONS = 64 };

/* A "low bit" is one more bit of precision, which all the channels of an end have in common. */
typedef enum LtLowBits { LT_LOW_BITS_NONE, LT_LOW_BIT_PER_END, LT_LOW_BIT_PER_SUBSET } LtLowBits;

/* The widths of a mode's fields, in the order that they are stored in. */
typedef struct LtBc7Mode {
    unsigned subsets; /* 0: the mode is not supported */
    unsigned partition_bits, rotation_bits, swap_bits;
    unsigned color_bits, alpha_bits;
    LtLowBits low_bits;
    unsigned index_bits, second_index_bits; /* with a second set, alpha has a line of its own */
} LtBc7Mode;

extern const LtBc7Mode lt_bc7_modes[LT_BC7_MODES];

/* Each has a bit for each texel of the second subset. A subset's anchor is the texel whose index lacks its top bit. */
extern const uint16_t lt_bc7_partitions[LT_BC7_PARTITIONS];
extern const uint8_t lt_bc7_second_anchors[LT_BC7_PARTITIONS];

/* An end of that many bits, as a byte. */
static inline unsigned lt_bc7_widen(unsigned value, unsigned bits) {
    return value << (8 - bits) | value >> (2 * bits - 8);
}

/* Decodes rows of blocks into RGBA8. A block that is in no supported mode is LT_BAD_DATA. */
LtStatus lt_bc7_decode(const unsigned char *blocks, size_t width, size_t height, unsigned char *pixels, LtError *error);

/* Refuses the same blocks, for those that a GPU is to decode. */
LtStatus lt_bc7_check(const unsigned char *blocks, size_t size, LtError *error);

#endif
