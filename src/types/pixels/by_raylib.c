#include "types/pixels/by_raylib.h"

#include "base/memory.h"
#include "types/pixels/parse/image_check.h"
#include "types/pixels/parse/image_faults.h"

#include <limits.h>
#include <string.h>

#define SAMPLE(text) \
    { (const unsigned char *)(text), sizeof(text) - 1 }

LtBytes lt_pixels_sample(LtFormat format) {
    /* Each is one grey pixel. */
    static const LtBytes samples[LT_FORMAT_COUNT] = {
        [LT_FORMAT_JPEG] =
            SAMPLE("\377\330\377\333\0C\0@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
                   "@\377\300\0\13\10\0\1\0\1\1\1\21\0\377\304\0\24\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                   "\377\304\0\24\20\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\377\332\0\10\1\1\0\0?\0?\377\331"),
        [LT_FORMAT_TGA] = SAMPLE("\0\0\3\0\0\0\0\0\0\0\0\0\1\0\1\0\10\0\200"),
        [LT_FORMAT_QOI] = SAMPLE("qoif\0\0\0\1\0\0\0\1\3\0\376\200\200\200\0\0\0\0\0\0\0\1"),
        [LT_FORMAT_PSD] = SAMPLE("8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\1\0\10\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200"
                                 "\200\200"),
        [LT_FORMAT_HDR] = SAMPLE("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\200\200\200\200"),
    };
    return samples[format];
}

static Image decode(LtBytes file, LtFormat format) {
    return LoadImageFromMemory(lt_sniff_extension(format), file.data, (int)file.size);
}

/* Decodes a copy of the file that has `ending` after it. */
static LtStatus decode_ended(LtBytes file, LtBytes ending, LtFormat format, const LtAllocator *allocator, Image *image,
                             LtError *error) {
    unsigned char *copy = lt_allocate(allocator, file.size + ending.size);
    if (!copy) return lt_fail_memory(error);
    memcpy(copy, file.data, file.size);
    memcpy(copy + file.size, ending.data, ending.size);
    *image = decode((LtBytes){copy, file.size + ending.size}, format);
    lt_free(allocator, copy);
    return LT_OK;
}

/* Leaves out the zeros of a download that broke off, and the first half of a marker. */
static LtBytes trim_jpeg(LtBytes file) {
    enum { FEWEST_ZEROS = 8 };
    size_t size = file.size;
    while (size > 0 && file.data[size - 1] == 0) size--;
    if (file.size - size < FEWEST_ZEROS) size = file.size;
    while (size > 0 && file.data[size - 1] == 0xFF) size--;
    return (LtBytes){file.data, size};
}

/* raylib makes up whatever a JPEG lacks, as if zeros followed. So its pixels were all there if other bytes after it
 * give the same picture. If not, the image is left empty. */
static LtStatus decode_endless_jpeg(LtBytes file, const LtAllocator *allocator, Image *image, LtError *error) {
    static const LtBytes end = SAMPLE("\xFF\xD9");
    static const LtBytes others[] = {SAMPLE("\xFF\0\xFF\0\xFF\0\xFF\0\xFF\xD9"), SAMPLE("\x95\x5B\xA9\x6D\xFF\xD9"),
                                     SAMPLE("\x6A\xA4\x56\x92\xFF\xD9")};
    LtStatus status = decode_ended(trim_jpeg(file), end, LT_FORMAT_JPEG, allocator, image, error);
    for (size_t i = 0; i < LT_COUNT(others) && image->data; i++) {
        Image other = {0};
        status = decode_ended(trim_jpeg(file), others[i], LT_FORMAT_JPEG, allocator, &other, error);
        if (!other.data || memcmp(image->data, other.data, lt_image_bytes(other)) != 0) {
            UnloadImage(*image);
            *image = (Image){0};
        }
        UnloadImage(other);
    }
    return status;
}

static LtStatus decode_endless(LtBytes file, LtFormat format, LtPixels *pixels, Image *image, LtError *error) {
    static const LtBytes end_of_qoi = SAMPLE("\0\0\0\0\0\0\0\1");
    pixels->flaw = format == LT_FORMAT_JPEG ? LT_IMAGE_LACKS_END("JPEG") : LT_IMAGE_LACKS_END("QOI");
    if (format == LT_FORMAT_JPEG) return decode_endless_jpeg(file, pixels->allocator, image, error);
    return decode_ended(file, end_of_qoi, format, pixels->allocator, image, error);
}

/* raylib cannot be asked which formats it was built with, but it can be shown a file that is known to be good. */
static LtStatus explain_failure(LtFormat format, bool lacks_end, LtError *error) {
    const Image sample = decode(lt_pixels_sample(format), format);
    if (!sample.data) return lt_sniff_refuse_left_out(format, error);
    UnloadImage(sample);
    if (lacks_end) return lt_image_fail_cut(format, error);
    return lt_image_fail_damaged(format, "raylib cannot decode it", error);
}

/* Where in the upright image the first stored pixel goes, and how far each next column and row moves it. */
typedef struct Turn {
    ptrdiff_t start, across, down;
} Turn;

static Turn turn_for(int orientation, ptrdiff_t width, ptrdiff_t height) {
    const ptrdiff_t last = width * height - 1;
    switch (orientation) {
    case 2: return (Turn){width - 1, -1, width};
    case 3: return (Turn){last, -1, -width};
    case 4: return (Turn){last - (width - 1), 1, -width};
    case 5: return (Turn){0, height, 1};
    case 6: return (Turn){height - 1, height, -1};
    case 7: return (Turn){last, -height, -1};
    case 8: return (Turn){last - (height - 1), -height, 1};
    default: return (Turn){0, 1, width};
    }
}

static LtStatus take_bytes(Image image, int orientation, LtPixels *pixels, LtError *error) {
    const size_t width = (size_t)image.width, height = (size_t)image.height;
    const bool sideways = orientation >= 5;
    Color *out = (Color *)lt_pixels_allocate(pixels, sideways ? height : width, sideways ? width : height,
                                             PIXELFORMAT_UNCOMPRESSED_R8G8B8A8, 4 * width * height);
    if (!out) return lt_fail_memory(error);

    pixels->orientation = orientation;
    const int channels = GetPixelDataSize(1, 1, image.format), next_color = channels >= 3;
    const Turn turn = turn_for(orientation, image.width, image.height);
    const unsigned char *in = image.data;
    for (ptrdiff_t y = 0; y < image.height; y++) {
        for (ptrdiff_t x = 0; x < image.width; x++, in += channels) {
            out[turn.start + x * turn.across + y * turn.down] =
                (Color){in[0], in[next_color], in[2 * next_color], channels % 2 ? 255 : in[channels - 1]};
        }
    }
    return LT_OK;
}

LtStatus lt_pixels_turn_back(LtPixels *pixels, LtError *error) {
    /* The two quarter turns undo each other, and each of the others undoes itself. */
    static const int opposites[] = {0, 1, 2, 3, 4, 5, 8, 7, 6};
    const Image upright = pixels->image;
    if (pixels->orientation < 2 || pixels->orientation >= (int)LT_COUNT(opposites)) return LT_OK;
    LT_TRY(take_bytes(upright, opposites[pixels->orientation], pixels, error));
    pixels->orientation = 0;
    lt_free(pixels->allocator, upright.data);
    return LT_OK;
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
        LT_TRY(decode_endless(file, format, pixels, &image, error));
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
        status = take_bytes(image, shape.orientation, pixels, error);
    }
    UnloadImage(image);
    return status;
}
