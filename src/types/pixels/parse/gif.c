#include "types/pixels/parse/gif.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "types/pixels/parse/image_faults.h"

enum { FRAME = ',', EXTENSION = '!', TRAILER = ';' };
enum { HAS_PALETTE = 0x80, INTERLACED = 0x40 };
enum { WIDEST_CODE = 12, MOST_CODES = 1 << WIDEST_CODE, NO_CODE = MOST_CODES };

typedef struct Gif {
    LtCursor cursor;
    LtRaster *raster;
    unsigned char palette[256][4];

    size_t left, top, width, height; /* of the frame */
    size_t x, y, y_step;             /* of its next pixel */
    size_t pass_start;               /* the first row of the next pass, or 0 if there is none */
    size_t pixels_left;

    size_t block_left;
    uint32_t bits;
    unsigned bit_count;
} Gif;

/* Each code stands for an earlier code's pixels, and one more. */
typedef struct Dictionary {
    uint16_t earlier[MOST_CODES];
    unsigned char last[MOST_CODES];
} Dictionary;

static LtBytes take_palette(LtCursor *cursor, unsigned flags) {
    return lt_cursor_take(cursor, flags & HAS_PALETTE ? 6U << (flags & 7) : 0);
}

static void skip_blocks(LtCursor *cursor) {
    for (unsigned size = lt_cursor_u8(cursor); size; size = lt_cursor_u8(cursor)) lt_cursor_skip(cursor, size);
}

/* ---- The pixels -------------------------------------------------------------------------------------------------- */

static void put_pixel(Gif *gif, unsigned char index) {
    memcpy(lt_raster_pixel(gif->raster, gif->left + gif->x, gif->top + gif->y), gif->palette[index], 4);
    gif->pixels_left--;
    if (++gif->x < gif->width) return;
    gif->x = 0;
    for (gif->y += gif->y_step; gif->y >= gif->height && gif->pass_start > 0; gif->pass_start /= 2) {
        gif->y = gif->pass_start;
        gif->y_step = 2 * gif->pass_start;
    }
}

/* Returns the first of the code's pixels. */
static unsigned char put_code(Gif *gif, const Dictionary *dictionary, unsigned code, unsigned color_count) {
    unsigned char backwards[MOST_CODES];
    size_t count = 0;
    for (; code >= color_count; code = dictionary->earlier[code]) backwards[count++] = dictionary->last[code];
    backwards[count++] = (unsigned char)code;
    while (count > 0 && gif->pixels_left > 0) put_pixel(gif, backwards[--count]);
    return (unsigned char)code;
}

/* NO_CODE at the end of the frame's blocks, or of the file. */
static unsigned read_code(Gif *gif, unsigned width) {
    for (; gif->bit_count < width; gif->bit_count += 8, gif->block_left--) {
        if (gif->block_left == 0) gif->block_left = lt_cursor_u8(&gif->cursor);
        if (gif->block_left == 0) return NO_CODE;
        gif->bits |= (uint32_t)lt_cursor_u8(&gif->cursor) << gif->bit_count;
        if (gif->cursor.overrun) return NO_CODE;
    }
    const unsigned code = gif->bits & ((1U << width) - 1);
    gif->bits >>= width;
    gif->bit_count -= width;
    return code;
}

/* Decodes LZW until the frame is full, or a code is wrong. */
static void read_pixels(Gif *gif) {
    const unsigned index_bits = lt_cursor_u8(&gif->cursor);
    if (index_bits == 0 || index_bits >= WIDEST_CODE) return;
    const unsigned clear = 1U << index_bits, end = clear + 1;
    Dictionary dictionary = {0};
    unsigned width = index_bits + 1, count = end + 1, previous = NO_CODE;
    unsigned char first = 0;
    while (gif->pixels_left > 0) {
        const unsigned code = read_code(gif, width);
        if (code == clear) {
            width = index_bits + 1;
            count = end + 1;
            previous = NO_CODE;
            continue;
        }
        const bool grows = previous != NO_CODE && count < MOST_CODES;
        if (code == end || code >= count + grows) return;
        /* The code may be the one that is being made, which ends as the previous one began. */
        if (grows) {
            dictionary.earlier[count] = (uint16_t)previous;
            dictionary.last[count] = first;
        }
        first = put_code(gif, &dictionary, code, clear);
        if (grows) dictionary.last[count++] = first;
        if (count >= 1U << width && width < WIDEST_CODE) width++;
        previous = code;
    }
}

