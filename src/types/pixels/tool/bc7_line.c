#include "types/pixels/tool/bc7_line.h"

#include "base/memory.h"

#include <string.h>

/* For a number that is not negative. */
static inline float round_down(float value) {
    return (float)(int)value;
}

/* The nearest whole number from 0 to `most`. */
static inline float nearest(float value, float most) {
    const float raised = value > 0 ? value : 0;
    return round_down((raised < most ? raised : most) + 0.5F);
}

/* ---- The axis ---------------------------------------------------------------------------------------------------- */

static void project(const LtTexels *texels, const float direction[4], unsigned channels, LtPlane along) {
    LtPlane sums = {0};
    for (unsigned c = 0; c < channels; c++)
        LT_EACH_TEXEL (i) sums[i] += direction[c] * texels->channels[c][i];
    memcpy(along, sums, sizeof sums);
}

/* Two rounds of the power method, which start from the channel that varies most. */
void lt_bc7_find_axis(const LtTexels *texels, const LtPlane weights, unsigned channels, LtAxis *axis) {
    const float total = lt_plane_dot(weights, lt_all_ones);
    LtTexels weighted;
    unsigned widest = 0;
    float most_variance = 0;
    for (unsigned c = 0; c < channels; c++) {
        const float mean = axis->mean[c] = lt_plane_dot(weights, texels->channels[c]) / total;
        LtPlane offsets;
        LT_EACH_TEXEL (i) offsets[i] = texels->channels[c][i] - mean;
        LT_EACH_TEXEL (i) weighted.channels[c][i] = weights[i] * offsets[i];
        memcpy(axis->offsets.channels[c], offsets, sizeof offsets);
        const float variance = lt_plane_dot(weighted.channels[c], offsets);
        if (variance > most_variance) widest = c;
        most_variance = LT_MAX(most_variance, variance);
    }
    memcpy(axis->along, axis->offsets.channels[widest], sizeof axis->along);
    const float scale = 1 / (most_variance + 1);
    for (int round = 0; round < 2; round++) {
        for (unsigned c = 0; c < channels; c++)
            axis->direction[c] = scale * lt_plane_dot(weighted.channels[c], axis->along);
        project(&axis->offsets, axis->direction, channels, axis->along);
    }
}

/* ---- The ends ---------------------------------------------------------------------------------------------------- */

typedef struct Range {
    float low, high;
} Range;

static Range range_of(const LtPlane values, const LtPlane weights) {
    Range range = {1e30F, -1e30F};
    LT_EACH_TEXEL (i) {
        if (weights[i] == 0) continue;
        range.low = LT_MIN(range.low, values[i]);
        range.high = LT_MAX(range.high, values[i]);
    }
    return range;
}

/* Spreads the indices over the axis, and takes the ends that suit those best, by least squares. */
static void find_ends(const LtAxis *axis, const LtPlane weights, unsigned channels, float last_index,
                      float ends[2][4]) {
    const Range range = range_of(axis->along, weights);
    const float scale = range.high - range.low > 1e-6F ? last_index / (range.high - range.low) : 0;
    LtPlane indices, weighted;
    LT_EACH_TEXEL (i) indices[i] = nearest((axis->along[i] - range.low) * scale, last_index);
    const float mean_index = lt_plane_dot(weights, indices) / lt_plane_dot(weights, lt_all_ones);
    LT_EACH_TEXEL (i) weighted[i] = weights[i] * (indices[i] - mean_index);
    const float variance = lt_plane_dot(weighted, indices);
    for (unsigned c = 0; c < channels; c++) {
        const float slope = variance > 1e-3F ? lt_plane_dot(weighted, axis->offsets.channels[c]) / variance : 0;
        ends[0][c] = axis->mean[c] - slope * mean_index;
        ends[1][c] = axis->mean[c] + slope * (last_index - mean_index);
    }
}

/* An end as it is stored, and the bytes that it stands for. */
typedef struct End {
    unsigned stored[4];
    float bytes[4], error;
} End;

static End round_end(const float wanted[4], unsigned channels, LtPrecision precision, unsigned low_bit) {
    const unsigned has_low_bit = precision.low_bits != LT_LOW_BITS_NONE, bits = precision.end_bits + has_low_bit;
    const float scale = (float)((1U << bits) - 1) / 255, most = (float)((1U << precision.end_bits) - 1);
    End end = {0};
    for (unsigned c = 0; c < channels; c++) {
        end.stored[c] = (unsigned)nearest((wanted[c] * scale - (float)low_bit) * (has_low_bit ? 0.5F : 1), most);
        end.bytes[c] = (float)lt_bc7_widen(end.stored[c] << has_low_bit | low_bit, bits);
        end.error += (end.bytes[c] - wanted[c]) * (end.bytes[c] - wanted[c]);
    }
    return end;
}

