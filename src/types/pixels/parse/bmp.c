#include "types/pixels/parse/bmp.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "types/pixels/parse/image_faults.h"

enum { OLDEST_HEADER_SIZE = 12, USUAL_HEADER_SIZE = 40, OS2_HEADER_SIZE = 64 };
enum { PLAIN = 0, RUNS_OF_8 = 1, RUNS_OF_4 = 2, MASKS = 3, MASKS_WITH_ALPHA = 6 };

/* Where a channel lies in a pixel, and what each of its values stands for. Only its highest 8 bits are read. */
typedef struct Channel {
    unsigned shift, largest;
    unsigned char values[256];
} Channel;

typedef struct Bmp {
    LtCursor cursor;
    LtRaster *raster;
    uint32_t width, height, coding;
    unsigned bits; /* of a pixel */
    bool from_top;
    uint32_t masks[4];
    unsigned char palette[256][4];
} Bmp;

/* ---- The header -------------------------------------------------------------------------------------------------- */

static void read_masks(Bmp *bmp, LtCursor *header, uint32_t header_size) {
    /* The usual header has no room for masks, so they follow it. */
    LtCursor *source = header_size == USUAL_HEADER_SIZE ? &bmp->cursor : header;
    if (bmp->coding == MASKS || bmp->coding == MASKS_WITH_ALPHA) {
        const int count = source == header || bmp->coding == MASKS_WITH_ALPHA ? 4 : 3;
        for (int c = 0; c < count; c++) bmp->masks[c] = lt_cursor_le32(source);
    } else if (bmp->bits == 16) {
        lt_cursor_skip(header, 12);
        memcpy(bmp->masks, (uint32_t[]){0x7C00, 0x3E0, 0x1F, lt_cursor_le32(header) & 0x8000}, sizeof bmp->masks);
    } else {
        memcpy(bmp->masks, (uint32_t[]){0xFF0000, 0xFF00, 0xFF, bmp->bits == 32 ? 0xFF000000 : 0}, sizeof bmp->masks);
    }
}

/* The palette fills the room before the pixels. Leaves the cursor at those. */
static void read_palette(Bmp *bmp, uint32_t pixels_offset, size_t color_size, uint32_t stated_count) {
    LtCursor *cursor = &bmp->cursor;
    const bool has_offset = pixels_offset >= cursor->position;
    size_t count = bmp->bits <= 8 ? (size_t)1 << bmp->bits : 0;
    if (has_offset) count = LT_MIN(count, (pixels_offset - cursor->position) / color_size);
    if (!has_offset && stated_count) count = LT_MIN(count, stated_count);
    for (size_t i = 0; i < count; i++) {
        for (int c = 2; c >= 0; c--) bmp->palette[i][c] = lt_cursor_u8(cursor);
        lt_cursor_skip(cursor, color_size - 3);
    }
    for (size_t i = 0; i < LT_COUNT(bmp->palette); i++) bmp->palette[i][3] = 255;
    if (has_offset) {
        lt_cursor_seek(cursor, pixels_offset);
    } else {
        bmp->raster->flaw = "the BMP image's header does not say where its pixels start; save it again";
    }
}

static bool depth_fits_coding(const Bmp *bmp) {
    const unsigned bits = bmp->bits;
    if (bmp->coding == RUNS_OF_8 || bmp->coding == RUNS_OF_4) return bits == (bmp->coding == RUNS_OF_8 ? 8U : 4U);
    return bits == 16 || bits == 24 || bits == 32 || (bmp->coding == PLAIN && bits > 0 && 8 % bits == 0);
}

