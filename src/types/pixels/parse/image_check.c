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

/* Steps over coded data to the next marker, and returns it; or 0 at the end of the file. */
static unsigned next_marker(LtCursor *cursor) {
    while (lt_cursor_left(cursor) > 1) {
        const unsigned char *here = cursor->bytes.data + cursor->position;
        const unsigned char *found = memchr(here, 0xFF, lt_cursor_left(cursor) - 1);
        if (!found) break;
        lt_cursor_skip(cursor, (size_t)(found - here) + 1);
        if (found[1] > 1 && found[1] != 0xFF && found[1] != 0xD8) return lt_cursor_u8(cursor);
    }
    return 0;
}

/* What tells whether a JPEG with no end has at least begun its last stretch of pixels. The decoder gives no sign of a
 * missing scan or restart interval. */
typedef struct Progress {
    int coefficients_left; /* of 64 for each channel */
    size_t units;          /* the squares that a scan is coded in */
    size_t interval, restarts;
} Progress;

static LtStatus read_frame(Check *check, LtCursor segment, Progress *progress) {
    if (lt_cursor_u8(&segment) != 8) return unsupported(check, "more than 8 bits to a channel");
    const size_t height = lt_cursor_be16(&segment), width = lt_cursor_be16(&segment);
    progress->coefficients_left = 64 * lt_cursor_u8(&segment);
    const size_t sampling = lt_cursor_be16(&segment), across = 8 * (sampling >> 4 & 15), down = 8 * (sampling & 15);
    if (across && down) progress->units = ((width + across - 1) / across) * ((height + down - 1) / down);
    return take_size(check, width, height);
}

static void read_scan(LtCursor segment, Progress *progress) {
    const int channels = lt_cursor_u8(&segment);
    lt_cursor_skip(&segment, 2 * (uint64_t)channels);
    const int first = lt_cursor_u8(&segment), last = lt_cursor_u8(&segment), bits_left = lt_cursor_u8(&segment) & 15;
    if (bits_left == 0 && progress->coefficients_left > 0 && last >= first) {
        progress->coefficients_left -= channels * (last - first + 1);
    }
    progress->restarts = 0;
}

static LtStatus check_jpeg(Check *check) {
    enum { PROGRESSIVE = 0xC2, HUFFMAN = 0xC4, RESTART = 0xD0, END = 0xD9, SCAN = 0xDA, INTERVAL = 0xDD, EXIF = 0xE1 };
    LtCursor *cursor = &check->cursor;
    Progress progress = {0};
    int orientation = 0;
    bool scanned = false;
    unsigned marker = next_marker(cursor);
    for (; marker && marker != END; marker = next_marker(cursor)) {
        if ((marker & ~7U) == RESTART) {
            progress.restarts++;
            continue;
        }
        const unsigned size = lt_cursor_be16(cursor);
        LtCursor segment = lt_cursor(lt_cursor_take(cursor, LT_MAX(size, 2) - 2));
        if (marker == EXIF && !orientation) orientation = exif_orientation(segment);
        if (marker == INTERVAL) progress.interval = lt_cursor_be16(&segment);
        if (marker == SCAN) read_scan(segment, &progress);
        scanned |= marker == SCAN;
        if (marker >> 4 != 0xC || marker == HUFFMAN) continue;
        if (marker > PROGRESSIVE) return unsupported(check, "arithmetic, lossless or hierarchical coding");
        LT_TRY(read_frame(check, segment, &progress));
    }
    if (orientation) check->shape->orientation = orientation;
    check->shape->lacks_end = marker != END;
    const bool lacks_interval = progress.interval && (progress.restarts + 1) * progress.interval < progress.units;
    if (marker != END && (!scanned || progress.coefficients_left > 0 || lacks_interval)) cursor->overrun = true;
    return scanned && check->shape->width ? LT_OK : damaged(check, "it has no pixel data");
}

/* ---- The plainer formats ----------------------------------------------------------------------------------------- */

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
    check->shape->lacks_end = lt_cursor_left(cursor) < END_SIZE;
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
    check->shape->lost_precision = depth == 16;
    for (int section = 0; section < 3; section++) lt_cursor_skip(cursor, lt_cursor_be32(cursor));
    uint64_t size = channels * height * width * depth / 8;
    if (lt_cursor_be16(cursor) == RUN_LENGTH) {
        if (depth == 16) return unsupported(check, "run-length coding of 16 bits to a channel");
        size = 0;
        for (uint64_t row = 0; row < channels * height && !cursor->overrun; row++) size += lt_cursor_be16(cursor);
    }
    lt_cursor_skip(cursor, size);
    return LT_OK;
}

static void skip_line(LtCursor *cursor) {
    while (!cursor->overrun && lt_cursor_u8(cursor) != '\n') continue;
}

/* A decimal number after any spaces, and the one character that ends it. */
static uint64_t read_number(LtCursor *cursor) {
    while (lt_cursor_accept(cursor, " ", 1)) continue;
    uint64_t number = 0;
    for (unsigned c = lt_cursor_u8(cursor); c >= '0' && c <= '9'; c = lt_cursor_u8(cursor)) {
        number = LT_MIN(number * 10 + c - '0', UINT32_MAX);
    }
    return number;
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
        [LT_FORMAT_JPEG] = check_jpeg, [LT_FORMAT_TGA] = check_tga, [LT_FORMAT_QOI] = check_qoi,
        [LT_FORMAT_PSD] = check_psd,   [LT_FORMAT_HDR] = check_hdr,
    };
    *shape = (LtImageShape){.orientation = 1};
    if (!checks[format]) return lt_sniff_refuse(format, LT_MEDIUM_IMAGE, error);
    Check check = {lt_cursor(file), format, limits, shape, error};
    const LtStatus status = checks[format](&check);
    return check.cursor.overrun ? lt_image_fail_cut(format, error) : status;
}
