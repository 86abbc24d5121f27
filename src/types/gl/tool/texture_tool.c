#include "types/gl/tool/texture_tool.h"

unsigned lt_texture_needs(const LtTextureOptions *options) {
    unsigned needs = 0;
    if (options->mipmaps) needs |= LT_NEEDS_MIPMAPS;
    if (options->space.srgb) needs |= LT_NEEDS_SRGB;
    if (options->space.premultiplied) needs |= LT_NEEDS_PREMULTIPLYING;
    if (options->opaque) needs |= LT_NEEDS_HIDDEN_COLORS;
    if (options->cutoff) needs |= LT_NEEDS_PIXELS;
    return needs;
}

LtStatus lt_texture_describe(LtLoad *load, LtJson *json) {
    static const char *const filters[] = {"default", "point", "bilinear", "trilinear"};
    static const char *const wraps[] = {"repeat", "repeat", "clamp", "mirror"};
    const LtTextureWork *work = lt_load_work(load);
    const Texture shape = work->upload.texture;
    lt_pixels_describe(json, shape.width, shape.height, shape.format);
    const LtCookedPixels *cooked = &work->reader.cooked;
    if (cooked->is_lossy) lt_json_string(json, "lossy", cooked->coding == LT_STRIPS_BC7 ? "BC7" : "WebP");
    lt_json_integer(json, "mipmaps", shape.mipmaps);
    lt_json_string(json, "filter", filters[work->options.filter]);
    lt_json_string(json, "wrap", wraps[work->options.wrap]);
    lt_json_bool(json, "srgb", work->options.space.srgb);
    lt_json_bool(json, "premultiply", work->options.space.premultiplied);
    return LT_OK;
}

LtStatus lt_texture_write(LtLoad *load, LtBuffer *file) {
    LtTextureWork *work = lt_load_work(load);
    return lt_pixels_write_png(load, &work->reader.pixels, file);
}