static LtStatus read_header(Bmp *bmp, LtError *error) {
    lt_cursor_skip(&bmp->cursor, 10);
    const uint32_t pixels_offset = lt_cursor_le32(&bmp->cursor), size = lt_cursor_le32(&bmp->cursor);
    /* Each longer header adds fields to a shorter one, and a field that is not there reads as zero. */
    LtCursor header = lt_cursor(lt_cursor_take(&bmp->cursor, LT_MAX(size, 4) - 4));
    const bool oldest = size == OLDEST_HEADER_SIZE;
    bmp->width = oldest ? lt_cursor_le16(&header) : lt_cursor_le32(&header);
    bmp->height = oldest ? lt_cursor_le16(&header) : lt_cursor_le32(&header);
    bmp->from_top = bmp->height > INT32_MAX;
    if (bmp->from_top) bmp->height = 0 - bmp->height;
    lt_cursor_skip(&header, 2);
    bmp->bits = lt_cursor_le16(&header);
    bmp->coding = lt_cursor_le32(&header);
    lt_cursor_skip(&header, 12);
    const uint32_t color_count = lt_cursor_le32(&header);
    lt_cursor_skip(&header, 4);
    read_masks(bmp, &header, size);
    read_palette(bmp, pixels_offset, oldest ? 3 : 4, color_count);

    if (bmp->cursor.overrun) return lt_image_fail_cut(LT_FORMAT_BMP, error);
    if (bmp->coding > (size == OS2_HEADER_SIZE ? RUNS_OF_4 : MASKS) && bmp->coding != MASKS_WITH_ALPHA) {
        return lt_image_fail_unsupported(LT_FORMAT_BMP, "a compression other than RLE4 and RLE8", error);
    }
    if (bmp->bits == 64) return lt_image_fail_unsupported(LT_FORMAT_BMP, "64 bits to a pixel", error);
    const bool has_colors = bmp->masks[0] || bmp->masks[1] || bmp->masks[2];
    return depth_fits_coding(bmp) && has_colors ? LT_OK
                                                : lt_image_fail_damaged(LT_FORMAT_BMP, "its header is wrong", error);
}

/* ---- The pixels -------------------------------------------------------------------------------------------------- */

static unsigned char *row_of(const Bmp *bmp, size_t number) {
    return lt_raster_pixel(bmp->raster, 0, bmp->from_top ? number : bmp->height - 1 - number);
}

static const unsigned char *color_at(const Bmp *bmp, const unsigned char *indices, size_t x) {
    if (bmp->bits >= 8) return bmp->palette[indices[x]];
    const size_t bit = x * bmp->bits;
    return bmp->palette[indices[bit / 8] >> (8 - bmp->bits - bit % 8) & ((1U << bmp->bits) - 1)];
}

/* A short channel is widened by repeating its bits, as raylib does. */
static void make_channel(uint32_t mask, unsigned char absent, Channel *channel) {
    *channel = (Channel){.values = {mask ? 0 : absent}};
    for (; mask && (!(mask & 1) || mask > 255); mask >>= 1) channel->shift++;
    channel->largest = mask;
    unsigned bits = 0;
    while (mask >> bits) bits++;
    for (unsigned value = 1; value <= mask; value++) {
        unsigned wide = value << (8 - bits);
        for (unsigned filled = bits; filled < 8; filled *= 2) wide |= wide >> filled;
        channel->values[value] = (unsigned char)wide;
    }
}

/* Returns whether any pixel is at all opaque. */
static bool unmask_row(const Bmp *bmp, const Channel channels[4], const unsigned char *in, unsigned char *out) {
    const size_t size = bmp->bits / 8;
    unsigned alphas = 0;
    for (size_t x = 0; x < bmp->width; x++, in += size, out += 4) {
        uint32_t pixel = in[0] | (uint32_t)in[1] << 8;
        if (size > 2) pixel |= (uint32_t)in[2] << 16;
        if (size > 3) pixel |= (uint32_t)in[3] << 24;
        for (int c = 0; c < 4; c++) out[c] = channels[c].values[pixel >> channels[c].shift & channels[c].largest];
        alphas |= out[3];
    }
    return alphas != 0;
}

