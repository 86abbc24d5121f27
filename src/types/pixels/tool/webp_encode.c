#include "types/pixels/tool/webp_encode.h"

#include <webp/encode.h>

/* On game art, level 6 takes two and a half times as long, and saves 3%. */
enum { LOSSLESS_LEVEL = 3 };

/* From this quality up, the loss is mostly in halving the colours' resolution, so that is done with care. */
enum { CAREFUL_QUALITY = 90 };

static int append(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    LtBuffer *file = picture->custom_ptr;
    lt_buffer_append(file, bytes, size);
    return !file->failed;
}

LtStatus lt_webp_encode(LtPicture picture, int quality, LtBuffer *file, LtError *error) {
    WebPConfig config;
    WebPPicture input;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&input))
        return lt_fail(error, LT_UNSUPPORTED, "this libwebp does not fit its headers");
    if (quality == 0) {
        WebPConfigLosslessPreset(&config, LOSSLESS_LEVEL);
        config.exact = 1;
    } else {
        config.quality = (float)quality;
        config.use_sharp_yuv = quality >= CAREFUL_QUALITY;
    }
    input.use_argb = 1;
    input.width = (int)picture.width;
    input.height = (int)picture.height;
    input.writer = append;
    input.custom_ptr = file;
    const bool is_made = WebPPictureImportRGBA(&input, picture.pixels, 4 * input.width) && WebPEncode(&config, &input);
    const WebPEncodingError cause = input.error_code;
    WebPPictureFree(&input);
    if (is_made) return LT_OK;
    const bool lacks_memory =
        file->failed || cause == VP8_ENC_ERROR_OUT_OF_MEMORY || cause == VP8_ENC_ERROR_BITSTREAM_OUT_OF_MEMORY;
    return lacks_memory ? lt_fail_memory(error)
                        : lt_fail(error, LT_UNSUPPORTED, "libwebp cannot encode it (error %d)", (int)cause);
}
