/* TTF, OTF, TTC and WOFF: rasterised from their outlines. */
#include "formats/characters.h"
#include "types/font/work.h"
#include "types/loading.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool may_be_blank(int codepoint) {
    return lt_character_is_space((uint32_t)codepoint) || lt_character_is_invisible((uint32_t)codepoint);
}

static LtStatus check_limits(LtLoad *load, const LtGlyph *glyph) {
    const LtFontWork *work = lt_load_work(load);
    const int reach = LT_MAX(LT_MAX(abs(glyph->offset_x), abs(glyph->offset_y)), glyph->advance);
    if (LT_MAX(reach, LT_MAX(glyph->width, glyph->height)) > LT_GLYPH_MEASURE_LIMIT) {
        return lt_load_fail(load, LT_TOO_LARGE, "the glyph of U+%04X reaches over %d pixels; use a smaller size",
                            (unsigned)glyph->codepoint, LT_GLYPH_MEASURE_LIMIT);
    }
    const size_t most = lt_limits_of(load)->image_pixels;
    if ((size_t)glyph->width * (size_t)glyph->height <= most - work->baked.coverage.size) return LT_OK;
    return lt_load_fail(load, LT_TOO_LARGE,
                        "the glyphs pass the limit of %zu pixels; use a smaller size or fewer characters, or raise "
                        "limits.image_pixels",
                        most);
}

static LtStatus leave_out_damaged(LtFontWork *work, int codepoint) {
    if (work->damaged_count++ == 0) work->first_damaged = codepoint;
    return LT_OK;
}

static LtStatus rasterise_glyph(LtLoad *load, int codepoint) {
    LtFontWork *work = lt_load_work(load);
    LtGlyph glyph;
    LtError error;
    const LtStatus status = lt_typeface_load_glyph(work->typeface, codepoint, work->size, &glyph, &error);
    if (status == LT_NOT_FOUND) return LT_OK;
    if (status == LT_BAD_DATA) return leave_out_damaged(work, codepoint);
    LT_TRY(lt_pass_on(load, NULL, status, &error));
    if (glyph.width == 0 && work->sfnt.lacks_outlines && !may_be_blank(codepoint)) {
        return leave_out_damaged(work, codepoint);
    }

    /* raylib gives these two spaces a clear image of their whole size. */
    const bool is_space = codepoint == ' ' || codepoint == 0x3000;
    if (is_space) {
        const int advance = LT_MAX(glyph.advance, 0);
        glyph = (LtGlyph){codepoint, .width = advance, .height = advance > 0 ? work->size : 0, .advance = advance};
    }
    LT_TRY(check_limits(load, &glyph));

    LtBuffer *all = &work->baked.coverage;
    const size_t area = (size_t)glyph.width * (size_t)glyph.height;
    if (area > 0) {
        unsigned char *coverage = lt_buffer_extend(all, area);
        if (!coverage) return lt_fail_for_memory(load);
        memset(coverage, 0, area);
        if (!is_space && !lt_typeface_draw_glyph(work->typeface, &glyph, coverage)) {
            lt_buffer_truncate(all, all->size - area);
            return leave_out_damaged(work, codepoint);
        }
    }
    return LT_PUSH(lt_allocator_of(load), &work->baked.glyphs, glyph) ? LT_OK : lt_fail_for_memory(load);
}

static LtStatus fail_without_glyphs(LtLoad *load) {
    const LtFontWork *work = lt_load_work(load);
    uint32_t first = 0;
    uint32_t last = 0;
    if (!lt_typeface_range(work->typeface, &first, &last)) {
        return lt_load_fail(load, LT_BAD_DATA, "the font has no characters; copy or export it again");
    }
    return lt_load_fail(load, LT_BAD_DATA,
                        "the font has none of the %zu characters that were asked for; use the chars option to ask "
                        "for glyphs that it has, which lie in chars=0x%" PRIX32 "-0x%" PRIX32,
                        work->charset.count, first, last);
}

/* One bad glyph does not stop a font. A file that has lost glyphs that are wanted, or has none to give, does. */
static LtStatus judge_glyphs(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    const LtGlyphs *glyphs = &work->baked.glyphs;
    /* An icon font often has a space and nothing else of the alphabet. */
    const bool only_space = glyphs->count == 1 && glyphs->items[0].codepoint == ' ' && work->charset.count > 1;
    const bool has_none = glyphs->count == 0 || only_space;
    if (work->damaged_count > 0 && (has_none || work->sfnt.lacks_outlines)) {
        return lt_load_fail(load, LT_BAD_DATA,
                            "%s, and %zu of the glyphs that were asked for are lost, starting with U+%04X; copy or "
                            "download it again",
                            work->sfnt.flaw[0] ? work->sfnt.flaw : "the font is damaged", work->damaged_count,
                            (unsigned)work->first_damaged);
    }
    if (has_none && (work->has_own_charset || !lt_typeface_has_other_script(work->typeface)))
        return fail_without_glyphs(load);
    /* Such a font serves lt_text_draw, and a Font must have a glyph. */
    if (glyphs->count == 0) {
        const LtGlyph space = {' ', .advance = LT_MAX(work->size / 4, 1)};
        if (!LT_PUSH(lt_allocator_of(load), &work->baked.glyphs, space)) return lt_fail_for_memory(load);
    }
    if (work->sfnt.flaw[0]) {
        lt_buffer_printf(lt_font_next_flaw(work), "%s, which these glyphs do not need; copy or download it again",
                         work->sfnt.flaw);
    }
    return LT_OK;
}

static LtStatus rasterise(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    if (work->progress < work->charset.count) return rasterise_glyph(load, work->charset.codepoints[work->progress++]);

    LT_TRY(judge_glyphs(load));
    lt_typeface_close(work->typeface);
    work->typeface = NULL;
    if (work->repaired.data) {
        lt_buffer_free(&work->repaired);
    } else {
        lt_load_drop(load, work->sfnt.bytes);
    }
    work->baked.size = work->size;
    return lt_font_go_on_with(work, lt_font_assemble);
}

LtStatus lt_font_open_typeface(LtLoad *load, LtBytes file, LtBuffer *repaired, LtSfnt *sfnt, LtTypeface **typeface) {
    int face = 0;
    LT_TRY(lt_load_option_int(load, "face", 0, UINT16_MAX, &face));
    LtError error;
    repaired->allocator = lt_allocator_of(load);
    LtStatus status = lt_sfnt_open(file, (uint32_t)face, lt_limits_of(load)->file_bytes, repaired, sfnt, &error);
    if (sfnt->bytes.data != file.data) lt_load_drop(load, file);
    if (status == LT_OK) {
        status = lt_typeface_open(sfnt, face, lt_load_option(load, "style"), lt_allocator_of(load), typeface, &error);
    }
    return lt_pass_on(load, NULL, status, &error);
}

LtStatus lt_font_open_outlines(LtLoad *load, LtBytes file) {
    LtFontWork *work = lt_load_work(load);
    LT_TRY(lt_font_open_typeface(load, file, &work->repaired, &work->sfnt, &work->typeface));
    return lt_font_go_on_with(work, rasterise);
}
