/* Image files as raylib Images, for the types that hold pixels of their own. */
#ifndef LT_TYPES_PIXELS_PIXELS_H
#define LT_TYPES_PIXELS_PIXELS_H

#include "types/pixels/parse/blocks.h"
#include "types/pixels/parse/cooked_pixels.h"
#include "types/pixels/parse/placed_pixels.h"

#include <lantern/texture.h>

/* No game sees this. A texture of such blocks says that it is RGBA8, with which all of raylib's calls work. */
enum { LT_PIXELFORMAT_BC7 = PIXELFORMAT_COMPRESSED_ASTC_8x8_RGBA + 1 };

/* Zero is empty. The data is the allocator's, so nothing may free or reallocate it but lt_pixels_free: no UnloadImage
 * and no ImageFormat. */
typedef struct LtPixels {
    Image image; /* only GPU blocks come with mipmaps */
    const LtAllocator *allocator;
    bool file_had_mipmaps;
    bool lost_precision; /* the file has more than 8 bits to a channel */
    int orientation;     /* the EXIF tag by which it was turned upright, or 0 */
    const char *flaw;    /* NULL, or a warning about the file that lasts for ever */
} LtPixels;

typedef enum LtPixelsForm {
    LT_PIXELS_RGBA8,  /* a file of GPU blocks other than DXT is refused */
    LT_PIXELS_NATIVE, /* RGBA8 too, unless the file holds floats or GPU blocks, which stay as they are */
    LT_PIXELS_FLOATS  /* the same, and a PNG that needs 16 bits gives four floats to a pixel */
} LtPixelsForm;

/* ---- Any thread -------------------------------------------------------------------------------------------------- */

/* Decodes an image in any format, cooked ones included, if its pixels are all there and within the limits. It is
 * turned upright. `allocator` may be NULL, and must outlive the pixels. On failure they are empty. */
LtStatus lt_pixels_decode(LtBytes file, LtPixelsForm form, const LtAllocator *allocator, const LtLimits *limits,
                          LtPixels *pixels, LtError *error);

/* Gives empty pixels their shape and `size` bytes to fill. Returns the data, or NULL if memory ran out. */
unsigned char *lt_pixels_allocate(LtPixels *pixels, size_t width, size_t height, int format, size_t size);

/* Turns floats or DXT blocks into RGBA8, without mipmaps. On failure the pixels are as they were. */
LtStatus lt_pixels_to_rgba8(LtPixels *pixels, LtError *error);

/* Turns RGBA8 into four floats to a pixel. `low` has the next 8 bits of each channel, or is NULL. */
LtStatus lt_pixels_to_floats(LtPixels *pixels, const unsigned char *low, LtError *error);

/* Drops the alpha channel. Blocks that have one of their own become RGBA8, or are refused. */
LtStatus lt_pixels_make_opaque(LtPixels *pixels, LtError *error);

/* The placeholder: pink and black squares. False if memory ran out. */
bool lt_pixels_checker(const LtAllocator *allocator, LtPixels *pixels);

/* Leaves them empty. */
void lt_pixels_free(LtPixels *pixels);

/* For any of raylib's pixel formats. */
LtBlocks lt_blocks_of(int format);
int lt_format_of_blocks(LtBlocks blocks);
size_t lt_level_bytes(int format, int width, int height, int level);
size_t lt_image_bytes(Image image); /* with its mipmaps */

/* ---- In `decode` ------------------------------------------------------------------------------------------------- */

/* Warns of the flaw in a file that lt_pixels_decode has read, if it has one. `path` is NULL for the asset's own file.
 */
void lt_pixels_warn(LtLoad *load, const char *path, const LtPixels *pixels);

/* Reads and decodes a file in one step, with any warning, or fails the load.
 * `path` is NULL for the asset's own file. */
LtStatus lt_pixels_load(LtLoad *load, const char *path, LtPixelsForm form, LtPixels *pixels);

/* Does the same for a `decode` that can be called again. Fill the first group, and zero the rest. */
typedef struct LtPixelsReader {
    const char *path;
    LtLoadFile *file; /* NULL, or a file that is open, to read in place of that */
    LtPixelsForm form;
    bool wants_mipmaps; /* take a cooked image's own, if they were made for `space` */
    bool wants_blocks;  /* give BC7 as it is, if it has all that is wanted. It is then premultiplied as `space` says */
    bool drops_alpha;   /* so neither of those will do, unless the image is opaque */
    LtColorSpace space;
    size_t largest_page; /* an image on an atlas's page with sides up to this gives `placed`, and no pixels */

    LtPixels pixels; /* the results; take them, or leave them to lt_pixels_reader_close */
    unsigned char *mipmaps;
    LtPlacedPixels placed;

    LtBytes whole; /* a small file is read in one go */
    LtCookedPixels cooked;
    LtBuffer section;
} LtPixelsReader;

/* Whether a cooked image's blocks can be uploaded for that space, leaving aside its mipmaps. */
bool lt_blocks_suit(const LtCookedPixels *cooked, LtColorSpace space);

/* LT_PENDING if the load should yield, which only a cooked image can. Once done, it stays LT_OK. */
LtStatus lt_pixels_read(LtLoad *load, LtPixelsReader *reader);
void lt_pixels_reader_close(LtLoad *load, LtPixelsReader *reader);

/* ---- Main thread ------------------------------------------------------------------------------------------------- */

/* Makes a GL texture from an image in any format, or fails the load: past the GPU's size limit, say. The texture bears
 * the asset's name for debuggers and lt_texture_name. With LT_FILTER_DEFAULT it follows the store's filtering.
 * For `finish` and `placeholder`. */
LtStatus lt_pixels_upload(LtLoad *load, Image image, LtFilter filter, Texture2D *texture);

/* For a placeholder: a texture of pink and black squares, or zero if it cannot be made. */
Texture2D lt_upload_checker(LtLoad *load, bool cubemap);

/* Unloads a texture, whether or not it was uploaded here. A zeroed one is fine. */
void lt_pixels_unload(LtStore *store, Texture2D texture);

#endif
