#include "types/font/parse/baked_font.h"

#include "base/cursor.h"
#include "types/font/parse/charset.h"

#define MAGIC "LTFN"
enum { GLYPH_RECORD_SIZE = 14 };

LtStatus lt_baked_font_write(const LtBakedFont *font, LtBuffer *out, LtError *error) {
    lt_buffer_append_string(out, MAGIC);
    lt_buffer_append_le(out, LT_BAKED_FONT_VERSION, 4);
    lt_buffer_append_le(out, (uint64_t)font->size, 4);
    lt_buffer_append_le(out, font->glyphs.count, 4);
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const LtGlyph *glyph = &font->glyphs.items[i];
        const int measures[] = {glyph->width, glyph->height, glyph->offset_x, glyph->offset_y, glyph->advance};
        lt_buffer_append_le(out, (uint64_t)glyph->codepoint, 4);
        for (size_t m = 0; m < LT_COUNT(measures); m++) lt_buffer_append_le(out, (uint16_t)measures[m], 2);
    }
    if (font->coverage.size > 0) LT_TRY(lt_lz4_compress(lt_buffer_bytes(&font->coverage), out, error));
    return out->failed ? lt_fail_memory(error) : LT_OK;
}

static LtStatus fail_damaged(LtError *error) {
    return lt_fail(error, LT_BAD_DATA, "the baked font in the pack is damaged; run 'lantern pack' again");
}

static LtStatus read_glyphs(LtCursor *cursor, size_t count, LtBakedFont *font, LtError *error) {
    if (!LT_RESERVE(font->coverage.allocator, &font->glyphs, count)) return lt_fail_memory(error);
    for (uint32_t previous = 0; font->glyphs.count < count;) {
        const uint32_t codepoint = lt_cursor_le32(cursor);
        LtGlyph glyph = {.codepoint = (int)codepoint};
        int *const measures[] = {&glyph.width, &glyph.height, &glyph.offset_x, &glyph.offset_y, &glyph.advance};
        for (size_t m = 0; m < LT_COUNT(measures); m++) *measures[m] = (int16_t)lt_cursor_le16(cursor);
        if (codepoint <= previous || codepoint > LT_LAST_CODEPOINT || glyph.width < 0 || glyph.height < 0) {
            return fail_damaged(error);
        }
        font->glyphs.items[font->glyphs.count++] = glyph;
        previous = codepoint;
    }
    return LT_OK;
}

static LtStatus open_coverage(LtBytes block, const LtLimits *limits, LtBakedFont *font, LtError *error) {
    const uint64_t area = lt_glyphs_area(&font->glyphs);
    if (area / LT_LZ4_BEST_RATIO > block.size) return fail_damaged(error);
    if (area > limits->image_pixels) {
        return lt_fail(error, LT_TOO_LARGE, "the baked font has over %zu pixels; raise limits.image_pixels",
                       limits->image_pixels);
    }
    if (area == 0) return LT_OK;
    unsigned char *coverage = lt_buffer_extend(&font->coverage, (size_t)area);
    if (!coverage) return lt_fail_memory(error);
    font->packed = (LtLz4Reader){lt_cursor(block), coverage, (size_t)area, 0};
    return LT_OK;
}

LtStatus lt_baked_font_open(LtBytes file, const LtLimits *limits, LtBakedFont *font, LtError *error) {
    LtCursor cursor = lt_cursor(file);
    if (!lt_cursor_accept(&cursor, MAGIC, 4)) return fail_damaged(error);
    const uint32_t version = lt_cursor_le32(&cursor);
    const uint32_t size = lt_cursor_le32(&cursor);
    const uint32_t count = lt_cursor_le32(&cursor);
    if (version > LT_BAKED_FONT_VERSION) {
        return lt_fail(error, LT_UNSUPPORTED,
                       "the font was baked in format %u, and this Lantern reads up to %d; update Lantern or pack again",
                       (unsigned)version, LT_BAKED_FONT_VERSION);
    }
    if (version == 0 || size == 0 || size > LT_GLYPH_MEASURE_LIMIT || count == 0 ||
        count > lt_cursor_left(&cursor) / GLYPH_RECORD_SIZE) {
        return fail_damaged(error);
    }
    if (count > limits->glyphs) {
        return lt_fail(error, LT_TOO_LARGE, "the baked font has over %zu glyphs; raise limits.glyphs", limits->glyphs);
    }
    font->size = (int)size;
    LT_TRY(read_glyphs(&cursor, count, font, error));
    return open_coverage(lt_cursor_take(&cursor, lt_cursor_left(&cursor)), limits, font, error);
}

LtStatus lt_baked_font_unpack(LtBakedFont *font, size_t amount, LtError *error) {
    const LtStatus status = font->coverage.size > 0 ? lt_lz4_read(&font->packed, amount, error) : LT_OK;
    return status == LT_BAD_DATA ? fail_damaged(error) : status;
}

void lt_baked_font_free(LtBakedFont *font) {
    lt_free(font->coverage.allocator, font->glyphs.items);
    font->glyphs = (LtGlyphs){0};
    lt_buffer_free(&font->coverage);
}
