/* From an outline font's coverage to its Font and atlas. The steps run from the bottom of this file to its top. */
#include "base/text.h"
#include "types/font/work.h"

#include <string.h>

/* As in raylib's own atlases. The white corner is there for SetShapesTexture. */
enum { PADDING = 4, WHITE_CORNER = LT_WHITE_CORNER_ROWS - 1 };

static void note_missing_glyphs(LtFontWork *work) {
    const LtGlyphs *glyphs = &work->baked.glyphs;
    if (glyphs->count >= work->charset.count) return;
    bool has_latin = false;
    for (size_t i = 0; i < glyphs->count; i++) has_latin |= lt_ascii_lower((char)glyphs->items[i].codepoint) == 'a';
    work->details->has_unreported_gaps = !work->has_own_charset && !has_latin && work->damaged_count == 0;
    if (work->details->has_unreported_gaps) return;

    size_t first = 0;
    while (first < glyphs->count && glyphs->items[first].codepoint == work->charset.codepoints[first]) first++;
    bool has_question_mark = false;
    for (size_t i = 0; i < glyphs->count; i++) has_question_mark |= glyphs->items[i].codepoint == '?';

    LtBuffer *warning = lt_font_next_flaw(work);
    lt_buffer_printf(warning, "the font lacks %zu of the %zu characters that were asked for, starting with U+%04X",
                     work->charset.count - glyphs->count, work->charset.count,
                     (unsigned)work->charset.codepoints[first]);
    if (work->damaged_count > 0) {
        lt_buffer_printf(warning, " (it has %zu of them with damaged outlines, starting with U+%04X)",
                         work->damaged_count, (unsigned)work->first_damaged);
    }
    lt_buffer_printf(warning, ", and they will show as %s; use a font that has them, or do not ask for them",
                     has_question_mark ? "'?'" : "its first glyph");
}

static LtStatus fill_atlas(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    if (!lt_font_fill_atlas(load, &work->baked.glyphs)) return LT_OK;
    const size_t width = (size_t)work->atlas.width;
    const size_t height = (size_t)work->atlas.height;
    for (size_t y = height - WHITE_CORNER; y < height; y++) {
        memset((unsigned char *)work->atlas.data + ((y + 1) * width - WHITE_CORNER) * 2, 0xFF, WHITE_CORNER * 2);
    }
    note_missing_glyphs(work);
    return lt_font_go_on_with(work, NULL);
}

static LtStatus arrange(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    LtAtlasSize size;
    LT_TRY(lt_font_arrange(load, &work->baked.glyphs, PADDING, &size));
    size.height += LT_WHITE_CORNER_ROWS;
    LT_TRY(lt_font_allocate_atlas(load, &work->baked.glyphs, size));
    return lt_font_go_on_with(work, fill_atlas);
}

static void whiten(unsigned char *restrict grey_alpha, const unsigned char *restrict coverage, size_t count) {
    for (size_t i = 0; i < count; i++) {
        grey_alpha[2 * i] = 0xFF;
        grey_alpha[2 * i + 1] = coverage[i];
    }
}

/* The glyphs' images lie end to end, as their coverage does. */
static LtStatus fill_images(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    const Font *font = lt_load_value(load);
    const LtBuffer *coverage = &work->baked.coverage;
    const size_t count = LT_MIN(coverage->size - work->progress, LT_FONT_STEP_BYTES / 2);
    if (count == 0) return lt_font_go_on_with(work, arrange);
    whiten((unsigned char *)font->glyphs[0].image.data + 2 * work->progress, coverage->data + work->progress, count);
    work->progress += count;
    return LT_OK;
}

LtStatus lt_font_assemble(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    Font *font = lt_load_value(load);
    font->baseSize = work->baked.size;
    font->glyphPadding = PADDING;
    LT_TRY(lt_font_make_glyphs(load, &work->baked.glyphs, PIXELFORMAT_UNCOMPRESSED_GRAY_ALPHA));
    return lt_font_go_on_with(work, fill_images);
}
