/* An image as a pack holds it: in strips that decode one by one. docs/pack-format.md has the layout. */
#ifndef LT_TYPES_PIXELS_PARSE_COOKED_PIXELS_H
#define LT_TYPES_PIXELS_PARSE_COOKED_PIXELS_H

#include "base/buffer.h"
#include "base/error.h"
#include "types/pixels/parse/mipmaps.h"

#define LT_COOKED_SIGNATURE "\x89LTPIX\r\n"

enum { LT_COOKED_HEADER_SIZE = 32, LT_COOKED_TRAILER_SIZE = 8 };

/* The first version has only LZ4. */
enum { LT_COOKED_FIRST_VERSION = 1, LT_COOKED_NEWEST_VERSION = 2 };

typedef enum LtStripCoding { LT_STRIPS_LZ4, LT_STRIPS_BC7, LT_STRIPS_WEBP } LtStripCoding;

/* The header's flags. The coding is in the byte above them. */
enum {
    LT_COOKED_MIPMAPS = 1,
    LT_COOKED_SRGB = 2,
    LT_COOKED_PREMULTIPLIED = 4,
    LT_COOKED_LOSSY = 8,
    LT_COOKED_OPAQUE = 16
};

/* The file is a run of sections: the header, then the strips. Each says how long the next one is. */
typedef struct LtCookedPixels {
    size_t width, height;
    LtStripCoding coding;
    bool has_mipmaps, is_lossy;
    bool is_opaque;     /* the first version does not say */
    LtColorSpace space; /* that the mipmaps and the blocks were made for. Level 0 is always decoded to straight alpha */
    size_t strip_size;

    /* The caller may set these before the first strip. */
    const LtAllocator *allocator;
    bool keeps_blocks; /* BC7 is given as it is, and not as RGBA8 */

    size_t offset, size; /* of the next section in the file */
    size_t level, row;   /* where its pixels go */
    size_t mipmap_offset, file_size;
} LtCookedPixels;

/* How many rows each strip of a level has, but for the last. */
size_t lt_cooked_pixels_strip_rows(const LtCookedPixels *cooked, size_t level);

/* What that many rows of a level take once they are decoded, and what all the mipmaps take. */
size_t lt_cooked_pixels_size(const LtCookedPixels *cooked, size_t level, size_t rows);
size_t lt_cooked_pixels_mipmaps_size(const LtCookedPixels *cooked);

/* `start` has the header, if the file is that long. `limits` may be NULL. */
LtStatus lt_cooked_pixels_open(LtBytes start, size_t file_size, const LtLimits *limits, LtCookedPixels *cooked,
                               LtError *error);

/* Whether the pixels, and if wanted the mipmaps, are all read. */
bool lt_cooked_pixels_done(const LtCookedPixels *cooked, bool with_mipmaps);

/* Decodes the `size` bytes at `offset` into their place, and moves on. Only the later strips go to `mipmaps`. */
LtStatus lt_cooked_pixels_read_strip(LtCookedPixels *cooked, const unsigned char *section, unsigned char *pixels,
                                     unsigned char *mipmaps, LtError *error);

/* For a reader that wants only some rows. The next strip has this many. It may be decoded into room for those alone, or
 * skipped, for which only its trailer need be read. */
size_t lt_cooked_pixels_next_rows(const LtCookedPixels *cooked);
LtStatus lt_cooked_pixels_decode_strip(LtCookedPixels *cooked, const unsigned char *section, unsigned char *strip,
                                       LtError *error);
LtStatus lt_cooked_pixels_skip_strip(LtCookedPixels *cooked, const unsigned char *trailer, LtError *error);

/* Decodes level 0 of an opened file that is all in memory. */
LtStatus lt_cooked_pixels_read(LtCookedPixels *cooked, LtBytes file, unsigned char *pixels, LtError *error);

/* Appends a PNG with the same pixels, made for speed and not for size. It allocates as `png` does. */
LtStatus lt_cooked_pixels_to_png(LtBytes file, const LtLimits *limits, LtBuffer *png, LtError *error);

#endif
