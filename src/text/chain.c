#include "text/chain.h"

#include "base/hash.h"
#include "formats/characters.h"
#include "store/client.h"

#include <stdlib.h>

/* Where the baseline of a bitmap font that does not state it is taken to be. */
#define USUAL_ASCENT 0.8F

static uint64_t identity_of(const LtScope *scope, const LtAsset *id, const void *value) {
    return lt_hash_mix(lt_hash_mix((uintptr_t)id, (uintptr_t)value), id ? lt_asset_revision(scope, id) : 0);
}

static LtChainFace bitmap_face(const Font *font, const LtFontDetails *details) {
    const float height = (float)LT_MAX(font->baseSize, 1);
    return (LtChainFace){.bitmap = font,
                         .kerning = details ? &details->kerning : NULL,
                         .scale = 1 / height,
                         .ascent = details && details->baseline > 0 ? (float)details->baseline : USUAL_ASCENT * height};
}

/* Two outline fonts get the same size of em, as in a browser. Their heights may differ by half. */
static LtChainFace outline_face(const LtChain *chain, const LtFontFile *face) {
    const LtChainFace *first = chain->count > 0 ? &chain->faces[0] : NULL;
    const float scale = first && first->outlines
                            ? first->scale * (float)first->outlines->info.units_per_em / (float)face->info.units_per_em
                            : 1 / (float)face->info.height;
    return (LtChainFace){.outlines = face, .scale = scale, .ascent = (float)face->info.ascent};
}

static void add_face(LtChain *chain, LtChainFace face, const LtAsset *id, uint64_t identity) {
    face.id = id;
    face.identity = identity;
    chain->faces[chain->count++] = face;
    chain->identity = lt_hash_mix(chain->identity, identity);
}

/* For a font that was loaded before the store drew any text. False if the face has failed, or is still loading. */
static bool load_face_now(LtScope *scope, const LtAsset *id) {
    if (!lt_store_is_in_callback(lt_scope_store(scope))) return lt_asset_wait(scope, id) == LT_OK;
    lt_acquire(scope, id);
    return lt_asset_status(scope, id) == LT_OK;
}

static void add_named_face(LtChain *chain, LtScope *scope, LtFontDetails *details, size_t number) {
    LtStore *store = lt_scope_store(scope);
    const LtAsset **id = &details->face_ids[number];
    if (!*id) *id = lt_asset_id(store, lt_font_file_type.name, details->face_names[number]);
    const bool is_held = *id && (details->has_brought_faces || load_face_now(scope, *id));
    const LtFontFile *face = is_held ? lt_asset_value(scope, &lt_font_file_type, *id) : NULL;
    if (!face || (!face->typeface && !face->bitmap)) {
        chain->is_complete = false;
    } else if (face->bitmap) {
        add_face(chain, bitmap_face(face->bitmap, lt_font_details_of(store, face->bitmap)), *id,
                 identity_of(scope, *id, face));
    } else {
        add_face(chain, outline_face(chain, face), *id, identity_of(scope, *id, face));
    }
}

bool lt_chain_make(LtScope *scope, LtFontId id, LtChain *chain) {
    const Font *font = lt_asset_value(scope, &lt_font_type, id);
    if (!font || !font->glyphs) return false;
    LtFontDetails *details = lt_font_details_of(lt_scope_store(scope), font);
    chain->count = 0;
    chain->size = (float)font->baseSize;
    chain->identity = 0;
    chain->is_complete = details || (id && lt_asset_status(scope, id) == LT_OK);

    if (details && details->face_names[0]) add_named_face(chain, scope, details, 0);
    /* An outline font whose file cannot be had still has the glyphs that were baked. */
    if (chain->count == 0)
        add_face(chain, bitmap_face(font, details), LT_ASSET(id), identity_of(scope, LT_ASSET(id), font));
    for (size_t i = 1; details && i < details->face_count; i++) add_named_face(chain, scope, details, i);
    chain->baseline = chain->faces[0].ascent * chain->faces[0].scale;
    return true;
}

/* ---- Glyphs ---- */

static int compare_codepoint(const void *codepoint, const void *glyph) {
    return *(const int *)codepoint - ((const GlyphInfo *)glyph)->value;
}

/* The glyphs of a bitmap font are nearly always in order. */
static uint32_t find_in_bitmap(const Font *font, int codepoint) {
    const size_t count = (size_t)font->glyphCount;
    const GlyphInfo *found = bsearch(&codepoint, font->glyphs, count, sizeof *found, compare_codepoint);
    for (size_t i = 0; !found && i < count; i++) {
        if (font->glyphs[i].value == codepoint) found = &font->glyphs[i];
    }
    return found ? (uint32_t)(found - font->glyphs) + 1 : 0;
}

uint32_t lt_chain_face_find(const LtChainFace *face, uint32_t codepoint) {
    if (face->outlines) return lt_typeface_index_of(face->outlines->typeface, codepoint);
    return find_in_bitmap(face->bitmap, (int)codepoint);
}

float lt_chain_face_advance(const LtChainFace *face, uint32_t index) {
    if (face->outlines) return (float)lt_typeface_advance(face->outlines->typeface, index);
    if (index == 0) return 0;
    const int advance = face->bitmap->glyphs[index - 1].advanceX;
    return advance != 0 ? (float)advance : face->bitmap->recs[index - 1].width;
}

static float kerning_between(const LtChainFace *face, uint32_t left, uint32_t right) {
    if (left == 0 || right == 0) return 0;
    if (face->outlines) return (float)lt_typeface_kerning(face->outlines->typeface, left, right);
    if (!face->kerning || face->kerning->count == 0) return 0;
    const LtKerningPair key = {face->bitmap->glyphs[left - 1].value, face->bitmap->glyphs[right - 1].value, 0};
    const LtKerningPair *pair =
        bsearch(&key, face->kerning->items, face->kerning->count, sizeof key, lt_kerning_pair_compare);
    return pair ? (float)pair->amount : 0;
}

bool lt_chain_face_shape(const LtChainFace *face, const LtRun *run, const LtAllocator *allocator,
                         LtShapedGlyphs *glyphs) {
    if (face->outlines && face->outlines->shaping)
        return lt_linked_shaper()->shape(face->outlines->shaping, run, glyphs);
    if (!LT_RESERVE(allocator, glyphs, glyphs->count + run->count)) return false;
    LtShapedGlyph *before = NULL;
    for (size_t i = 0; i < run->count; i++) {
        const size_t at = run->start + (run->is_right_to_left ? run->count - 1 - i : i);
        if (lt_character_is_invisible(run->line[at])) continue;
        uint32_t index = lt_chain_face_find(face, run->line[at]);
        if (index == 0 && lt_character_is_space(run->line[at])) index = lt_chain_face_find(face, ' ');
        if (before) before->advance += kerning_between(face, before->index, index);
        before = &glyphs->items[glyphs->count++];
        *before = (LtShapedGlyph){index, (uint32_t)at, .advance = lt_chain_face_advance(face, index)};
    }
    return true;
}
