#include "types/pixels/parse/image_check.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "types/pixels/parse/image_faults.h"

/* Each format's function walks the cursor over all that the pixels need. An overrun then means a file cut short,
 * whatever else seemed wrong with the zeros that it gave. */
typedef struct Check {
    LtCursor cursor;
    LtFormat format;
    const LtLimits *limits;
    LtImageShape *shape;
    LtError *error;
} Check;

static LtStatus take_size(Check *check, uint64_t width, uint64_t height) {
    LT_TRY(lt_image_check_size(width, height, check->limits, check->error));
    check->shape->width = (size_t)width;
    check->shape->height = (size_t)height;
    return LT_OK;
}

static LtStatus damaged(const Check *check, const char *how) {
    return lt_image_fail_damaged(check->format, how, check->error);
}

static LtStatus unsupported(const Check *check, const char *what) {
    return lt_image_fail_unsupported(check->format, what, check->error);
}

/* ---- JPEG -------------------------------------------------------------------------------------------------------- */

/* 0 if the segment has none. Cameras write faulty EXIF often enough that it is never an error. */
static int exif_orientation(LtCursor segment) {
    enum { ORIENTATION_TAG = 0x112 };
    if (!lt_cursor_accept(&segment, "Exif\0", 6)) return 0;
    LtCursor tiff = lt_cursor(lt_cursor_take(&segment, lt_cursor_left(&segment)));
    const bool little = lt_cursor_u8(&tiff) == 'I';
    uint16_t (*const read16)(LtCursor *) = little ? lt_cursor_le16 : lt_cursor_be16;
    lt_cursor_skip(&tiff, 3);
    lt_cursor_seek(&tiff, little ? lt_cursor_le32(&tiff) : lt_cursor_be32(&tiff));
    for (unsigned left = read16(&tiff); left > 0 && !tiff.overrun; left--) {
        const unsigned tag = read16(&tiff);
        lt_cursor_skip(&tiff, 6);
        const int value = read16(&tiff);
        lt_cursor_skip(&tiff, 2);
        if (tag == ORIENTATION_TAG) return value <= 8 ? value : 0;
    }
    return 0;
}

/* Steps over coded data to the next marker that is not a restart, and returns it. */
static unsigned next_marker(LtCursor *cursor) {
    while (lt_cursor_left(cursor) > 1) {
        const unsigned char *here = cursor->bytes.data + cursor->position;
        const unsigned char *found = memchr(here, 0xFF, lt_cursor_left(cursor) - 1);
        if (!found) break;
        lt_cursor_skip(cursor, (size_t)(found - here) + 1);
        if (found[1] > 1 && found[1] != 0xFF && (found[1] < 0xD0 || found[1] > 0xD8)) return lt_cursor_u8(cursor);
    }
    lt_cursor_skip(cursor, UINT64_MAX);
    return 0;
}

static LtStatus check_jpeg(Check *check) {
    enum { PROGRESSIVE = 0xC2, HUFFMAN_TABLES = 0xC4, END = 0xD9, SCAN = 0xDA, EXIF = 0xE1 };
    LtCursor *cursor = &check->cursor;
    int orientation = 0;
    bool scanned = false;
    for (unsigned marker = next_marker(cursor); marker != END && !cursor->overrun; marker = next_marker(cursor)) {
        const unsigned size = lt_cursor_be16(cursor);
        if (size < 2) return damaged(check, "a segment has a wrong size");
        LtCursor segment = lt_cursor(lt_cursor_take(cursor, size - 2));
        if (marker == EXIF && !orientation) orientation = exif_orientation(segment);
        if (marker == SCAN) scanned = true;
        if (marker >> 4 != 0xC || marker == HUFFMAN_TABLES) continue;
        if (marker > PROGRESSIVE) return unsupported(check, "arithmetic, lossless or hierarchical coding");
        if (lt_cursor_u8(&segment) != 8) return unsupported(check, "more than 8 bits to a channel");
        const unsigned height = lt_cursor_be16(&segment);
        LT_TRY(take_size(check, lt_cursor_be16(&segment), height));
    }
    if (orientation) check->shape->orientation = orientation;
    return scanned && check->shape->width ? LT_OK : damaged(check, "it has no pixel data");
}

/* ---- The plainer formats ----------------------------------------------------------------------------------------- */

