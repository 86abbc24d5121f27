/* Image files as raylib Images, for the types that hold pixels of their own. */
#ifndef LT_TYPES_PIXELS_H
#define LT_TYPES_PIXELS_H

#include "base/error.h"

#include <lantern/texture.h>

/* Zero is empty. The data may be the allocator's or raylib's, so nothing may free or reallocate it but lt_pixels_free:
 * no UnloadImage and no ImageFormat. */
typedef struct LtPixels {
    Image image;
    const LtAllocator *allocator;
    bool from_raylib;
} LtPixels;

typedef enum LtPixelsForm {
    LT_PIXELS_RGBA8, /* a file of GPU blocks, such as DXT, is refused */
    LT_PIXELS_NATIVE /* RGBA8 too, unless the file holds floats or GPU blocks, which stay as they are */
} LtPixelsForm;

/* Decodes an image in any format, cooked ones included, after checking that it is whole and within the limits. A JPEG
 * is turned upright. `allocator` may be NULL, and must outlive the pixels. Any thread. */
LtStatus lt_pixels_decode(LtBytes file, LtPixelsForm form, const LtAllocator *allocator, const LtLimits *limits,
                          LtPixels *pixels, LtError *error);

/* Reads and decodes a file in one step, or fails the load. `path` is NULL for the asset's own file. For `decode`. */
LtStatus lt_pixels_load(LtLoad *load, const char *path, LtPixelsForm form, LtPixels *pixels);

/* Leaves them empty. Any thread. */
void lt_pixels_free(LtPixels *pixels);

/* The size of an image's data, with its mipmaps. */
size_t lt_image_bytes(Image image);

/* Makes a GL texture from an image in any format, or fails the load: past the GPU's size limit, say. The texture bears
 * the asset's name for debuggers and lt_texture_name. With LT_FILTER_DEFAULT it follows the store's filtering.
 * For `finish` and `placeholder`. */
LtStatus lt_pixels_upload(LtLoad *load, Image image, LtFilter filter, Texture2D *texture);

/* Does the same for a texture that raylib has made, such as a model's. False if memory ran out. Main thread. */
bool lt_pixels_register(LtLoad *load, Texture2D texture, LtFilter filter);

/* Unloads a texture that was uploaded or registered. A zeroed one is fine. Main thread. */
void lt_pixels_unload(LtStore *store, Texture2D texture);

#endif
