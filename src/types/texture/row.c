#include "types/gl/parse/texture_options.h"
#include "types/list.h"
#include "types/pixels/parse/cooked_pixels.h"

const LtTypeRow lt_texture_row = {
    .name = "texture",
    .phrase = "a texture",
    .id_prefix = "TEX",
    .folder = "textures",
    .options = lt_texture_option_rows,
    /* WebP cannot be decoded, but is here so that `check` says what to convert it to. */
    .extensions = "png jpg jpeg bmp tga gif qoi dds hdr ktx pkm pvr astc webp",
    .cooked_format = LT_FORMAT_COOKED_PIXELS,
    .restore = lt_cooked_pixels_to_png,
};
