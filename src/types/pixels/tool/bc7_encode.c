/* Each block tries a few modes, the likeliest first, until one is good enough. */
#include "types/pixels/tool/bc7_encode.h"

#include "base/memory.h"
#include "types/pixels/tool/bc7_line.h"

#include <float.h>
#include <string.h>

/* A block's squared error at 46 dB, and at 33 dB. */
#define GOOD_ENOUGH 100.0F
#define POOR 2000.0F

enum { TWO_COLOR_LINES = 1, COARSE_ALPHA_LINE = 4, FINE_ALPHA_LINE = 5, ONE_LINE = 6, TWO_LINES = 7 };

typedef struct Candidate {
    unsigned mode, partition;
    bool is_swapped; /* the colours get the second set of indices */
    LtLine lines[2]; /* of each subset, or of the colours and of alpha */
    float error;
} Candidate;

typedef struct Block {
    LtTexels texels;
    LtPlane visibility; /* how much of each texel's colour is seen */
    bool is_opaque, is_premultiplied;
    Candidate best;
} Block;

/* ---- Trying modes ------------------------------------------------------------------------------------------------ */

/* As lt_picture_quality_db counts it. */
static float error_of(const Block *block, const LtTexels *decoded) {
    LtPlane seen, differences;
    LT_EACH_TEXEL (i) seen[i] = block->is_premultiplied ? 1 : decoded->channels[LT_ALPHA][i] / 255;
    LT_EACH_TEXEL (i) differences[i] = block->texels.channels[LT_ALPHA][i] - decoded->channels[LT_ALPHA][i];
    float error = lt_plane_dot(differences, differences);
    for (int c = 0; c < LT_ALPHA; c++) {
        LT_EACH_TEXEL (i)
            differences[i] = block->texels.channels[c][i] * block->visibility[i] - decoded->channels[c][i] * seen[i];
        error += lt_plane_dot(differences, differences);
    }
    return error;
}

static void offer(Block *block, Candidate *candidate, const LtTexels *decoded) {
    candidate->error = error_of(block, decoded);
    if (candidate->error < block->best.error) block->best = *candidate;
}

static LtPrecision precision_of(unsigned number) {
    const LtBc7Mode *mode = &lt_bc7_modes[number];
    return (LtPrecision){mode->color_bits, mode->index_bits, mode->low_bits};
}

static void try_one_line(Block *block, const LtAxis *axis) {
    Candidate candidate = {.mode = ONE_LINE};
    LtTexels decoded = block->texels;
    lt_bc7_fit_colors(&block->texels, lt_all_ones, axis, 4, precision_of(ONE_LINE), &candidate.lines[0], &decoded);
    offer(block, &candidate, &decoded);
}

static void try_alpha_lines(Block *block) {
    static const Candidate kinds[] = {
        {.mode = FINE_ALPHA_LINE}, {.mode = COARSE_ALPHA_LINE}, {.mode = COARSE_ALPHA_LINE, .is_swapped = true}};
    LtPlane weights;
    LtAxis axis;
    LT_EACH_TEXEL (i) weights[i] = block->visibility[i] * block->visibility[i] + 0.001F;
    lt_bc7_find_axis(&block->texels, weights, 3, &axis);
    for (size_t i = 0; i < LT_COUNT(kinds) && block->best.error > GOOD_ENOUGH; i++) {
        Candidate candidate = kinds[i];
        const LtBc7Mode *mode = &lt_bc7_modes[candidate.mode];
        const unsigned index_bits[] = {mode->index_bits, mode->second_index_bits};
        const LtPrecision colors = {mode->color_bits, index_bits[candidate.is_swapped], LT_LOW_BITS_NONE};
        const LtPrecision alpha = {mode->alpha_bits, index_bits[!candidate.is_swapped], LT_LOW_BITS_NONE};
        LtTexels decoded = block->texels;
        lt_bc7_fit_colors(&block->texels, weights, &axis, 3, colors, &candidate.lines[0], &decoded);
        lt_bc7_fit_alpha(&block->texels, alpha, &candidate.lines[1], &decoded);
        offer(block, &candidate, &decoded);
    }
}

