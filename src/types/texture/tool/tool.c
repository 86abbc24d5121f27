/* Textures, cubemaps and images. */
#include "types/tool.h"

#include "types/gl/texture_load.h"
#include "types/loading.h"
#include "types/pixels/parse/png.h"

static void describe_shape(LtJson *json, int width, int height, int format) {
    const bool floats = format == PIXELFORMAT_UNCOMPRESSED_R32G32B32;
    lt_json_integer(json, "width", width);
    lt_json_integer(json, "height", height);
    lt_json_string(json, "format", floats ? "RGB32F" : lt_blocks_name(lt_blocks_of(format)));
}

static LtStatus write_png(LtLoad *load, LtPixels *pixels, LtBuffer *file) {
    LtError error;
    LT_TRY(lt_pass_on(load, NULL, lt_pixels_to_rgba8(pixels, &error), &error));
    const Image image = pixels->image;
    const LtStatus status = lt_png_write(image.data, (size_t)image.width, (size_t)image.height, true, file, &error);
    return lt_pass_on(load, NULL, status, &error);
}

static LtStatus describe_texture(LtLoad *load, LtJson *json) {
    static const char *const filters[] = {"default", "point", "bilinear", "trilinear"};
    static const char *const wraps[] = {"repeat", "repeat", "clamp", "mirror"};
    const LtTextureWork *work = lt_load_work(load);
    const Texture shape = work->upload.texture;
    describe_shape(json, shape.width, shape.height, shape.format);
    lt_json_integer(json, "mipmaps", shape.mipmaps);
    lt_json_string(json, "filter", filters[work->options.filter]);
    lt_json_string(json, "wrap", wraps[work->options.wrap]);
    lt_json_bool(json, "srgb", work->options.space.srgb);
    lt_json_bool(json, "premultiply", work->options.space.premultiplied);
    return LT_OK;
}

/* A cubemap's faces come out in a column. */
static LtStatus write_texture(LtLoad *load, LtBuffer *file) {
    LtTextureWork *work = lt_load_work(load);
    return write_png(load, &work->reader.pixels, file);
}

static LtStatus describe_image(LtLoad *load, LtJson *json) {
    const LtPixels *pixels = lt_load_value(load);
    describe_shape(json, pixels->image.width, pixels->image.height, pixels->image.format);
    return LT_OK;
}

static LtStatus write_image(LtLoad *load, LtBuffer *file) {
    return write_png(load, lt_load_value(load), file);
}

const Describer texture_describer = {.type = &lt_texture_type, .describe = describe_texture, .write = write_texture};
const Describer cubemap_describer = {.type = &lt_cubemap_type, .describe = describe_texture, .write = write_texture};
const Describer image_describer = {.type = &lt_image_type, .describe = describe_image, .write = write_image};
