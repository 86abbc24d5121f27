/* Where each glyph of a text goes. Lengths are in sizes, so one layout serves a text at any size. */
#ifndef LT_TEXT_LAYOUT_H
#define LT_TEXT_LAYOUT_H

#include "formats/language_tag.h"
#include "text/chain.h"

#include <lantern/text.h>

typedef struct LtLayoutRequest {
    LtBytes text; /* not empty */
    const LtChain *chain;
    LtTag language;   /* with hyphens */
    float wrap_width; /* 0 is none */
    float letter_spacing;
    LtTextAlignment alignment;
} LtLayoutRequest;

typedef struct LtPlacedGlyph {
    uint32_t index;
    uint32_t line;
    uint32_t byte_count; /* the least that shows it */
    uint32_t face;       /* its place in the chain */
    float x, rise;       /* of its origin; the second is from the baseline */
    float reach;         /* where the pen is after it */
} LtPlacedGlyph;

typedef LT_ARRAY(uint32_t) LtCodepoints;

/* Zero is empty. */
typedef struct LtTextLayout {
    LT_ARRAY(LtPlacedGlyph) glyphs; /* line by line, from left to right */
    size_t line_count;
    float width;
    LtCodepoints missing; /* the characters that no face has, perhaps more than once */
    uint32_t unshaped;    /* one that needs the shaper, which is not linked; or 0 */
} LtTextLayout;

/* False if memory ran out. Free the layout even then. */
bool lt_text_layout_make(const LtLayoutRequest *request, const LtAllocator *allocator, LtTextLayout *layout);
void lt_text_layout_free(LtTextLayout *layout, const LtAllocator *allocator);

#endif
