/* What a store keeps for drawing text. */
#ifndef LT_TEXT_STATE_H
#define LT_TEXT_STATE_H

#include "text/glyph_cache.h"
#include "text/layout_cache.h"

/* A rectangle of a texture, and where it is drawn. */
typedef struct LtQuad {
    Texture2D texture;
    Rectangle source, place;
} LtQuad;

typedef struct LtTextState {
    LtStore *store;
    LtLayoutCache layouts;
    LtGlyphCache glyphs;
    LT_ARRAY(LtQuad) quads; /* of the text that is being drawn */

    /* Since the last update. The second is what the new glyphs should have taken, going by their sizes. */
    double spent_ms, expected_ms;
    double last_work_ms;

    unsigned char *reported; /* a bit for each code point; NULL until one is missing */
    size_t report_count;
    bool has_face_type, has_reported_shaping, has_stopped;
} LtTextState;

/* How much of a layout is drawn, and where. */
typedef struct LtPainting {
    const LtChain *chain;
    const LtTextLayout *layout;
    Vector2 position;
    float size, line_height;
    size_t byte_count;
    Color color;
} LtPainting;

/* False if memory ran out. */
bool lt_text_paint(LtTextState *state, const LtPainting *painting);

#endif
