/* TTF, OTF and TTC: rasterised by raylib, or read as a pack has baked them. */
#include "base/hash.h"
#include "types/font/cook.h"
#include "types/font/work.h"
#include "types/loading.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* As in raylib's own atlases. The white corner is there for SetShapesTexture. */
enum { PADDING = 4, WHITE_CORNER = 3 };

/* About how much is rasterised between two looks at the frame's budget. */
enum { BATCH_PIXELS = 64 * 1024 };

LtStatus lt_font_open_outlines(LtLoad *load, LtBytes file) {
    LtFontWork *work = lt_load_work(load);
    LtError error;
    work->extracted.allocator = lt_allocator_of(load);
    const LtStatus status = lt_sfnt_open(file, (uint32_t)work->face, &work->extracted, &work->sfnt, &error);
    if (work->sfnt.bytes.data != file.data) lt_load_drop(load, file);
    return lt_pass_on(load, NULL, status, &error);
}

static LtStatus keep_glyph(LtLoad *load, const GlyphInfo *made) {
    LtBakedFont *baked = &((LtFontWork *)lt_load_work(load))->baked;
    const bool has_pixels = made->image.data != NULL;
    const LtGlyph glyph = {
        .codepoint = made->value,
        .width = has_pixels ? made->image.width : 0,
        .height = has_pixels ? made->image.height : 0,
        .offset_x = made->offsetX,
        .offset_y = made->offsetY,
        .advance = made->advanceX,
    };
    const int reach = LT_MAX(LT_MAX(abs(glyph.offset_x), abs(glyph.offset_y)), abs(glyph.advance));
    const size_t area = (size_t)glyph.width * (size_t)glyph.height;
    if (LT_MAX(reach, LT_MAX(glyph.width, glyph.height)) > LT_GLYPH_MEASURE_LIMIT ||
        area > lt_limits_of(load)->image_pixels - baked->coverage.size) {
        return lt_load_fail(load, LT_TOO_LARGE,
                            "the glyphs pass the limit of %zu pixels; use a smaller size or fewer characters, or "
                            "raise limits.image_pixels",
                            lt_limits_of(load)->image_pixels);
    }
    lt_buffer_append(&baked->coverage, made->image.data, area);
    const bool kept = !baked->coverage.failed && LT_PUSH(lt_allocator_of(load), &baked->glyphs, glyph);
    return kept ? LT_OK : lt_fail_for_memory(load);
}

static LtStatus rasterise_batch(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    const size_t most = 1 + BATCH_PIXELS / ((size_t)work->size * (size_t)work->size);
    const size_t count = LT_MIN(most, work->charset.count - work->rasterised);
    int made_count = 0;
    GlyphInfo *made = LoadFontData(work->sfnt.bytes.data, (int)work->sfnt.bytes.size, work->size,
                                   work->charset.codepoints + work->rasterised, (int)count, FONT_DEFAULT, &made_count);
    work->rasterised += count;
    work->was_read |= made != NULL;
    LtStatus status = LT_OK;
    for (int i = 0; made && i < made_count && status == LT_OK; i++) status = keep_glyph(load, &made[i]);
    UnloadFontData(made, made_count);
    return status;
}

static LtStatus fail_without_glyphs(LtLoad *load) {
    const LtFontWork *work = lt_load_work(load);
    if (!work->was_read) {
        return lt_load_fail(load, LT_UNSUPPORTED,
                            "raylib cannot read the font: either the outlines are damaged and the font must be "
                            "exported again, or raylib was built without TTF and must be configured with "
                            "-DCMAKE_C_FLAGS=-DSUPPORT_FILEFORMAT_TTF=1");
    }
    char example[48] = "";
    if (work->sfnt.first_codepoint != 0) {
        snprintf(example, sizeof example, ", which lie in chars=0x%" PRIX32 "-0x%" PRIX32, work->sfnt.first_codepoint,
                 work->sfnt.last_codepoint);
    }
    return lt_load_fail(load, LT_BAD_DATA,
                        "the font has none of the %zu characters that were asked for; use the chars option to ask "
                        "for glyphs that it has%s",
                        work->charset.count, example);
}

