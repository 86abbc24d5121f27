#include "types/pixels/parse/cooked_pixels.h"

#include "base/cursor.h"
#include "formats/deflate.h"
#include "formats/lz4.h"
#include "types/pixels/parse/bc7.h"
#include "types/pixels/parse/blocks.h"
#include "types/pixels/parse/image_faults.h"
#include "types/pixels/parse/png.h"
#include "types/pixels/parse/png_unfilter.h"
#include "types/pixels/parse/webp.h"

enum { MAGIC_SIZE = 8 };

/* ---- Sizes ------------------------------------------------------------------------------------------------------- */

size_t lt_cooked_pixels_strip_rows(const LtCookedPixels *cooked, size_t level) {
    enum { MACROBLOCK = 16, MOST_ROWS = 4096 };
    const size_t fitting = cooked->strip_size / (4 * lt_level_side(cooked->width, level));
    if (cooked->coding == LT_STRIPS_LZ4) return LT_MAX(fitting, 1);
    return LT_MIN(LT_MAX(fitting - fitting % MACROBLOCK, (size_t)MACROBLOCK), (size_t)MOST_ROWS);
}

size_t lt_cooked_pixels_size(const LtCookedPixels *cooked, size_t level, size_t rows) {
    const size_t width = lt_level_side(cooked->width, level);
    return cooked->keeps_blocks && rows > 0 ? lt_blocks_size(LT_BLOCKS_BC7, width, rows) : 4 * width * rows;
}

size_t lt_cooked_pixels_mipmaps_size(const LtCookedPixels *cooked) {
    size_t size = 0;
    for (size_t level = lt_level_count(cooked->width, cooked->height) - 1; level > 0; level--)
        size += lt_cooked_pixels_size(cooked, level, lt_level_side(cooked->height, level));
    return size;
}

/* ---- Sections ---------------------------------------------------------------------------------------------------- */

static LtStatus damaged(const char *how, LtError *error) {
    return lt_image_fail_damaged(LT_FORMAT_COOKED_PIXELS, how, error);
}

static LtStatus pass_section(LtCookedPixels *cooked, size_t next_size, LtError *error) {
    cooked->offset += cooked->size;
    cooked->size = next_size;
    return next_size <= cooked->file_size - cooked->offset ? LT_OK : lt_image_fail_cut(LT_FORMAT_COOKED_PIXELS, error);
}

/* Verifies the section that is due, gives what it holds, and makes the next one due. */
static LtStatus take_section(LtCookedPixels *cooked, const unsigned char *section, LtCursor *body, LtError *error) {
    if (cooked->size <= LT_COOKED_TRAILER_SIZE) return damaged("a strip is missing", error);
    LtCursor cursor = lt_cursor((LtBytes){section, cooked->size});
    *body = lt_cursor(lt_cursor_take(&cursor, cooked->size - LT_COOKED_TRAILER_SIZE));
    const size_t next_size = lt_cursor_le32(&cursor);
    if (lt_cursor_le32(&cursor) != lt_crc32(0, section, cooked->size - 4)) return damaged("a checksum is wrong", error);
    return pass_section(cooked, next_size, error);
}

