#include "types/font/parse/glyphs.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

void lt_glyph_note_zero_advance(LtGlyph *glyph) {
    enum { FIRST_COMBINING_MARK = 0x300 };
    const int codepoint = glyph->codepoint;
    const bool is_private = (codepoint >= 0xE000 && codepoint <= 0xF8FF) || codepoint >= 0xF0000;
    const bool lies_behind_pen = glyph->offset_x + glyph->width / 2 < 0;
    if (lies_behind_pen || (codepoint >= FIRST_COMBINING_MARK && !is_private)) glyph->advance = LT_MARK_ADVANCE;
}

uint64_t lt_glyphs_area(const LtGlyphs *glyphs) {
    uint64_t area = 0;
    for (size_t i = 0; i < glyphs->count; i++) {
        area += (uint64_t)glyphs->items[i].width * (uint64_t)glyphs->items[i].height;
    }
    return area;
}

static int compare_ranks(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static size_t row_width(const LtGlyphs *glyphs, int gap) {
    double area = 0;
    int widest = 0;
    for (size_t i = 0; i < glyphs->count; i++) {
        area += (double)(glyphs->items[i].width + gap) * (glyphs->items[i].height + gap);
        widest = LT_MAX(widest, glyphs->items[i].width);
    }
    return (size_t)fmax(ceil(sqrt(area)), widest + gap);
}

LtStatus lt_glyphs_arrange(LtGlyphs *glyphs, int padding, const LtAllocator *allocator, LtAtlasSize *size,
                           LtError *error) {
    /* Tallest first, so that a row wastes little; a rank is the height above the glyph's position in the list. */
    uint64_t *ranks = lt_allocate_zeroed(allocator, glyphs->count, sizeof *ranks);
    if (!ranks) return lt_fail_memory(error);
    for (size_t i = 0; i < glyphs->count; i++) ranks[i] = (uint64_t)(INT_MAX - glyphs->items[i].height) << 32 | i;
    qsort(ranks, glyphs->count, sizeof *ranks, compare_ranks);

    const size_t margin = (size_t)padding;
    const size_t gap = margin + 1;
    const size_t right = margin + row_width(glyphs, padding + 1);
    size_t x = margin;
    size_t y = margin;
    *size = (LtAtlasSize){1, 1};
    for (size_t i = 0; i < glyphs->count; i++) {
        LtGlyph *glyph = &glyphs->items[(uint32_t)ranks[i]];
        if (x + (size_t)glyph->width > right) {
            x = margin;
            y = size->height + 1;
        }
        glyph->x = (int)x;
        glyph->y = (int)y;
        size->width = LT_MAX(size->width, x + (size_t)glyph->width + margin);
        size->height = LT_MAX(size->height, y + (size_t)glyph->height + margin);
        x += (size_t)glyph->width + gap;
    }
    lt_free(allocator, ranks);
    return LT_OK;
}

int lt_kerning_pair_compare(const void *left, const void *right) {
    const LtKerningPair *a = left, *b = right;
    return a->first != b->first ? a->first - b->first : a->second - b->second;
}