static LtStatus check_bmp(Check *check) {
    enum { OLD_HEADER_SIZE = 12, PLAIN = 0, BIT_FIELDS = 3 };
    LtCursor *cursor = &check->cursor;
    lt_cursor_skip(cursor, 10);
    const uint32_t start = lt_cursor_le32(cursor), header_size = lt_cursor_le32(cursor);
    const bool old = header_size == OLD_HEADER_SIZE;
    const uint32_t width = old ? lt_cursor_le16(cursor) : lt_cursor_le32(cursor);
    const uint32_t height = old ? lt_cursor_le16(cursor) : lt_cursor_le32(cursor);
    lt_cursor_skip(cursor, 2);
    const uint64_t bits = lt_cursor_le16(cursor);
    const uint32_t coding = old ? PLAIN : lt_cursor_le32(cursor);
    LT_TRY(take_size(check, width, height >> 31 ? 0 - height : height));
    if (coding != PLAIN && coding != BIT_FIELDS) return unsupported(check, "compression");
    if (bits == 0 || bits > 32 || start < 14 + (uint64_t)header_size) return damaged(check, "its header is wrong");
    lt_cursor_seek(cursor, start + (width * bits + 31) / 32 * 4 * (check->shape->height - 1) + (width * bits + 7) / 8);
    return LT_OK;
}

static void skip_gif_palette(LtCursor *cursor, unsigned flags) {
    if (flags & 0x80) lt_cursor_skip(cursor, 6U << (flags & 7));
}

static LtStatus check_gif(Check *check) {
    LtCursor *cursor = &check->cursor;
    lt_cursor_skip(cursor, 6);
    const unsigned width = lt_cursor_le16(cursor);
    LT_TRY(take_size(check, width, lt_cursor_le16(cursor)));
    skip_gif_palette(cursor, lt_cursor_u8(cursor));
    lt_cursor_skip(cursor, 2);
    /* Some programs leave out the final semicolon. */
    for (bool has_frame = false; !has_frame || lt_cursor_left(cursor);) {
        const unsigned kind = lt_cursor_u8(cursor);
        if (kind != ',' && kind != '!') return has_frame ? LT_OK : damaged(check, "it has no frame");
        if (kind == ',') {
            lt_cursor_skip(cursor, 8);
            skip_gif_palette(cursor, lt_cursor_u8(cursor));
            has_frame = true;
        }
        lt_cursor_skip(cursor, 1);
        for (unsigned size = lt_cursor_u8(cursor); size; size = lt_cursor_u8(cursor)) lt_cursor_skip(cursor, size);
    }
    return LT_OK;
}

static LtStatus check_tga(Check *check) {
    enum { RUN_LENGTH = 8, RIGHT_TO_LEFT = 0x10 };
    LtCursor *cursor = &check->cursor;
    const unsigned label_size = lt_cursor_u8(cursor), has_palette = lt_cursor_u8(cursor), kind = lt_cursor_u8(cursor);
    lt_cursor_skip(cursor, 2);
    const unsigned colors = lt_cursor_le16(cursor), color_size = (lt_cursor_u8(cursor) + 7U) / 8;
    lt_cursor_skip(cursor, 4);
    const unsigned width = lt_cursor_le16(cursor), height = lt_cursor_le16(cursor);
    const uint64_t pixel_size = (lt_cursor_u8(cursor) + 7U) / 8;
    if (lt_cursor_u8(cursor) & RIGHT_TO_LEFT) check->shape->orientation = 2;
    LT_TRY(take_size(check, width, height));
    lt_cursor_skip(cursor, label_size + has_palette * colors * color_size);
    for (uint64_t left = (uint64_t)width * height; left > 0 && !cursor->overrun;) {
        const unsigned packet = kind & RUN_LENGTH ? lt_cursor_u8(cursor) : 0;
        const uint64_t count = kind & RUN_LENGTH ? LT_MIN((packet & 0x7F) + 1U, left) : left;
        lt_cursor_skip(cursor, pixel_size * (packet & 0x80 ? 1 : count));
        left -= count;
    }
    return LT_OK;
}

static LtStatus check_qoi(Check *check) {
    enum { LUMA = 2, RUN = 3, RGB = 0xFE, END_SIZE = 8 };
    LtCursor *cursor = &check->cursor;
    lt_cursor_skip(cursor, 4);
    const uint64_t width = lt_cursor_be32(cursor), height = lt_cursor_be32(cursor);
    LT_TRY(take_size(check, width, height));
    lt_cursor_skip(cursor, 2);
    for (uint64_t done = 0; done < width * height && !cursor->overrun;) {
        const unsigned code = lt_cursor_u8(cursor);
        lt_cursor_skip(cursor, code >= RGB ? 3 + code - RGB : code >> 6 == LUMA);
        done += code >> 6 == RUN && code < RGB ? (code & 0x3F) + 1 : 1;
    }
    lt_cursor_skip(cursor, END_SIZE);
    return LT_OK;
}

