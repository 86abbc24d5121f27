/* Image files in each format, made on the spot. Their bytes last until the program ends. */
#ifndef TESTING_IMAGE_FILES_H
#define TESTING_IMAGE_FILES_H

#include "support/window/window.h"

#include "formats/sniff.h"
#include "types/gl/gl.h"
#include "types/pixels/parse/raster.h"

#include <rlgl.h>

/* RGBA8 in which no two neighbours are alike. Unload it. */
Image busy_image(int width, int height, bool translucent);

/* Soft colours with a little grain, as in painted art. A translucent one is a disc with a soft edge. Unload it. */
Image painted_image(int width, int height, bool translucent);

/* From RGBA8. None if the format is raylib's to write and this raylib cannot. PNG, JPEG, BMP, TGA, QOI, PSD, PNM, GIF
 * (greys from the red channel, halved), HDR, lossless WebP, cooked pixels, and plain pixels in DDS, KTX and PVR. */
LtBytes encode_image(Image image, LtFormat format);

/* A file of arbitrary blocks: DDS with the code "DXT1", "DXT3" or "DXT5"; PKM; or ASTC. */
LtBytes dds_of_blocks(const char *code, int width, int height, int levels);
LtBytes pkm_of_blocks(int width, int height);
LtBytes astc_of_blocks(int width, int height);

/* One grey pixel, for a raylib that cannot write a JPEG. */
LtBytes tiny_jpeg(void);

void append_png_chunk(LtBuffer *file, const char *name, LtBytes data);

LtBytes with_exif_orientation(LtBytes jpeg, int orientation, bool little_endian);

/* Cuts the file at each length, which must then give the same pixels or be refused as cut. Returns how many load. */
size_t count_cuts_that_load(LtBytes file);

/* Decodes any bytes, which must give pixels within the limits or an error with a way out. */
void fuzz_raster(LtRasterDecoder *decode, LtBytes input);

/* Returns its whole path. */
const char *write_image(const char *folder, const char *path, Image image, LtFormat format);

/* The largest difference in any channel of two RGBA8 images, which must have one size. */
int image_difference(Image a, Image b);

/* The same, against level 0 as GL holds it. */
int texture_difference(Texture2D texture, Image expected);

/* A level of the texture, or of a face of the cubemap, that is bound. RGBA8; unload it. */
Image read_level(unsigned target, Texture texture, int level);

/* A GL function, by its name and type. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a list of parameters */
#define GL(name, Result, parameters) ((Result(LT_GL_CALL *) parameters)rlGetProcAddress(name))

#endif