LtStatus lt_font_rasterise(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    do {
        LT_TRY(rasterise_batch(load));
    } while (work->rasterised < work->charset.count && !lt_load_should_yield(load));
    if (work->rasterised < work->charset.count) return LT_PENDING;

    /* An icon font often has a space and nothing else of the alphabet. */
    const LtGlyphs *glyphs = &work->baked.glyphs;
    const bool only_space = glyphs->count == 1 && glyphs->items[0].codepoint == ' ' && work->charset.count > 1;
    if (glyphs->count == 0 || only_space) return fail_without_glyphs(load);
    if (work->extracted.data) {
        lt_buffer_free(&work->extracted);
    } else {
        lt_load_drop(load, work->sfnt.bytes);
    }
    work->baked.size = work->size;
    return LT_OK;
}

LtStatus lt_font_read_baked(LtLoad *load, LtLoadFile *file) {
    LtFontWork *work = lt_load_work(load);
    LtBytes bytes;
    LtError error;
    LT_TRY(lt_load_file_read_all(file, &bytes));
    const LtStatus status = lt_baked_font_read(bytes, lt_limits_of(load), &work->baked, &error);
    lt_load_drop(load, bytes);
    lt_load_file_close(file);
    return lt_pass_on(load, NULL, status, &error);
}

static void warn_of_missing(LtLoad *load) {
    const LtFontWork *work = lt_load_work(load);
    const LtGlyphs *glyphs = &work->baked.glyphs;
    if (glyphs->count >= work->charset.count) return;
    size_t first = 0;
    while (first < glyphs->count && glyphs->items[first].codepoint == work->charset.codepoints[first]) first++;
    lt_load_warn(load,
                 "the font lacks %zu of the %zu characters that were asked for, starting with U+%04X, and they will "
                 "show as '?'; use a font that has them, or leave them out of chars",
                 work->charset.count - glyphs->count, work->charset.count, (unsigned)work->charset.codepoints[first]);
}

static void whiten(unsigned char *restrict grey_alpha, const unsigned char *restrict coverage, size_t count) {
    for (size_t i = 0; i < count; i++) {
        grey_alpha[2 * i] = 0xFF;
        grey_alpha[2 * i + 1] = coverage[i];
    }
}

LtStatus lt_font_assemble_outlines(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    Font *font = lt_load_value(load);
    LtGlyphs *glyphs = &work->baked.glyphs;
    font->baseSize = work->baked.size;
    font->glyphPadding = PADDING;
    LT_TRY(lt_font_make_glyphs(load, glyphs, PIXELFORMAT_UNCOMPRESSED_GRAY_ALPHA));
    whiten(font->glyphs[0].image.data, work->baked.coverage.data, work->baked.coverage.size);

    LtAtlasSize size;
    LtError error;
    LT_TRY(lt_pass_on(load, NULL, lt_glyphs_arrange(glyphs, PADDING, lt_allocator_of(load), &size, &error), &error));
    size.height += 1 + WHITE_CORNER;
    LT_TRY(lt_font_make_atlas(load, glyphs, size));
    for (size_t y = size.height - WHITE_CORNER; y < size.height; y++) {
        memset((unsigned char *)work->atlas.data + ((y + 1) * size.width - WHITE_CORNER) * 2, 0xFF, WHITE_CORNER * 2);
    }
    warn_of_missing(load);
    return LT_OK;
}

void lt_font_write_key(const LtFontWork *work, char key[LT_FONT_KEY_SIZE]) {
    uint64_t hash = (uint64_t)work->face;
    for (size_t i = 0; i < work->charset.count; i++) {
        hash = lt_hash_mix(hash, (uint64_t)work->charset.codepoints[i] << 32);
    }
    snprintf(key, LT_FONT_KEY_SIZE, "font%d-%d-%016" PRIx64, LT_BAKED_FONT_VERSION, work->size, hash);
}

bool lt_font_cook_key(LtLoad *load, char key[LT_FONT_KEY_SIZE]) {
    const LtFontWork *work = lt_load_work(load);
    lt_font_write_key(work, key);
    return work->baked.glyphs.count > 0;
}

LtStatus lt_font_cook(LtLoad *load, LtBuffer *out) {
    const LtFontWork *work = lt_load_work(load);
    LtError error;
    return lt_pass_on(load, NULL, lt_baked_font_write(&work->baked, out, &error), &error);
}