static unsigned count_bits(unsigned bits) {
    bits = (bits & 0x5555) + (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    bits = (bits + (bits >> 4)) & 0x0F0F;
    return (bits + (bits >> 8)) & 0xFF;
}

/* The partition that comes nearest to parting the texels by their signs. */
static unsigned partition_like(const LtPlane sides) {
    unsigned wanted = 0, best = UINT16_MAX;
    LT_EACH_TEXEL (i) wanted |= (unsigned)(sides[i] > 0) << i;
    for (unsigned number = 0; number < LT_BC7_PARTITIONS; number++) {
        const unsigned differing = count_bits(wanted ^ lt_bc7_partitions[number]);
        const unsigned rank = LT_MIN(differing, LT_BC7_TEXELS - differing) * LT_BC7_PARTITIONS + number;
        best = LT_MIN(best, rank);
    }
    return best % LT_BC7_PARTITIONS;
}

static unsigned channel_count(const Block *block) {
    return block->is_opaque ? 3 : 4;
}

static void find_subset(const Block *block, unsigned partition, unsigned subset, LtPlane members, LtAxis *axis) {
    static const uint32_t bits[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const uint32_t mask = subset ? lt_bc7_partitions[partition] : ~(uint32_t)lt_bc7_partitions[partition];
    LT_EACH_TEXEL (i) members[i] = mask & bits[i] ? 1.0F : 0.0F;
    lt_bc7_find_axis(&block->texels, members, channel_count(block), axis);
}

static void try_partition(Block *block, unsigned partition) {
    Candidate candidate = {.mode = block->is_opaque ? TWO_COLOR_LINES : TWO_LINES, .partition = partition};
    LtTexels decoded = block->texels;
    for (unsigned subset = 0; subset < 2; subset++) {
        LtPlane members;
        LtAxis axis;
        find_subset(block, partition, subset, members, &axis);
        lt_bc7_fit_colors(&block->texels, members, &axis, channel_count(block), precision_of(candidate.mode),
                          &candidate.lines[subset], &decoded);
    }
    offer(block, &candidate, &decoded);
}

/* Two lines mostly do best if the texels are parted either along their axis, or by what that axis cannot explain. */
static void try_two_lines(Block *block, const LtAxis *axis) {
    const unsigned first = partition_like(axis->along);
    try_partition(block, first);
    if (block->best.error <= GOOD_ENOUGH) return;

    LtTexels rest;
    const float length = lt_plane_dot(axis->along, axis->along) + 1e-6F;
    for (int c = 0; c < 4; c++) {
        const float share = lt_plane_dot(axis->offsets.channels[c], axis->along) / length;
        LT_EACH_TEXEL (i) rest.channels[c][i] = axis->offsets.channels[c][i] - share * axis->along[i];
    }
    LtAxis across;
    lt_bc7_find_axis(&rest, lt_all_ones, 4, &across);
    const unsigned second = partition_like(across.along);
    if (second != first) try_partition(block, second);
}

/* How far a partition's texels lie from the lines of their subsets, squared. */
static float scatter_of(const Block *block, unsigned partition) {
    float scatter = 0;
    for (unsigned subset = 0; subset < 2; subset++) {
        LtPlane members;
        LtAxis axis;
        find_subset(block, partition, subset, members, &axis);
        LtPlane squares = {0};
        float length = 1e-9F;
        for (unsigned c = 0; c < channel_count(block); c++) {
            LT_EACH_TEXEL (i) squares[i] += axis.offsets.channels[c][i] * axis.offsets.channels[c][i];
            length += axis.direction[c] * axis.direction[c];
        }
        LT_EACH_TEXEL (i) squares[i] -= axis.along[i] * axis.along[i] / length;
        scatter += lt_plane_dot(squares, members);
    }
    return scatter;
}

static void try_best_partition(Block *block) {
    unsigned best = 0;
    float least = FLT_MAX;
    for (unsigned partition = 0; partition < LT_BC7_PARTITIONS; partition++) {
        const float scatter = scatter_of(block, partition);
        if (scatter < least) best = partition;
        least = LT_MIN(least, scatter);
    }
    try_partition(block, best);
}

/* A third of the way between two neighbouring ends of 7 bits, or those ends themselves, reach every byte. */
static Candidate solid_block(const LtTexels *texels) {
    Candidate solid = {.mode = FINE_ALPHA_LINE};
    for (int c = 0; c < LT_ALPHA; c++) {
        const unsigned byte = (unsigned)texels->channels[c][0], near = byte >> 1, widened = lt_bc7_widen(near, 7);
        solid.lines[0].ends[0][c] = solid.lines[0].ends[1][c] = near;
        if (widened < byte) solid.lines[0].ends[1][c]++;
        if (widened > byte) solid.lines[0].ends[1][c]--;
    }
    LT_EACH_TEXEL (i) solid.lines[0].indices[i] = 1;
    solid.lines[1].ends[0][LT_ALPHA] = solid.lines[1].ends[1][LT_ALPHA] = (unsigned)texels->channels[LT_ALPHA][0];
    return solid;
}

/* A clear texel gets the colour of those that are seen, which a filter mixes it with. */
static void hide_clear_colors(Block *block) {
    const float seen = lt_plane_dot(block->visibility, lt_all_ones);
    for (int c = 0; c < LT_ALPHA; c++) {
        float *channel = block->texels.channels[c];
        const float mean = seen > 0 ? lt_plane_dot(channel, block->visibility) / seen
                                    : lt_plane_dot(channel, lt_all_ones) / LT_BC7_TEXELS;
        LT_EACH_TEXEL (i) channel[i] = block->visibility[i] > 0 ? channel[i] : (float)(int)(mean + 0.5F);
    }
}

static bool is_solid(const LtTexels *texels) {
    for (int c = 0; c < 4; c++) {
        for (int i = 1; i < LT_BC7_TEXELS; i++) {
            if (texels->channels[c][i] != texels->channels[c][0]) return false;
        }
    }
    return true;
}

static Candidate choose(unsigned char texels[LT_BC7_TEXELS][4], bool is_premultiplied) {
    Block block = {.is_premultiplied = is_premultiplied, .best.error = FLT_MAX};
    for (int c = 0; c < 4; c++)
        LT_EACH_TEXEL (i) block.texels.channels[c][i] = texels[i][c];
    LT_EACH_TEXEL (i) block.visibility[i] = is_premultiplied ? 1 : block.texels.channels[LT_ALPHA][i] / 255;
    block.is_opaque = lt_plane_dot(block.texels.channels[LT_ALPHA], lt_all_ones) == 255 * LT_BC7_TEXELS;
    if (!block.is_opaque) hide_clear_colors(&block);
    if (is_solid(&block.texels)) return solid_block(&block.texels);

    LtAxis axis;
    lt_bc7_find_axis(&block.texels, lt_all_ones, 4, &axis);
    try_one_line(&block, &axis);
    if (block.best.error > GOOD_ENOUGH && !block.is_opaque) try_alpha_lines(&block);
    if (block.best.error > GOOD_ENOUGH) try_two_lines(&block, &axis);
    if (block.best.error > POOR) try_best_partition(&block);
    return block.best;
}

/* ---- Writing ----------------------------------------------------------------------------------------------------- */

typedef struct Bits {
    uint64_t words[2];
    unsigned used;
} Bits;

static void put(Bits *bits, uint64_t value, unsigned count) {
    if (count == 0) return;
    const unsigned word = bits->used / 64, shift = bits->used % 64;
    bits->words[word] |= value << shift;
    if (shift > 0 && shift + count > 64) bits->words[1] |= value >> (64 - shift);
    bits->used += count;
}

/* An anchor's index has no top bit. If it needs one, the line is turned round. */
static void face_anchor(LtLine *line, unsigned anchor, unsigned index_bits) {
    const float last_index = (float)((1U << index_bits) - 1);
    if (2 * line->indices[anchor] < last_index) return;
    const LtLine was = *line;
    for (int e = 0; e < 2; e++) {
        memcpy(line->ends[e], was.ends[1 - e], sizeof was.ends[e]);
        line->low_bits[e] = was.low_bits[1 - e];
    }
    LT_EACH_TEXEL (i) line->indices[i] = last_index - was.indices[i];
}

static void put_indices(Bits *bits, const LtLine *lines, unsigned index_bits, unsigned partition, unsigned anchor) {
    uint64_t indices = 0;
    unsigned used = 0;
    LT_EACH_TEXEL (i) {
        indices |= (uint64_t)(int)lines[partition >> i & 1].indices[i] << used;
        used += index_bits - (i == 0 || (unsigned)i == anchor);
    }
    put(bits, indices, used);
}

static void write_block(Candidate block, unsigned char out[LT_BC7_BLOCK_SIZE]) {
    const LtBc7Mode *mode = &lt_bc7_modes[block.mode];
    const bool is_split = mode->subsets == 2, has_alpha_line = mode->second_index_bits > 0;
    const unsigned partition = is_split ? lt_bc7_partitions[block.partition] : 0;
    const unsigned anchor = is_split ? lt_bc7_second_anchors[block.partition] : 0;
    LtLine *lines = block.lines, *first = &lines[block.is_swapped], *second = &lines[!block.is_swapped];
    face_anchor(first, 0, mode->index_bits);
    if (is_split || has_alpha_line) face_anchor(second, anchor, is_split ? mode->index_bits : mode->second_index_bits);

    Bits bits = {0};
    put(&bits, 1U << block.mode, block.mode + 1);
    put(&bits, block.partition, mode->partition_bits);
    put(&bits, 0, mode->rotation_bits);
    put(&bits, block.is_swapped, mode->swap_bits);
    for (unsigned c = 0; c < 4; c++) {
        const LtLine *own = &lines[c == LT_ALPHA && has_alpha_line];
        for (unsigned e = 0; e < 2 * mode->subsets; e++)
            put(&bits, own[e / 2].ends[e % 2][c], c == LT_ALPHA ? mode->alpha_bits : mode->color_bits);
    }
    for (unsigned e = 0; e < 2 * mode->subsets && mode->low_bits; e += mode->low_bits == LT_LOW_BIT_PER_END ? 1 : 2)
        put(&bits, lines[e / 2].low_bits[e % 2], 1);
    put_indices(&bits, first, mode->index_bits, partition, anchor);
    if (has_alpha_line) put_indices(&bits, second, mode->second_index_bits, 0, 0);
    for (unsigned i = 0; i < LT_BC7_BLOCK_SIZE; i++) out[i] = (unsigned char)(bits.words[i / 8] >> i % 8 * 8);
}

/* A block that reaches past the picture repeats its edge. */
static void gather(LtPicture picture, size_t left, size_t top, unsigned char texels[LT_BC7_TEXELS][4]) {
    for (size_t y = 0; y < 4; y++) {
        const unsigned char *row = picture.pixels + 4 * picture.width * LT_MIN(top + y, picture.height - 1);
        for (size_t x = 0; x < 4; x++) memcpy(texels[4 * y + x], row + 4 * LT_MIN(left + x, picture.width - 1), 4);
    }
}

void lt_bc7_encode(LtPicture picture, bool is_premultiplied, unsigned char *blocks) {
    unsigned char texels[LT_BC7_TEXELS][4], before[LT_BC7_TEXELS][4];
    for (size_t top = 0; top < picture.height; top += 4) {
        for (size_t left = 0; left < picture.width; left += 4, blocks += LT_BC7_BLOCK_SIZE) {
            gather(picture, left, top, texels);
            if (left > 0 && memcmp(texels, before, sizeof texels) == 0) {
                memcpy(blocks, blocks - LT_BC7_BLOCK_SIZE, LT_BC7_BLOCK_SIZE);
            } else {
                write_block(choose(texels, is_premultiplied), blocks);
            }
            memcpy(before, texels, sizeof texels);
        }
    }
}
