/* Sniffing, the containers for the GPU, and all that looks at an image before raylib does.
 * raylib's own decoders are not run. */
#include "fuzz/fuzz.h"
#include "types/image_files.h"

#include "types/pixels/by_raylib.h"
#include "types/pixels/parse/gpu_image.h"
#include "types/pixels/parse/image_check.h"

void fuzz_one(LtBytes input) {
    const LtLimits limits = {.image_pixels = 1 << 16};
    const LtFormat format = lt_sniff(input);
    LtError error;
    LtImageShape shape;
    LtPixels pixels;
    if (format == LT_FORMAT_PNG) return;
    if (lt_gpu_image_is(format)) {
        lt_pixels_decode(input, LT_PIXELS_RGBA8, NULL, &limits, &pixels, &error);
        lt_pixels_free(&pixels);
    } else if (lt_image_check(input, format, &limits, &shape, &error) == LT_OK) {
        require(shape.width * shape.height >= 1 && shape.width * shape.height <= limits.image_pixels);
        require(shape.orientation >= 1 && shape.orientation <= 8);
    } else {
        require(strchr(error.cause, ';'));
    }
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    static const LtFormat formats[] = {LT_FORMAT_TGA, LT_FORMAT_QOI, LT_FORMAT_PSD, LT_FORMAT_HDR,
                                       LT_FORMAT_DDS, LT_FORMAT_KTX, LT_FORMAT_PVR};
    SetTraceLogLevel(LOG_ERROR);
    const Image image = busy_image(9, 3, false);
    for (size_t i = 0; i < LT_COUNT(formats); i++) add(encode_image(image, formats[i]));
    UnloadImage(image);
    add(with_exif_orientation(tiny_jpeg(), 6, true));
    add(dds_of_blocks("DXT5", 9, 6, 3));
    add(pkm_of_blocks(4, 4));
    add(astc_of_blocks(4, 4));
    add(bytes_of("<?xml version='1.0'?><!-- a --><html>"));
}
