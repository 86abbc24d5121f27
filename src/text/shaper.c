/* Shaping, by HarfBuzz. */
#include "text/shaper.h"

#include <hb.h>

struct LtShapingFont {
    const LtAllocator *allocator;
    hb_font_t *font;
    hb_buffer_t *buffer;
};

/* The typeface reads more kinds of character map than HarfBuzz does, and the two must agree on what the font has. */
static hb_bool_t find_glyph(hb_font_t *font, void *typeface, hb_codepoint_t codepoint, hb_codepoint_t *glyph,
                            void *unused) {
    (void)font, (void)unused;
    *glyph = lt_typeface_index_of(typeface, codepoint);
    return *glyph != 0;
}

/* Its units are the font's own. HarfBuzz gives an empty object, and not NULL, if memory ran out. */
static hb_font_t *create_font(LtTypeface *typeface, int face_number) {
    const LtTypefaceInfo info = lt_typeface_info(typeface);
    hb_blob_t *blob =
        hb_blob_create((const char *)info.sfnt.data, (unsigned)info.sfnt.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, (unsigned)face_number);
    hb_font_t *plain = hb_font_create(face);
    if (info.style_number > 0) hb_font_set_var_named_instance(plain, info.style_number - 1);
    hb_font_t *font = hb_font_create_sub_font(plain);
    hb_font_funcs_t *calls = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(calls, find_glyph, NULL, NULL);
    hb_font_set_funcs(font, calls, typeface, NULL);
    hb_font_funcs_destroy(calls);
    hb_font_destroy(plain);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return font;
}

static bool shape(LtShapingFont *font, const LtRun *run, LtShapedGlyphs *glyphs) {
    hb_buffer_t *buffer = font->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_direction(buffer, run->is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, hb_script_from_iso15924_tag(run->script));
    hb_buffer_set_language(buffer, hb_language_from_string(run->language, -1));
    hb_buffer_set_flags(buffer, run->start == 0 ? HB_BUFFER_FLAG_BOT : HB_BUFFER_FLAG_DEFAULT);
    hb_buffer_add_codepoints(buffer, run->line, (int)run->line_length, (unsigned)run->start, (int)run->count);
    hb_shape(font->font, buffer, NULL, 0);

    unsigned count = 0;
    const hb_glyph_info_t *found = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    if (!hb_buffer_allocation_successful(buffer) || !LT_RESERVE(font->allocator, glyphs, glyphs->count + count))
        return false;
    for (unsigned i = 0; i < count; i++) {
        glyphs->items[glyphs->count++] =
            (LtShapedGlyph){found[i].codepoint, found[i].cluster, (float)places[i].x_advance, (float)places[i].x_offset,
                            (float)places[i].y_offset};
    }
    return true;
}

static void close_font(LtShapingFont *font) {
    hb_buffer_destroy(font->buffer);
    hb_font_destroy(font->font);
    lt_free(font->allocator, font);
}

static LtShapingFont *open_font(LtTypeface *typeface, int face, const LtAllocator *allocator) {
    LtShapingFont *font = lt_allocate(allocator, sizeof *font);
    if (!font) return NULL;
    *font = (LtShapingFont){allocator, create_font(typeface, face), hb_buffer_create()};

    /* HarfBuzz checks a font's tables when it first shapes with them. That is better done here than in a frame. */
    LtShapedGlyphs glyphs = {0};
    const uint32_t letter = 'a';
    const bool works = shape(font, &(LtRun){&letter, 1, 0, 1, .script = HB_SCRIPT_LATIN, .language = ""}, &glyphs);
    lt_free(allocator, glyphs.items);
    if (works) return font;
    close_font(font);
    return NULL;
}

const LtShaper *lt_linked_shaper(void) {
    static const LtShaper shaper = {.analyse = lt_bidi_analyse, .open = open_font, .close = close_font, .shape = shape};
    return &shaper;
}
