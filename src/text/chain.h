/* A font with its fallbacks, as they are for one call. Lengths are in sizes: 1 is the height of a line. */
#ifndef LT_TEXT_CHAIN_H
#define LT_TEXT_CHAIN_H

#include "text/font_file.h"
#include "types/font/details.h"

/* A bitmap font's glyph has the index of its place in the Font, plus one. */
typedef struct LtChainFace {
    const LtFontFile *outlines; /* one of these two */
    const Font *bitmap;
    const LtKerningPairs *kerning; /* of a bitmap font; may be NULL */
    float scale;                   /* from its own units */
    float ascent;                  /* in its own units */
    uint64_t identity;             /* differs for each value of each asset */
    const LtAsset *id;
} LtChainFace;

typedef struct LtChain {
    LtChainFace faces[LT_MOST_FACES];
    size_t count; /* at least one */
    float size;   /* the font's own, in pixels */
    float baseline;
    uint64_t identity;
    bool is_complete; /* nothing in it is still loading, or is a placeholder */
} LtChain;

/* False if there is not even a placeholder. It waits for the faces that the font did not bring along. */
bool lt_chain_make(LtScope *scope, LtFontId id, LtChain *chain);

/* 0 if the face lacks the character. */
uint32_t lt_chain_face_find(const LtChainFace *face, uint32_t codepoint);
float lt_chain_face_advance(const LtChainFace *face, uint32_t index);

/* Appends a run's glyphs, from left to right. Without the shaper, and for a bitmap font, each character has its own
 * glyph, and they are only kerned. False if memory ran out. */
bool lt_chain_face_shape(const LtChainFace *face, const LtRun *run, const LtAllocator *allocator,
                         LtShapedGlyphs *glyphs);

#endif