LtStatus lt_cooked_pixels_open(LtBytes start, size_t file_size, const LtLimits *limits, LtCookedPixels *cooked,
                               LtError *error) {
    *cooked = (LtCookedPixels){.size = LT_COOKED_HEADER_SIZE, .file_size = file_size};
    if (start.size < LT_COOKED_HEADER_SIZE) return lt_image_fail_cut(LT_FORMAT_COOKED_PIXELS, error);
    LtCursor header = {0};
    LT_TRY(take_section(cooked, start.data, &header, error));
    if (!lt_cursor_accept(&header, LT_COOKED_SIGNATURE, MAGIC_SIZE)) return damaged("its signature is wrong", error);
    const unsigned version = lt_cursor_le16(&header), flags = lt_cursor_le16(&header);
    if (version < LT_COOKED_FIRST_VERSION || version > LT_COOKED_NEWEST_VERSION) {
        return lt_fail(error, LT_UNSUPPORTED,
                       "the image was cooked in format %u, which is newer than this Lantern reads; update Lantern, "
                       "or make the pack again with this version's 'lantern pack'",
                       version);
    }
    if (flags >> 8 > LT_STRIPS_WEBP) return damaged("its coding is unknown", error);
    cooked->coding = (LtStripCoding)(flags >> 8);
    cooked->has_mipmaps = flags & LT_COOKED_MIPMAPS;
    cooked->is_lossy = flags & LT_COOKED_LOSSY;
    cooked->is_opaque = flags & LT_COOKED_OPAQUE;
    cooked->space = (LtColorSpace){.srgb = flags & LT_COOKED_SRGB, .premultiplied = flags & LT_COOKED_PREMULTIPLIED};
    cooked->width = lt_cursor_le32(&header);
    cooked->height = lt_cursor_le32(&header);
    cooked->strip_size = lt_cursor_le32(&header);
    LT_TRY(lt_image_check_size(cooked->width, cooked->height, limits, error));
    /* A few bytes of WebP can stand for any number of pixels. */
    static const size_t least_bytes_per_pixel[] = {[LT_STRIPS_LZ4] = 4, [LT_STRIPS_BC7] = 1, [LT_STRIPS_WEBP] = 0};
    const bool could_fit =
        least_bytes_per_pixel[cooked->coding] * cooked->width * cooked->height / LT_LZ4_BEST_RATIO <= file_size;
    return could_fit ? LT_OK : lt_image_fail_cut(LT_FORMAT_COOKED_PIXELS, error);
}

bool lt_cooked_pixels_done(const LtCookedPixels *cooked, bool with_mipmaps) {
    return cooked->level >= (with_mipmaps && cooked->has_mipmaps ? lt_level_count(cooked->width, cooked->height) : 1);
}

size_t lt_cooked_pixels_next_rows(const LtCookedPixels *cooked) {
    const size_t usual = lt_cooked_pixels_strip_rows(cooked, cooked->level);
    return LT_MIN(usual, lt_level_side(cooked->height, cooked->level) - cooked->row);
}

static void pass_rows(LtCookedPixels *cooked) {
    cooked->row += lt_cooked_pixels_next_rows(cooked);
    if (cooked->row < lt_level_side(cooked->height, cooked->level)) return;
    if (cooked->level > 0) cooked->mipmap_offset += lt_cooked_pixels_size(cooked, cooked->level, cooked->row);
    cooked->level++;
    cooked->row = 0;
}

LtStatus lt_cooked_pixels_skip_strip(LtCookedPixels *cooked, const unsigned char *trailer, LtError *error) {
    if (cooked->size <= LT_COOKED_TRAILER_SIZE) return damaged("a strip is missing", error);
    LtCursor cursor = lt_cursor((LtBytes){trailer, LT_COOKED_TRAILER_SIZE});
    pass_rows(cooked);
    return pass_section(cooked, lt_cursor_le32(&cursor), error);
}

/* ---- Strips ------------------------------------------------------------------------------------------------------ */

static LtStatus decompress(LtCursor body, unsigned char *out, size_t size, LtError *error) {
    const LtStatus status = lt_lz4_decompress(lt_cursor_take(&body, lt_cursor_left(&body)), out, size, error);
    return status == LT_OK ? LT_OK : damaged("a strip does not decompress", error);
}

static LtStatus decode_rows(LtCursor body, size_t width, size_t rows, unsigned char *strip, LtError *error) {
    const LtPngFilter filter = (LtPngFilter)lt_cursor_u8(&body);
    if (filter > LT_PNG_UP) return damaged("a strip has an unknown filter", error);
    LT_TRY(decompress(body, strip, 4 * width * rows, error));
    /* Up leaves the first row as it is, and the other filters never look above it. */
    for (size_t y = filter == LT_PNG_UP; y < rows; y++) {
        unsigned char *row = strip + 4 * width * y;
        lt_png_unfilter_rgba(&filter, 1, row, y ? row - 4 * width : row, width);
    }
    return LT_OK;
}