/* An alpha of 0 needs a low bit of 0, and one of 255 a low bit of 1. */
static void round_ends(float wanted[2][4], unsigned channels, LtPrecision precision, LtLine *line, End ends[2]) {
    const unsigned choices = precision.low_bits == LT_LOW_BITS_NONE ? 1 : 2;
    End options[2][2] = {0};
    for (int e = 0; e < 2; e++) {
        for (unsigned bit = 0; bit < choices; bit++) options[e][bit] = round_end(wanted[e], channels, precision, bit);
    }
    for (int e = 0; e < 2; e++) {
        const End *own = options[e], *other = precision.low_bits == LT_LOW_BIT_PER_SUBSET ? options[1 - e] : own;
        unsigned bit = choices == 2 && own[1].error + other[1].error < own[0].error + other[0].error;
        if (channels > LT_ALPHA && wanted[e][LT_ALPHA] <= 0) bit = 0;
        if (channels > LT_ALPHA && wanted[e][LT_ALPHA] >= 255) bit = 1;
        ends[e] = own[bit];
        line->low_bits[e] = bit;
        memcpy(line->ends[e], own[bit].stored, sizeof line->ends[e]);
    }
}

/* Gives the line's lower alpha to its first end, and makes the ends reach a texel that is clear or solid. */
static void pin_alpha(const LtPlane alphas, const LtPlane weights, float ends[2][4]) {
    const bool is_falling = ends[0][LT_ALPHA] > ends[1][LT_ALPHA];
    for (int c = 0; is_falling && c < 4; c++) {
        const float first = ends[0][c];
        ends[0][c] = ends[1][c];
        ends[1][c] = first;
    }
    const Range range = range_of(alphas, weights);
    if (range.low == 0 || range.low == 255) ends[0][LT_ALPHA] = range.low;
    if (range.high == 0 || range.high == 255) ends[1][LT_ALPHA] = range.high;
}

/* ---- The indices ------------------------------------------------------------------------------------------------- */

static void choose_indices(const LtTexels *texels, const End ends[2], unsigned channels, float last_index,
                           LtPlane indices) {
    float direction[4], start = 0, length = 0;
    for (unsigned c = 0; c < channels; c++) {
        direction[c] = ends[1].bytes[c] - ends[0].bytes[c];
        start += direction[c] * ends[0].bytes[c];
        length += direction[c] * direction[c];
    }
    const float scale = length > 0 ? last_index / length : 0;
    LtPlane along;
    project(texels, direction, channels, along);
    LT_EACH_TEXEL (i) indices[i] = nearest((along[i] - start) * scale, last_index);
}

static void decode(const LtPlane indices, float last_index, float first, float last, LtPlane bytes) {
    const float step = 64 / last_index, rise = (last - first) / 64;
    LT_EACH_TEXEL (i) bytes[i] = round_down(first + rise * round_down(indices[i] * step + 0.5F) + 0.5F);
}

void lt_bc7_fit_colors(const LtTexels *texels, const LtPlane weights, const LtAxis *axis, unsigned channels,
                       LtPrecision precision, LtLine *line, LtTexels *decoded) {
    const float last_index = (float)((1U << precision.index_bits) - 1), *alphas = texels->channels[LT_ALPHA];
    float wanted[2][4] = {0};
    End ends[2];
    find_ends(axis, weights, channels, last_index, wanted);
    if (channels > LT_ALPHA) pin_alpha(alphas, weights, wanted);
    round_ends(wanted, channels, precision, line, ends);

    LtPlane indices;
    choose_indices(texels, ends, channels, last_index, indices);
    if (channels > LT_ALPHA && ends[0].bytes[LT_ALPHA] != ends[1].bytes[LT_ALPHA]) {
        LT_EACH_TEXEL (i) indices[i] = alphas[i] == 0 ? 0 : indices[i];
        LT_EACH_TEXEL (i) indices[i] = alphas[i] == 255 ? last_index : indices[i];
    }
    memcpy(line->indices, indices, sizeof indices);
    for (unsigned c = 0; c < channels; c++) {
        LtPlane bytes, kept;
        memcpy(kept, decoded->channels[c], sizeof kept);
        decode(indices, last_index, ends[0].bytes[c], ends[1].bytes[c], bytes);
        LT_EACH_TEXEL (i) bytes[i] = weights[i] > 0 ? bytes[i] : kept[i];
        memcpy(decoded->channels[c], bytes, sizeof bytes);
    }
}

void lt_bc7_fit_alpha(const LtTexels *texels, LtPrecision precision, LtLine *line, LtTexels *decoded) {
    const float last_index = (float)((1U << precision.index_bits) - 1), *alphas = texels->channels[LT_ALPHA];
    const Range range = range_of(alphas, lt_all_ones);
    const End ends[2] = {round_end((float[4]){range.low}, 1, precision, 0),
                         round_end((float[4]){range.high}, 1, precision, 0)};
    const float first = ends[0].bytes[0], last = ends[1].bytes[0],
                scale = last > first ? last_index / (last - first) : 0;
    LtPlane indices;
    LT_EACH_TEXEL (i) indices[i] = nearest((alphas[i] - first) * scale, last_index);
    *line = (LtLine){.ends = {{[LT_ALPHA] = ends[0].stored[0]}, {[LT_ALPHA] = ends[1].stored[0]}}};
    memcpy(line->indices, indices, sizeof indices);
    decode(indices, last_index, first, last, decoded->channels[LT_ALPHA]);
}
