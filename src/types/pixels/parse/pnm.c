#include "types/pixels/parse/pnm.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "base/text.h"
#include "types/pixels/parse/image_faults.h"

/* The digit after the P. The first three are text. */
typedef enum Kind { BITS_AS_TEXT = 1, GREY_AS_TEXT, COLOR_AS_TEXT, BITS, GREY, COLOR } Kind;

typedef struct Pnm {
    LtCursor cursor;
    Kind kind;
    uint32_t largest; /* the value of white */
    unsigned byte;    /* that has the next bits */
    bool has_stray_text;
} Pnm;

/* The next digit, after any spaces and comments. */
static unsigned read_digit(Pnm *pnm) {
    unsigned char c = lt_cursor_u8(&pnm->cursor);
    for (bool in_comment = false; !pnm->cursor.overrun; c = lt_cursor_u8(&pnm->cursor)) {
        in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
        if (!in_comment && !lt_ascii_is_space(c)) break;
    }
    if (lt_ascii_is_digit(c)) return c - (unsigned)'0';
    pnm->has_stray_text = true;
    return 0;
}

/* Also takes the one character that ends the number. */
static uint32_t read_number(Pnm *pnm) {
    uint64_t number = read_digit(pnm);
    while (lt_cursor_left(&pnm->cursor) > 0) {
        const unsigned char c = lt_cursor_u8(&pnm->cursor);
        if (!lt_ascii_is_digit(c)) break;
        number = LT_MIN(number * 10 + c - '0', UINT32_MAX);
    }
    return (uint32_t)number;
}

static uint32_t read_value(Pnm *pnm, size_t x) {
    switch (pnm->kind) {
    case BITS_AS_TEXT: return !read_digit(pnm);
    case GREY_AS_TEXT:
    case COLOR_AS_TEXT: return read_number(pnm);
    case BITS:
        if (x % 8 == 0) pnm->byte = lt_cursor_u8(&pnm->cursor);
        return !(pnm->byte << x % 8 & 0x80);
    default: return pnm->largest > 255 ? lt_cursor_be16(&pnm->cursor) : lt_cursor_u8(&pnm->cursor);
    }
}

static void read_row(Pnm *pnm, unsigned char *out, size_t width) {
    const int channels = pnm->kind == COLOR || pnm->kind == COLOR_AS_TEXT ? 3 : 1;
    for (size_t x = 0; x < width; x++, out += 4) {
        for (int c = 0; c < channels; c++) {
            const uint32_t value = read_value(pnm, x);
            out[c] = (unsigned char)((LT_MIN(value, pnm->largest) * 255 + pnm->largest / 2) / pnm->largest);
        }
        if (channels == 1) out[1] = out[2] = out[0];
        out[3] = 255;
    }
}

static LtStatus check_so_far(const Pnm *pnm, LtError *error) {
    if (pnm->cursor.overrun) return lt_image_fail_cut(LT_FORMAT_PNM, error);
    const bool is_right = !pnm->has_stray_text && pnm->largest > 0 && pnm->largest <= UINT16_MAX;
    return is_right ? LT_OK : lt_image_fail_damaged(LT_FORMAT_PNM, "a number in it is wrong", error);
}

LtStatus lt_pnm_decode(LtBytes file, LtRaster *raster, LtError *error) {
    Pnm pnm = {.cursor = lt_cursor(file)};
    lt_cursor_skip(&pnm.cursor, 1);
    pnm.kind = (Kind)read_digit(&pnm);
    const uint32_t width = read_number(&pnm), height = read_number(&pnm);
    pnm.largest = pnm.kind == BITS || pnm.kind == BITS_AS_TEXT ? 1 : read_number(&pnm);
    LT_TRY(check_so_far(&pnm, error));
    LT_TRY(lt_raster_start(raster, width, height, error));
    raster->lost_precision = pnm.largest > 255;
    for (size_t y = 0; y < height; y++) {
        read_row(&pnm, lt_raster_pixel(raster, 0, y), width);
        LT_TRY(check_so_far(&pnm, error));
    }
    return LT_OK;
}
