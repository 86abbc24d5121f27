#include "types/pixels/parse/png.h"

#include "base/cursor.h"
#include "formats/deflate.h"
#include "types/pixels/parse/image_faults.h"
#include "types/pixels/parse/png_unfilter.h"

enum { MOST_SURPLUS = 1024 * 1024 };

/* The pixels that one pass over the image has. */
typedef struct Pass {
    size_t x, y, x_step, y_step;
} Pass;

static const Pass whole_image[] = {{0, 0, 1, 1}};
static const Pass adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                             {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

typedef struct Decoder {
    LtPng *png;
    const LtAllocator *allocator;
    const Pass *passes;
    size_t pass_count;
    size_t inflated_size;
    unsigned char colors[256][4]; /* what each value of a one-channel image of up to 8 bits stands for */
} Decoder;

static size_t columns_of(const LtPng *png, Pass pass) {
    return (png->width + pass.x_step - 1 - pass.x) / pass.x_step;
}

static size_t rows_of(const LtPng *png, Pass pass) {
    return columns_of(png, pass) ? (png->height + pass.y_step - 1 - pass.y) / pass.y_step : 0;
}

static size_t row_size(const LtPng *png, size_t columns) {
    return (columns * png->channels * png->depth + 7) / 8;
}

/* Whether the inflated rows can lie at the end of the caller's memory, and be turned into pixels from its start without
 * ever being overtaken. Fresh memory costs more than unfiltering it does. */
static bool decodes_in_place(const LtPng *png) {
    return !png->interlaced && png->depth <= 8;
}

size_t lt_png_room(const LtPng *png) {
    /* A filter byte for each row, and one that spread_rgb reads past the end. */
    return 4 * png->width * png->height + (decodes_in_place(png) ? png->height + 1 : 0);
}

static LtStatus read_filter(const unsigned char *row, LtPngFilter *filter, LtError *error) {
    if (*row > LT_PNG_PAETH) return lt_image_fail_damaged(LT_FORMAT_PNG, "a row has an unknown filter", error);
    *filter = (LtPngFilter)*row;
    return LT_OK;
}

/* ---- RGB and RGBA of 8 bits, which is nearly all game art -------------------------------------------------------- */

/* Filters treat each channel alone, so RGB can be unfiltered as RGBA with anything in the fourth byte. */
static void spread_rgb(unsigned char *pixels, const unsigned char *rgb, size_t width) {
    for (size_t x = 0; x < width; x++) {
        uint32_t word;
        memcpy(&word, rgb + 3 * x, 4);
        memcpy(pixels + 4 * x, &word, 4);
    }
}

static void make_opaque(unsigned char *pixels, size_t count) {
    uint32_t alpha;
    memcpy(&alpha, "\0\0\0\xFF", 4);
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, pixels + 4 * i, 4);
        word |= alpha;
        memcpy(pixels + 4 * i, &word, 4);
    }
}

static LtStatus finish_true_color(const LtPng *png, const unsigned char *inflated, const unsigned char *zeros,
                                  unsigned char *pixels, LtError *error) {
    const size_t width = png->width, size = 4 * width;
    for (size_t y = 0; y < png->height; y += LT_PNG_BAND_ROWS) {
        const size_t count = LT_MIN(png->height - y, (size_t)LT_PNG_BAND_ROWS);
        unsigned char *band = pixels + y * size;
        LtPngFilter filters[LT_PNG_BAND_ROWS] = {0};
        for (size_t i = 0; i < count; i++, inflated += 1 + png->channels * width) {
            LT_TRY(read_filter(inflated, &filters[i], error));
            if (png->color == LT_PNG_RGB) {
                spread_rgb(band + i * size, inflated + 1, width);
            } else {
                memmove(band + i * size, inflated + 1, size);
            }
        }
        lt_png_unfilter_rgba(filters, count, band, y ? band - size : zeros, width);
        if (png->color == LT_PNG_RGB) make_opaque(band, count * width);
    }
    return LT_OK;
}

/* ---- Every other kind -------------------------------------------------------------------------------------------- */

