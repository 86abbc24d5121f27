#include "types/pixels/parse/webp.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "types/pixels/parse/image_faults.h"

#include <webp/decode.h>

enum { LOSSY_FORMAT = 1 }; /* in WebPBitstreamFeatures */

static LtStatus pass_on(VP8StatusCode code, LtError *error) {
    switch (code) {
    case VP8_STATUS_OK: return LT_OK;
    case VP8_STATUS_OUT_OF_MEMORY: return lt_fail_memory(error);
    case VP8_STATUS_NOT_ENOUGH_DATA:
    case VP8_STATUS_SUSPENDED: return lt_image_fail_cut(LT_FORMAT_WEBP, error);
    default: return lt_image_fail_damaged(LT_FORMAT_WEBP, "its data does not decode", error);
    }
}

/* The rows of `pixels` start `row_size` bytes apart. */
static LtStatus decode(LtBytes file, size_t width, size_t height, unsigned char *pixels, size_t row_size,
                       LtError *error) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) return lt_fail(error, LT_UNSUPPORTED, "this libwebp does not fit its headers");
    LT_TRY(pass_on(WebPGetFeatures(file.data, file.size, &config.input), error));
    if ((size_t)config.input.width != width || (size_t)config.input.height != height)
        return lt_image_fail_damaged(LT_FORMAT_WEBP, "its headers disagree about its size", error);
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA.rgba = pixels;
    config.output.u.RGBA.stride = (int)row_size;
    config.output.u.RGBA.size = row_size * (height - 1) + 4 * width;
    const VP8StatusCode code = WebPDecode(file.data, file.size, &config);
    /* libwebp 1.5 blames memory for a damaged header of a lossy picture's alpha. */
    const bool has_alpha_apart = config.input.has_alpha && config.input.format == LOSSY_FORMAT;
    return pass_on(code == VP8_STATUS_OUT_OF_MEMORY && has_alpha_apart ? VP8_STATUS_BITSTREAM_ERROR : code, error);
}

LtStatus lt_webp_decode_into(LtBytes file, size_t width, size_t height, unsigned char *pixels, LtError *error) {
    return decode(file, width, height, pixels, 4 * width, error);
}

static size_t read_24_bits(LtCursor *cursor) {
    const size_t low = lt_cursor_le16(cursor);
    return low | (size_t)lt_cursor_u8(cursor) << 16;
}

/* After its place and its timing, a frame has the chunks of a still image, which libwebp takes as they are. */
static LtStatus decode_frame(LtCursor frame, const LtRaster *raster, LtError *error) {
    enum { TIMING_SIZE = 4 };
    const size_t x = 2 * read_24_bits(&frame), y = 2 * read_24_bits(&frame);
    const size_t width = read_24_bits(&frame) + 1, height = read_24_bits(&frame) + 1;
    lt_cursor_skip(&frame, TIMING_SIZE);
    if (frame.overrun) return lt_image_fail_cut(LT_FORMAT_WEBP, error);
    if (x + width > raster->width || y + height > raster->height)
        return lt_image_fail_damaged(LT_FORMAT_WEBP, "its first frame lies outside its canvas", error);
    return decode(lt_cursor_take(&frame, lt_cursor_left(&frame)), width, height, lt_raster_pixel(raster, x, y),
                  4 * raster->width, error);
}

static LtStatus decode_first_frame(LtBytes file, const LtRaster *raster, LtError *error) {
    enum { RIFF_HEADER_SIZE = 12 };
    LtCursor cursor = lt_cursor(file);
    lt_cursor_skip(&cursor, RIFF_HEADER_SIZE);
    while (lt_cursor_left(&cursor) > 0) {
        const bool is_frame = lt_cursor_accept(&cursor, "ANMF", 4);
        if (!is_frame) lt_cursor_skip(&cursor, 4);
        const uint32_t size = lt_cursor_le32(&cursor);
        const LtBytes chunk = lt_cursor_take(&cursor, size);
        if (is_frame) return decode_frame(lt_cursor(chunk), raster, error);
        lt_cursor_skip(&cursor, size % 2);
    }
    return lt_image_fail_cut(LT_FORMAT_WEBP, error);
}

LtStatus lt_webp_decode(LtBytes file, LtRaster *raster, LtError *error) {
    WebPBitstreamFeatures features;
    LT_TRY(pass_on(WebPGetFeatures(file.data, file.size, &features), error));
    LT_TRY(lt_raster_start(raster, (uint64_t)features.width, (uint64_t)features.height, error));
    if (features.has_animation) return decode_first_frame(file, raster, error);
    return decode(file, raster->width, raster->height, raster->pixels, 4 * raster->width, error);
}

bool lt_webp_is_animated(LtBytes file) {
    WebPBitstreamFeatures features;
    return WebPGetFeatures(file.data, file.size, &features) == VP8_STATUS_OK && features.has_animation;
}
