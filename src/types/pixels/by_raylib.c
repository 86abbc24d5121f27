#include "types/pixels/by_raylib.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "types/pixels/orientation.h"
#include "types/pixels/parse/image_check.h"
#include "types/pixels/parse/image_faults.h"

#include <limits.h>
#include <string.h>

LtBytes lt_pixels_sample(LtFormat format) {
    /* Each is one grey pixel. */
    static const LtBytes samples[LT_FORMAT_COUNT] = {
        [LT_FORMAT_TGA] = LT_LITERAL_BYTES("\0\0\3\0\0\0\0\0\0\0\0\0\1\0\1\0\10\0\200"),
        [LT_FORMAT_QOI] = LT_LITERAL_BYTES("qoif\0\0\0\1\0\0\0\1\3\0\376\200\200\200\0\0\0\0\0\0\0\1"),
        [LT_FORMAT_PSD] =
            LT_LITERAL_BYTES("8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\1\0\10\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200"
                             "\200\200"),
        [LT_FORMAT_HDR] = LT_LITERAL_BYTES("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\200\200\200\200"),
    };
    return samples[format];
}

static Image decode(LtBytes file, LtFormat format) {
    return LoadImageFromMemory(lt_sniff_extension(format), file.data, (int)file.size);
}

static LtStatus decode_endless_qoi(LtBytes file, LtPixels *pixels, Image *image, LtError *error) {
    static const LtBytes end = LT_LITERAL_BYTES("\0\0\0\0\0\0\0\1");
    unsigned char *copy = lt_allocate(pixels->allocator, file.size + end.size);
    if (!copy) return lt_fail_memory(error);
    memcpy(copy, file.data, file.size);
    memcpy(copy + file.size, end.data, end.size);
    *image = decode((LtBytes){copy, file.size + end.size}, LT_FORMAT_QOI);
    lt_free(pixels->allocator, copy);
    pixels->flaw = LT_IMAGE_LACKS_END("QOI");
    return LT_OK;
}

/* raylib cannot be asked which formats it was built with, but it can be shown a file that is known to be good. */
static LtStatus explain_failure(LtFormat format, bool lacks_end, LtError *error) {
    const Image sample = decode(lt_pixels_sample(format), format);
    if (!sample.data) return lt_sniff_refuse_left_out(format, error);
    UnloadImage(sample);
    if (lacks_end) return lt_image_fail_cut(format, error);
    return lt_image_fail_damaged(format, "raylib cannot decode it", error);
}

static LtStatus take_floats(Image image, LtPixels *pixels, LtError *error) {
    const size_t size = lt_image_bytes(image);
    if (!lt_pixels_allocate(pixels, (size_t)image.width, (size_t)image.height, image.format, size)) {
        return lt_fail_memory(error);
    }
    memcpy(pixels->image.data, image.data, size);
    return LT_OK;
}

LtStatus lt_pixels_decode_with_raylib(LtBytes file, LtFormat format, const LtLimits *limits, LtPixels *pixels,
                                      LtError *error) {
    LtImageShape shape;
    LT_TRY(lt_image_check(file, format, limits, &shape, error));
    if (file.size > INT_MAX / 2)
        return lt_fail(error, LT_TOO_LARGE, "the file is too large for raylib; save it as PNG");
    Image image = {0};
    if (shape.lacks_end) {
        LT_TRY(decode_endless_qoi(file, pixels, &image, error));
    } else {
        image = decode(file, format);
    }
    if (!image.data) return explain_failure(format, shape.lacks_end, error);
    pixels->lost_precision = shape.lost_precision;

    LtStatus status = LT_OK;
    if ((size_t)image.width != shape.width || (size_t)image.height != shape.height) {
        status = lt_image_fail_damaged(format, "its headers disagree about its size", error);
    } else if (image.format == PIXELFORMAT_UNCOMPRESSED_R32G32B32) {
        status = take_floats(image, pixels, error);
    } else {
        status = lt_pixels_copy_upright(image, shape.orientation, pixels, error);
    }
    UnloadImage(image);
    return status;
}