static void fill_colors(Decoder *decoder) {
    const LtPng *png = decoder->png;
    const unsigned largest = (1U << png->depth) - 1;
    LtCursor palette = lt_cursor(png->palette), transparency = lt_cursor(png->transparency);
    for (unsigned value = 0; value <= largest; value++) {
        unsigned char *color = decoder->colors[value];
        if (png->color == LT_PNG_PALETTE) {
            for (int i = 0; i < 3; i++) color[i] = lt_cursor_u8(&palette);
            color[3] = lt_cursor_left(&transparency) ? lt_cursor_u8(&transparency) : 255;
        } else {
            memset(color, (int)(value * 255 / largest), 3);
            color[3] = png->transparency.size && (png->transparency.data[1] & largest) == value ? 0 : 255;
        }
    }
}

static void look_up_row(const Decoder *decoder, const unsigned char *row, size_t columns, unsigned char *out,
                        size_t step) {
    const size_t depth = decoder->png->depth;
    if (depth == 8) {
        for (size_t x = 0; x < columns; x++) memcpy(out + x * step, decoder->colors[row[x]], 4);
        return;
    }
    for (size_t x = 0; x < columns; x++) {
        const size_t bit = x * depth;
        memcpy(out + x * step, decoder->colors[(row[bit / 8] >> (8 - depth - bit % 8)) & ((1 << depth) - 1)], 4);
    }
}

static bool is_keyed_out(const LtPng *png, const unsigned char *pixel) {
    const unsigned char *key = png->transparency.data;
    if (png->transparency.size == 0) return false;
    if (png->depth == 16) return memcmp(pixel, key, png->transparency.size) == 0;
    return pixel[0] == key[1] && pixel[1] == key[3] && pixel[2] == key[5];
}

static void convert_row(const LtPng *png, const unsigned char *row, size_t columns, unsigned char *out, size_t step) {
    const size_t sample = png->depth / 8, size = sample * png->channels;
    const size_t next_color = png->channels >= 3 ? sample : 0;
    const bool has_alpha = png->channels % 2 == 0;
    const size_t half = png->depth == 16 && png->wants_low_bytes;
    for (size_t x = 0; x < columns; x++, row += size) {
        unsigned char *pixel = out + x * step;
        pixel[0] = row[half];
        pixel[1] = row[half + next_color];
        pixel[2] = row[half + 2 * next_color];
        pixel[3] = has_alpha ? row[half + size - sample] : is_keyed_out(png, row) ? 0 : 255;
    }
}

static bool needs_16_bits(const unsigned char *row, size_t size) {
    for (size_t i = 0; i < size; i += 2) {
        if (row[i] != row[i + 1]) return true;
    }
    return false;
}

/* `spare` has room for two rows: the pixels may overwrite an inflated row while the next still needs it. */
static LtStatus finish_any(Decoder *decoder, const unsigned char *inflated, unsigned char *spare, unsigned char *pixels,
                           LtError *error) {
    LtPng *png = decoder->png;
    const bool looks_up = png->channels == 1 && png->depth <= 8;
    if (looks_up) fill_colors(decoder);
    for (size_t p = 0; p < decoder->pass_count; p++) {
        const Pass pass = decoder->passes[p];
        const size_t columns = columns_of(png, pass), rows = rows_of(png, pass), size = row_size(png, columns);
        memset(spare + size, 0, size);
        for (size_t y = 0; y < rows; y++, inflated += 1 + size) {
            unsigned char *row = spare + y % 2 * size;
            unsigned char *out = pixels + 4 * ((pass.y + y * pass.y_step) * png->width + pass.x);
            LtPngFilter filter = LT_PNG_NONE;
            LT_TRY(read_filter(inflated, &filter, error));
            memcpy(row, inflated + 1, size);
            lt_png_unfilter_row(filter, row, spare + (y + 1) % 2 * size, size, row_size(png, 1));
            if (png->depth == 16 && !png->lost_precision) png->lost_precision = needs_16_bits(row, size);
            if (looks_up) {
                look_up_row(decoder, row, columns, out, 4 * pass.x_step);
            } else {
                convert_row(png, row, columns, out, 4 * pass.x_step);
            }
        }
    }
    return LT_OK;
}

/* ---- The whole --------------------------------------------------------------------------------------------------- */