/* ---- The blocks -------------------------------------------------------------------------------------------------- */

/* Goes to just inside the first frame. Returns its transparent index, or -1. */
static int find_frame(LtCursor *cursor) {
    int transparent = -1;
    for (unsigned kind = 0; kind != FRAME && !cursor->overrun; kind = lt_cursor_u8(cursor)) {
        if (kind != EXTENSION) continue;
        if (lt_cursor_accept(cursor, "\xF9\4", 2)) {
            const LtBytes control = lt_cursor_take(cursor, 4);
            transparent = control.data && control.data[0] & 1 ? control.data[3] : -1;
        } else {
            lt_cursor_skip(cursor, 1);
        }
        skip_blocks(cursor);
    }
    return transparent;
}

/* Passes over the other frames. */
static bool reaches_trailer(Gif *gif) {
    LtCursor *cursor = &gif->cursor;
    lt_cursor_skip(cursor, gif->block_left);
    skip_blocks(cursor);
    for (unsigned kind = 0; !cursor->overrun; kind = lt_cursor_u8(cursor)) {
        if (kind == TRAILER) return true;
        if (kind != FRAME && kind != EXTENSION) continue;
        if (kind == FRAME) {
            lt_cursor_skip(cursor, 8);
            take_palette(cursor, lt_cursor_u8(cursor));
        }
        lt_cursor_skip(cursor, 1);
        skip_blocks(cursor);
    }
    return false;
}

static LtStatus start_frame(Gif *gif, LtBytes palette, LtError *error) {
    LtCursor *cursor = &gif->cursor;
    const int transparent = find_frame(cursor);
    gif->left = lt_cursor_le16(cursor);
    gif->top = lt_cursor_le16(cursor);
    gif->width = lt_cursor_le16(cursor);
    gif->height = lt_cursor_le16(cursor);
    const unsigned flags = lt_cursor_u8(cursor);
    if (flags & HAS_PALETTE) palette = take_palette(cursor, flags);
    if (cursor->overrun) return lt_image_fail_cut(LT_FORMAT_GIF, error);
    if (palette.size == 0) return lt_image_fail_damaged(LT_FORMAT_GIF, "it has no palette", error);

    for (size_t i = 0; i < LT_COUNT(gif->palette); i++) {
        if ((int)i == transparent) continue;
        if (3 * i < palette.size) memcpy(gif->palette[i], palette.data + 3 * i, 3);
        gif->palette[i][3] = 255;
    }
    gif->y_step = flags & INTERLACED ? 8 : 1;
    gif->pass_start = flags & INTERLACED ? 4 : 0;
    gif->pixels_left = gif->width * gif->height;
    return LT_OK;
}

LtStatus lt_gif_decode(LtBytes file, LtRaster *raster, LtError *error) {
    Gif gif = {.cursor = lt_cursor(file), .raster = raster};
    lt_cursor_skip(&gif.cursor, 6);
    const size_t width = lt_cursor_le16(&gif.cursor), height = lt_cursor_le16(&gif.cursor);
    const unsigned flags = lt_cursor_u8(&gif.cursor);
    lt_cursor_skip(&gif.cursor, 2);
    LT_TRY(start_frame(&gif, take_palette(&gif.cursor, flags), error));

    /* As in a browser, the canvas grows to hold the frame, and is transparent around it. */
    LT_TRY(lt_raster_start(raster, LT_MAX(width, gif.left + gif.width), LT_MAX(height, gif.top + gif.height), error));
    if (raster->width > width || raster->height > height) {
        raster->flaw = "the GIF image's first frame is larger than its canvas, which grows to hold it; save it again";
    }
    read_pixels(&gif);
    if (gif.pixels_left > 0 && gif.cursor.overrun) return lt_image_fail_cut(LT_FORMAT_GIF, error);
    if (gif.pixels_left > 0) return lt_image_fail_damaged(LT_FORMAT_GIF, "its first frame lacks pixels", error);
    if (!reaches_trailer(&gif)) raster->flaw = "the GIF image is cut short after its first frame; save it again";
    return LT_OK;
}