static LtStatus read_rows(Bmp *bmp, LtError *error) {
    const uint64_t row_bits = (uint64_t)bmp->width * bmp->bits, stride = (row_bits + 31) / 32 * 4;
    LT_TRY(lt_image_check_size(bmp->width, bmp->height, bmp->raster->limits, error));
    const LtBytes rows = lt_cursor_take(&bmp->cursor, stride * (bmp->height - 1) + (row_bits + 7) / 8);
    if (!rows.data) return lt_image_fail_cut(LT_FORMAT_BMP, error);
    LT_TRY(lt_raster_start(bmp->raster, bmp->width, bmp->height, error));

    Channel channels[4];
    for (int c = 0; c < 4; c++) make_channel(bmp->masks[c], c == 3 ? 255 : 0, &channels[c]);
    bool visible = bmp->bits <= 8 || bmp->coding != PLAIN;
    for (size_t y = 0; y < bmp->height; y++) {
        const unsigned char *in = rows.data + y * stride;
        unsigned char *out = row_of(bmp, y);
        if (bmp->bits > 8) {
            visible |= unmask_row(bmp, channels, in, out);
        } else {
            for (size_t x = 0; x < bmp->width; x++) memcpy(out + 4 * x, color_at(bmp, in, x), 4);
        }
    }
    /* Without masks, the spare bits are alpha to some programs, and others leave them all zero. */
    for (size_t i = 0; !visible && i < (size_t)bmp->width * bmp->height; i++) bmp->raster->pixels[4 * i + 3] = 255;
    return LT_OK;
}

/* Reads one run, or one stretch of pixels that are spelled out, and returns its length. */
static size_t read_run(Bmp *bmp, unsigned count, unsigned char value, size_t x, size_t y) {
    const size_t length = count ? count : value, size = (length * bmp->bits + 7) / 8;
    const unsigned char *indices = count ? &value : lt_cursor_take(&bmp->cursor, size).data;
    if (!indices) return 0;
    if (!count) lt_cursor_skip(&bmp->cursor, size % 2);
    for (size_t i = 0; i < length && x + i < bmp->width; i++) {
        /* A run of 4 bits takes the two halves of its byte in turn. */
        const size_t position = count ? i % 2 * (bmp->coding == RUNS_OF_4) : i;
        memcpy(row_of(bmp, y) + 4 * (x + i), color_at(bmp, indices, position), 4);
    }
    return length;
}

static LtStatus read_runs(Bmp *bmp, LtError *error) {
    enum { END_OF_ROW, END_OF_IMAGE, JUMP };
    LtCursor *cursor = &bmp->cursor;
    LT_TRY(lt_raster_start(bmp->raster, bmp->width, bmp->height, error));
    /* Pixels that the runs pass over have the first colour. */
    for (size_t i = 0; i < (size_t)bmp->width * bmp->height; i++) {
        memcpy(bmp->raster->pixels + 4 * i, bmp->palette[0], 4);
    }
    for (size_t x = 0, y = 0; y < bmp->height;) {
        const unsigned char count = lt_cursor_u8(cursor), value = lt_cursor_u8(cursor);
        if (cursor->overrun) {
            if (y + 1 < bmp->height || x < bmp->width) return lt_image_fail_cut(LT_FORMAT_BMP, error);
            bmp->raster->flaw = LT_IMAGE_LACKS_END("BMP");
            break;
        }
        if (count > 0 || value > JUMP) {
            x += read_run(bmp, count, value, x, y);
        } else if (value == END_OF_IMAGE) {
            break;
        } else if (value == END_OF_ROW) {
            x = 0;
            y++;
        } else {
            x += lt_cursor_u8(cursor);
            y += lt_cursor_u8(cursor);
        }
        x = LT_MIN(x, bmp->width);
    }
    return LT_OK;
}

LtStatus lt_bmp_decode(LtBytes file, LtRaster *raster, LtError *error) {
    Bmp bmp = {.cursor = lt_cursor(file), .raster = raster};
    LT_TRY(read_header(&bmp, error));
    if (bmp.coding == RUNS_OF_8 || bmp.coding == RUNS_OF_4) return read_runs(&bmp, error);
    return read_rows(&bmp, error);
}
