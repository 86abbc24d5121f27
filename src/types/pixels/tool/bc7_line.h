/* Fits a line of BC7 to some of a block's texels. */
#ifndef LT_TYPES_PIXELS_TOOL_BC7_LINE_H
#define LT_TYPES_PIXELS_TOOL_BC7_LINE_H

#include "types/pixels/parse/bc7.h"

/* A fused multiply and add rounds in another way, so ARM64 would cook other bytes. Only clang fuses unasked in ISO C.
 */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

enum { LT_ALPHA = 3 };

/* One number for each texel. Compilers make vector instructions of the loops over these. */
typedef float LtPlane[LT_BC7_TEXELS];

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name */
#define LT_EACH_TEXEL(i) for (int i = 0; (i) < LT_BC7_TEXELS; (i)++)

static const LtPlane lt_all_ones = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

typedef struct LtTexels {
    LtPlane channels[4];
} LtTexels;

/* The direction in which some texels' colours differ most. */
typedef struct LtAxis {
    LtTexels offsets; /* from the mean */
    float mean[4], direction[4];
    LtPlane along; /* how far each texel lies in that direction */
} LtAxis;

/* Goes by the first `channels` channels. A texel counts as much as its weight, of which one at least is above 0. */
void lt_bc7_find_axis(const LtTexels *texels, const LtPlane weights, unsigned channels, LtAxis *axis);

typedef struct LtPrecision {
    unsigned end_bits, index_bits;
    LtLowBits low_bits;
} LtPrecision;

typedef struct LtLine {
    unsigned ends[2][4], low_bits[2];
    LtPlane indices;
} LtLine;

/* Both write what a decoder will give into `decoded`: the first for the texels whose weight is above 0, and the second
 * for all. Where a line has alpha, 0 and 255 come back exactly. */
void lt_bc7_fit_colors(const LtTexels *texels, const LtPlane weights, const LtAxis *axis, unsigned channels,
                       LtPrecision precision, LtLine *line, LtTexels *decoded);
void lt_bc7_fit_alpha(const LtTexels *texels, LtPrecision precision, LtLine *line, LtTexels *decoded);

/* The sum of the products. It keeps four sums, since a compiler may not reorder the additions of one. */
static inline float lt_plane_dot(const LtPlane a, const LtPlane b) {
    float sums[4];
    for (int i = 0; i < 4; i++)
        sums[i] = a[i] * b[i] + a[i + 4] * b[i + 4] + a[i + 8] * b[i + 8] + a[i + 12] * b[i + 12];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

#endif
