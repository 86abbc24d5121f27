/* The decoder is raylib's own, so the pixels are the same. It is compiled again here, because raylib's default build
 * leaves it out, and because it uses vector instructions for colours only when it is asked for RGBA. */
#include "types/pixels/jpeg.h"

#include "base/buffer.h"
#include "base/calling.h"
#include "base/vector.h"
#include "types/pixels/orientation.h"
#include "types/pixels/parse/image_check.h"
#include "types/pixels/parse/image_faults.h"

#include <limits.h>
#include <string.h>

#ifdef LT_VECTOR_IS_NEON
#define STBI_NEON
#endif
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#define STB_IMAGE_IMPLEMENTATION
LT_HOLDS_PRIVATE_LIBRARY
#include <stb_image.h>

/* Its data is malloc's, or NULL. */
static Image decode(LtBytes file) {
    Image image = {.mipmaps = 1, .format = PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    int channels = 0;
    image.data = stbi_load_from_memory(file.data, (int)file.size, &image.width, &image.height, &channels, 4);
    return image;
}

/* Leaves out the zeros of a download that broke off, and the first half of a marker. */
static LtBytes trim(LtBytes file) {
    enum { FEWEST_ZEROS = 8 };
    size_t size = file.size;
    while (size > 0 && file.data[size - 1] == 0) size--;
    if (file.size - size < FEWEST_ZEROS) size = file.size;
    while (size > 0 && file.data[size - 1] == 0xFF) size--;
    return (LtBytes){file.data, size};
}

/* The decoder makes up whatever a JPEG lacks, as if zeros followed. So its pixels were all there if other bytes after
 * it give the same picture. If not, the image is left empty. */
static LtStatus decode_endless(LtBytes file, const LtAllocator *allocator, Image *image, LtError *error) {
    static const LtBytes endings[] = {
        LT_LITERAL_BYTES("\xFF\xD9"), LT_LITERAL_BYTES("\xFF\0\xFF\0\xFF\0\xFF\0\xFF\xD9"),
        LT_LITERAL_BYTES("\x95\x5B\xA9\x6D\xFF\xD9"), LT_LITERAL_BYTES("\x6A\xA4\x56\x92\xFF\xD9")};
    LtBuffer ended = {.allocator = allocator};
    lt_buffer_append(&ended, file.data, file.size);
    bool is_same = true;
    for (size_t i = 0; i < LT_COUNT(endings) && is_same; i++) {
        lt_buffer_truncate(&ended, file.size);
        lt_buffer_append(&ended, endings[i].data, endings[i].size);
        const Image other = ended.failed ? (Image){0} : decode(lt_buffer_bytes(&ended));
        is_same = other.data && (i == 0 || memcmp(image->data, other.data, lt_image_bytes(other)) == 0);
        lt_free(NULL, image->data);
        *image = other;
    }
    const bool lacks_memory = ended.failed;
    lt_buffer_free(&ended);
    if (is_same) return LT_OK;
    return lacks_memory ? lt_fail_memory(error) : lt_image_fail_cut(LT_FORMAT_JPEG, error);
}

static LtStatus take(Image *image, const LtImageShape *shape, LtPixels *pixels, LtError *error) {
    if (!image->data) return lt_image_fail_damaged(LT_FORMAT_JPEG, "its data does not decode", error);
    if ((size_t)image->width != shape->width || (size_t)image->height != shape->height)
        return lt_image_fail_damaged(LT_FORMAT_JPEG, "its headers disagree about its size", error);
    const bool has_own_allocator = pixels->allocator && pixels->allocator->allocate;
    if (shape->orientation > 1 || has_own_allocator)
        return lt_pixels_copy_upright(*image, shape->orientation, pixels, error);
    pixels->image = *image;
    image->data = NULL;
    return LT_OK;
}

LtStatus lt_jpeg_decode(LtBytes file, const LtLimits *limits, LtPixels *pixels, LtError *error) {
    LtImageShape shape;
    LT_TRY(lt_image_check(file, LT_FORMAT_JPEG, limits, &shape, error));
    if (file.size > INT_MAX / 2) return lt_fail(error, LT_TOO_LARGE, "the JPEG file is too large; scale it down");
    Image image = {0};
    LtStatus status = LT_OK;
    if (shape.lacks_end) {
        pixels->flaw = LT_IMAGE_LACKS_END("JPEG");
        status = decode_endless(trim(file), pixels->allocator, &image, error);
    } else {
        image = decode(file);
    }
    if (status == LT_OK) status = take(&image, &shape, pixels, error);
    lt_free(NULL, image.data);
    return status;
}