static LtStatus check_psd(Check *check) {
    enum { RGB = 3, RUN_LENGTH = 1 };
    LtCursor *cursor = &check->cursor;
    lt_cursor_skip(cursor, 12);
    const uint64_t channels = lt_cursor_be16(cursor), height = lt_cursor_be32(cursor), width = lt_cursor_be32(cursor);
    const unsigned depth = lt_cursor_be16(cursor), mode = lt_cursor_be16(cursor);
    LT_TRY(take_size(check, width, height));
    if (mode != RGB || (depth != 8 && depth != 16)) return unsupported(check, "a mode other than 8- or 16-bit RGB");
    for (int section = 0; section < 3; section++) lt_cursor_skip(cursor, lt_cursor_be32(cursor));
    uint64_t size = channels * height * width * depth / 8;
    if (lt_cursor_be16(cursor) == RUN_LENGTH) {
        size = 0;
        for (uint64_t row = 0; row < channels * height && !cursor->overrun; row++) size += lt_cursor_be16(cursor);
    }
    lt_cursor_skip(cursor, size);
    return LT_OK;
}

static void skip_line(LtCursor *cursor) {
    while (!cursor->overrun && lt_cursor_u8(cursor) != '\n') continue;
}

/* A decimal number after any spaces and comments, and the one character that ends it. */
static uint64_t read_number(LtCursor *cursor) {
    unsigned c = lt_cursor_u8(cursor);
    for (; c == '#' || (c > 0 && c <= ' '); c = lt_cursor_u8(cursor)) {
        if (c == '#') skip_line(cursor);
    }
    uint64_t number = 0;
    for (; c >= '0' && c <= '9'; c = lt_cursor_u8(cursor)) number = LT_MIN(number * 10 + c - '0', UINT32_MAX);
    return number;
}

static LtStatus check_pnm(Check *check) {
    LtCursor *cursor = &check->cursor;
    const uint64_t channels = (lt_cursor_be16(cursor) & 0xFF) == '6' ? 3 : 1;
    const uint64_t width = read_number(cursor), height = read_number(cursor), largest = read_number(cursor);
    LT_TRY(take_size(check, width, height));
    if (largest != 255) return unsupported(check, "a depth other than 8 bits");
    lt_cursor_skip(cursor, width * height * channels);
    return LT_OK;
}

static LtStatus skip_hdr_runs(Check *check, uint64_t width) {
    LtCursor *cursor = &check->cursor;
    for (uint64_t done = 0; done < 4 * width;) {
        const unsigned code = lt_cursor_u8(cursor);
        if (code == 0) return damaged(check, "a row has an empty run");
        lt_cursor_skip(cursor, code > 128 ? 1 : code);
        done += code > 128 ? code - 128 : code;
    }
    return LT_OK;
}

static LtStatus check_hdr(Check *check) {
    LtCursor *cursor = &check->cursor;
    while (!cursor->overrun && !lt_cursor_accept(cursor, "\n", 1)) skip_line(cursor);
    const bool from_top = lt_cursor_be16(cursor) == ('-' << 8 | 'Y');
    const uint64_t height = read_number(cursor);
    const bool from_left = lt_cursor_be16(cursor) == ('+' << 8 | 'X');
    const uint64_t width = read_number(cursor);
    if (!from_top || !from_left) return unsupported(check, "an unusual order of rows");
    LT_TRY(take_size(check, width, height));
    const unsigned char runs_follow[] = {2, 2, (unsigned char)(width >> 8), (unsigned char)width};
    for (uint64_t row = 0; row < height; row++) {
        if (width >= 8 && lt_cursor_accept(cursor, runs_follow, sizeof runs_follow)) {
            LT_TRY(skip_hdr_runs(check, width));
        } else {
            lt_cursor_skip(cursor, 4 * width);
        }
    }
    return LT_OK;
}

LtStatus lt_image_check(LtBytes file, LtFormat format, const LtLimits *limits, LtImageShape *shape, LtError *error) {
    static LtStatus (*const checks[LT_FORMAT_COUNT])(Check *) = {
        [LT_FORMAT_JPEG] = check_jpeg, [LT_FORMAT_BMP] = check_bmp, [LT_FORMAT_GIF] = check_gif,
        [LT_FORMAT_TGA] = check_tga,   [LT_FORMAT_QOI] = check_qoi, [LT_FORMAT_PSD] = check_psd,
        [LT_FORMAT_PNM] = check_pnm,   [LT_FORMAT_HDR] = check_hdr,
    };
    *shape = (LtImageShape){.orientation = 1};
    if (!checks[format]) return lt_sniff_refuse(format, LT_MEDIUM_IMAGE, error);
    Check check = {lt_cursor(file), format, limits, shape, error};
    const LtStatus status = checks[format](&check);
    return check.cursor.overrun ? lt_image_fail_cut(format, error) : status;
}