static LtStatus decode_blocks(const LtCookedPixels *cooked, LtCursor body, size_t width, size_t rows,
                              unsigned char *strip, LtError *error) {
    const size_t size = lt_blocks_size(LT_BLOCKS_BC7, width, rows);
    unsigned char *blocks = cooked->keeps_blocks ? strip : lt_allocate(cooked->allocator, size);
    if (!blocks) return lt_fail_memory(error);
    LtStatus status = decompress(body, blocks, size, error);
    if (cooked->keeps_blocks) return status == LT_OK ? lt_bc7_check(blocks, size, error) : status;

    if (status == LT_OK) status = lt_bc7_decode(blocks, width, rows, strip, error);
    if (status == LT_OK && cooked->space.premultiplied && cooked->level == 0)
        lt_unpremultiply(strip, width * rows, cooked->space.srgb);
    lt_free(cooked->allocator, blocks);
    return status;
}

static LtStatus decode_webp(LtCursor body, size_t width, size_t rows, unsigned char *strip, LtError *error) {
    const LtStatus status =
        lt_webp_decode_into(lt_cursor_take(&body, lt_cursor_left(&body)), width, rows, strip, error);
    return status == LT_BAD_DATA ? damaged("a strip of WebP does not decode", error) : status;
}

LtStatus lt_cooked_pixels_decode_strip(LtCookedPixels *cooked, const unsigned char *section, unsigned char *strip,
                                       LtError *error) {
    const size_t width = lt_level_side(cooked->width, cooked->level), rows = lt_cooked_pixels_next_rows(cooked);
    LtCursor body = {0};
    LT_TRY(take_section(cooked, section, &body, error));
    switch (cooked->coding) {
    case LT_STRIPS_LZ4: LT_TRY(decode_rows(body, width, rows, strip, error)); break;
    case LT_STRIPS_BC7: LT_TRY(decode_blocks(cooked, body, width, rows, strip, error)); break;
    case LT_STRIPS_WEBP: LT_TRY(decode_webp(body, width, rows, strip, error)); break;
    }
    pass_rows(cooked);
    return LT_OK;
}

LtStatus lt_cooked_pixels_read_strip(LtCookedPixels *cooked, const unsigned char *section, unsigned char *pixels,
                                     unsigned char *mipmaps, LtError *error) {
    unsigned char *level = cooked->level ? mipmaps + cooked->mipmap_offset : pixels;
    unsigned char *strip = level + lt_cooked_pixels_size(cooked, cooked->level, cooked->row);
    return lt_cooked_pixels_decode_strip(cooked, section, strip, error);
}

/* ---- Whole images ------------------------------------------------------------------------------------------------ */

LtStatus lt_cooked_pixels_read(LtCookedPixels *cooked, LtBytes file, unsigned char *pixels, LtError *error) {
    while (!lt_cooked_pixels_done(cooked, false)) {
        LT_TRY(lt_cooked_pixels_read_strip(cooked, file.data + cooked->offset, pixels, NULL, error));
    }
    return LT_OK;
}

LtStatus lt_cooked_pixels_to_png(LtBytes file, const LtLimits *limits, LtBuffer *png, LtError *error) {
    LtCookedPixels cooked;
    LT_TRY(lt_cooked_pixels_open(file, file.size, limits, &cooked, error));
    cooked.allocator = png->allocator;
    unsigned char *pixels = lt_allocate(png->allocator, 4 * cooked.width * cooked.height);
    if (!pixels) return lt_fail_memory(error);
    LtStatus status = lt_cooked_pixels_read(&cooked, file, pixels, error);
    if (status == LT_OK) status = lt_png_write(pixels, cooked.width, cooked.height, false, png, error);
    lt_free(png->allocator, pixels);
    return status;
}