/* Some encoders write more rows than the header names, which libpng and raylib pass over. */
static LtStatus inflate_despite_surplus(const Decoder *decoder, LtBytes deflated, LtWrapping wrapping,
                                        unsigned char *rows, size_t *found, LtError *error) {
    const size_t size = decoder->inflated_size;
    LtStatus status = lt_inflate_within(deflated, wrapping, rows, size, found, error);
    if (status != LT_TOO_LARGE) return status;
    decoder->png->flaw = "the PNG image has more rows than its header says, and those are left out; save it again";
    unsigned char *all = lt_allocate(decoder->allocator, size + MOST_SURPLUS);
    if (!all) return lt_fail_memory(error);
    status = lt_inflate_within(deflated, wrapping, all, size + MOST_SURPLUS, found, error);
    if (status == LT_OK) memcpy(rows, all, size);
    lt_free(decoder->allocator, all);
    return status;
}

/* The data has two checksums, its chunks' and its own. It is damaged if both are wrong, since either may just have been
 * written wrongly. */
static LtStatus inflate_despite_checksum(const Decoder *decoder, LtBytes deflated, unsigned char *rows,
                                         LtError *error) {
    enum { ZLIB_HEADER_SIZE = 2 };
    LtPng *png = decoder->png;
    size_t found = 0;
    LtStatus status = inflate_despite_surplus(decoder, deflated, LT_DEFLATE_ZLIB, rows, &found, error);
    if (status == LT_BAD_DATA && !png->data_fails_crc) {
        const LtBytes bare = {deflated.data + ZLIB_HEADER_SIZE, deflated.size - ZLIB_HEADER_SIZE};
        status = inflate_despite_surplus(decoder, bare, LT_DEFLATE_RAW, rows, &found, error);
        if (!png->flaw) png->flaw = LT_PNG_WRONG_CHECKSUM;
    }
    if (status == LT_OUT_OF_MEMORY || (status == LT_OK && found >= decoder->inflated_size)) return status;
    if (!png->has_end) return lt_image_fail_cut(LT_FORMAT_PNG, error);
    return lt_image_fail_damaged(LT_FORMAT_PNG, status == LT_OK ? "rows are missing" : error->cause, error);
}

static LtStatus inflate_rows(const Decoder *decoder, unsigned char *inflated, LtError *error) {
    enum { BEFORE_DATA = 8 };
    const LtPng *png = decoder->png;
    LtBytes deflated = {png->data_chunks.data + BEFORE_DATA, png->deflated_size};
    unsigned char *joined = NULL;
    if (png->data_chunks.size != BEFORE_DATA + png->deflated_size) {
        deflated.data = joined = lt_allocate(decoder->allocator, png->deflated_size);
        if (!joined) return lt_fail_memory(error);
        lt_png_join_data(png, joined);
    }
    const LtStatus status = inflate_despite_checksum(decoder, deflated, inflated, error);
    lt_free(decoder->allocator, joined);
    return status;
}

LtStatus lt_png_decode(LtPng *png, unsigned char *pixels, const LtAllocator *allocator, LtError *error) {
    Decoder decoder = {.png = png,
                       .allocator = allocator,
                       .passes = png->interlaced ? adam7 : whole_image,
                       .pass_count = png->interlaced ? LT_COUNT(adam7) : LT_COUNT(whole_image)};
    for (size_t p = 0; p < decoder.pass_count; p++) {
        const Pass pass = decoder.passes[p];
        decoder.inflated_size += rows_of(png, pass) * (1 + row_size(png, columns_of(png, pass)));
    }
    const bool in_place = decodes_in_place(png);
    const size_t spare_size = 2 * row_size(png, png->width);
    unsigned char *spare = lt_allocate(allocator, spare_size + (in_place ? 0 : decoder.inflated_size));
    if (!spare) return lt_fail_memory(error);
    memset(spare, 0, spare_size);

    unsigned char *inflated = in_place ? pixels + lt_png_room(png) - 1 - decoder.inflated_size : spare + spare_size;
    if (in_place) inflated[decoder.inflated_size] = 0;
    LtStatus status = inflate_rows(&decoder, inflated, error);
    if (status == LT_OK) {
        const bool true_color = in_place && png->channels >= 3 && png->transparency.size == 0;
        status = true_color ? finish_true_color(png, inflated, spare, pixels, error)
                            : finish_any(&decoder, inflated, spare, pixels, error);
    }
    lt_free(allocator, spare);
    return status;
}
