#include "text/line.h"

#include "formats/characters.h"

enum { SPACES_IN_A_TAB = 4 };

/* In sizes, for a font that has no glyph for a space. */
#define USUAL_SPACE 0.25F

static bool had_memory(LtTypesetter *typesetter, bool had) {
    if (!had) typesetter->failed = true;
    return had;
}

static void find_runs(LtTypesetter *typesetter, LtSpan line) {
    const LtCharacter *characters = typesetter->characters.items;
    typesetter->runs.count = 0;
    for (LtSpan run = {line.start, line.start}; run.start < line.end; run.start = run.end) {
        const LtCharacter first = characters[run.start];
        while (run.end < line.end && characters[run.end].face == first.face &&
               characters[run.end].level == first.level && characters[run.end].script == first.script) {
            run.end++;
        }
        if (!had_memory(typesetter, LT_PUSH(typesetter->allocator, &typesetter->runs, run))) return;
    }
}

static void reverse(LtSpan *first, LtSpan *last) {
    for (; first < last; first++, last--) {
        const LtSpan other = *first;
        *first = *last;
        *last = other;
    }
}

/* Rule L2 of Unicode's bidirectional algorithm: from the highest level down, turn each stretch at or above it around.
 */
static void order_runs(const LtTypesetter *typesetter) {
    const LtCharacter *characters = typesetter->characters.items;
    LtSpan *runs = typesetter->runs.items;
    const size_t count = typesetter->runs.count;
    int highest = 0;
    for (size_t i = 0; i < count; i++) highest = LT_MAX(highest, characters[runs[i].start].level);
    for (int level = highest; level > 0; level--) {
        for (size_t start = 0, end = 0; start < count; start = ++end) {
            while (end < count && characters[runs[end].start].level >= level) end++;
            if (end > start) reverse(&runs[start], &runs[end - 1]);
        }
    }
}

/* Notes those of the cluster's characters that the face lacks. */
static void note_missing(LtTypesetter *typesetter, const LtChainFace *face, size_t at) {
    const LtCharacters *characters = &typesetter->characters;
    do {
        const uint32_t codepoint = characters->codepoints[at];
        if (characters->items[at].is_invalid || lt_character_is_invisible(codepoint)) continue;
        if (lt_chain_face_find(face, codepoint) != 0) continue;
        had_memory(typesetter, LT_PUSH(typesetter->allocator, &typesetter->layout->missing, codepoint));
    } while (++at < characters->count && !characters->items[at].starts_cluster);
}

/* Returns whether there is anything to draw for a glyph that the face lacks. */
static bool stand_in(LtTypesetter *typesetter, const LtChainFace *face, size_t at, bool starts_cluster,
                     LtShapedGlyph *glyph) {
    if (lt_character_is_space(typesetter->characters.codepoints[at]) && starts_cluster) {
        glyph->advance = USUAL_SPACE / face->scale;
        return false;
    }
    if (starts_cluster) note_missing(typesetter, face, at);
    if (face->outlines && face->outlines->shows_missing) return true;
    glyph->index = lt_chain_face_find(face, '?');
    glyph->advance = lt_chain_face_advance(face, glyph->index);
    return glyph->index != 0;
}

static void place_run(LtTypesetter *typesetter, LtSpan line, LtSpan span, float *pen) {
    const LtLayoutRequest *request = typesetter->request;
    LtTextLayout *layout = typesetter->layout;
    LtCharacter *characters = typesetter->characters.items;
    const LtCharacter first = characters[span.start];
    const LtChainFace *face = &request->chain->faces[first.face];
    const LtRun run = {typesetter->characters.codepoints + line.start,
                       line.end - line.start,
                       span.start - line.start,
                       span.end - span.start,
                       first.level % 2 == 1,
                       first.script,
                       request->language.text};
    LtShapedGlyphs *shaped = &typesetter->shaped;
    shaped->count = 0;
    if (!had_memory(typesetter,
                    lt_chain_face_shape(face, &run, typesetter->allocator, shaped) &&
                        LT_RESERVE(typesetter->allocator, &layout->glyphs, layout->glyphs.count + shaped->count)))
        return;

    size_t last_missing = SIZE_MAX;
    for (size_t i = 0; i < shaped->count; i++) {
        LtShapedGlyph glyph = shaped->items[i];
        const size_t at = line.start + glyph.character;
        const bool is_missing = glyph.index == 0;
        const bool is_drawn = !is_missing || stand_in(typesetter, face, at, at != last_missing, &glyph);
        if (is_missing) last_missing = at;

        const float advance = glyph.advance * face->scale * (characters[at].is_tab ? (float)SPACES_IN_A_TAB : 1.0F);
        const bool ends_cluster = i + 1 == shaped->count || shaped->items[i + 1].character != glyph.character;
        const bool is_spaced = ends_cluster && characters[at].advance + advance != 0;
        if (is_drawn) {
            layout->glyphs.items[layout->glyphs.count++] =
                (LtPlacedGlyph){glyph.index,   (uint32_t)layout->line_count, characters[at].end,
                                first.face,    *pen + glyph.x * face->scale, glyph.y * face->scale,
                                *pen + advance};
        }
        const float step = advance + (is_spaced ? request->letter_spacing : 0);
        characters[at].advance += step;
        *pen += step;
    }
}

float lt_line_set(LtTypesetter *typesetter, LtSpan line) {
    for (size_t i = line.start; i < line.end; i++) typesetter->characters.items[i].advance = 0;
    find_runs(typesetter, line);
    order_runs(typesetter);
    float pen = 0;
    for (size_t i = 0; i < typesetter->runs.count; i++) place_run(typesetter, line, typesetter->runs.items[i], &pen);
    return pen != 0 ? LT_MAX(pen - typesetter->request->letter_spacing, 0) : 0;
}

void lt_typesetter_free(LtTypesetter *typesetter) {
    lt_characters_free(&typesetter->characters, typesetter->allocator);
    lt_free(typesetter->allocator, typesetter->runs.items);
    lt_free(typesetter->allocator, typesetter->shaped.items);
}
