#include "types/built_in.h"
#include "types/loading.h"
#include "types/pixels/pixels.h"

static void make_placeholder(LtLoad *load) {
    lt_pixels_checker(lt_allocator_of(load), lt_load_value(load));
}

static LtStatus convert(LtPixels *pixels, bool opaque, bool floats, LtError *error) {
    if (opaque) LT_TRY(lt_pixels_make_opaque(pixels, error));
    if (lt_blocks_of(pixels->image.format)) LT_TRY(lt_pixels_to_rgba8(pixels, error));
    const bool has_bytes = pixels->image.format == PIXELFORMAT_UNCOMPRESSED_R8G8B8A8;
    return floats && has_bytes ? lt_pixels_to_floats(pixels, NULL, error) : LT_OK;
}

static LtStatus decode(LtLoad *load) {
    LtPixelsReader *reader = lt_load_work(load);
    bool opaque = false, floats = false;
    LT_TRY(lt_load_option_bool(load, "opaque", &opaque));
    LT_TRY(lt_load_option_bool(load, "floats", &floats));
    reader->form = floats ? LT_PIXELS_FLOATS : LT_PIXELS_NATIVE;
    LT_TRY(lt_pixels_read(load, reader));
    if (reader->pixels.lost_precision && (floats || !lt_load_option(load, "floats"))) {
        lt_load_warn(load,
                     "the file's 16 bits to a channel become 8; to keep them, use a PNG with the option floats=1, "
                     "or set floats=0 if 8 are enough");
    }
    LtError error;
    LT_TRY(lt_pass_on(load, NULL, convert(&reader->pixels, opaque, floats, &error), &error));
    LtPixels *value = lt_load_value(load);
    *value = reader->pixels;
    reader->pixels = (LtPixels){0};
    lt_load_set_bytes(load, lt_image_bytes(value->image));
    return LT_OK;
}

static void unload(LtLoad *load) {
    lt_pixels_free(lt_load_value(load));
}

static void discard(LtLoad *load) {
    lt_pixels_reader_close(load, lt_load_work(load));
    if (lt_load_status(load) != LT_OK) unload(load);
}

const LtType lt_image_type = {
    .name = "image",
    .value_size = sizeof(LtPixels),
    .work_size = sizeof(LtPixelsReader),
    .options = "floats opaque",
    .placeholder = make_placeholder,
    .decode = decode,
    .discard = discard,
    .unload = unload,
};

const LtBuiltIn lt_image_built_in = {.type = &lt_image_type};

static Image image_of(const LtPixels *value) {
    return value ? value->image : (Image){0};
}

LtImageId lt_image_id(LtStore *store, const char *name) {
    return (LtImageId)lt_asset_id(store, lt_image_type.name, name);
}

Image(lt_image)(LtScope *scope, LtImageId id) {
    return image_of(lt_asset_value(scope, &lt_image_type, id));
}

Image lt_load_image(LtScope *scope, const char *name) {
    return image_of(lt_load_asset(scope, &lt_image_type, name));
}

Image lt_load_image_copy(LtScope *scope, const char *name) {
    const Image shared = lt_load_image(scope, name);
    return shared.data ? ImageCopy(shared) : shared;
}
