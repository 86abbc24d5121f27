#include "types/gl/texture_load.h"

#include "types/loading.h"
#include "types/pixels/orientation.h"

#include <rlgl.h>

enum { RGBA8 = PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 };

void lt_texture_prepare(LtLoad *load) {
    LtTextureWork *work = lt_load_work(load);
    const LtGl *gl = lt_gl(lt_load_store(load));
    unsigned dxt = 0, layout = 0, type = 0;
    if (gl->has_calls) rlGetGlTextureFormats(PIXELFORMAT_COMPRESSED_DXT5_RGBA, &dxt, &layout, &type);
    work->gl = gl;
    work->gpu_has_dxt = dxt != 0 || !gl->ready;
}

static LtWrap wrap_of(unsigned sampler, unsigned clamp, unsigned mirror) {
    if (sampler & clamp) return LT_WRAP_CLAMP;
    return sampler & mirror ? LT_WRAP_MIRROR : LT_WRAP_AS_IT_IS;
}

void lt_texture_follow_sampler(LtTextureOptions *options) {
    const unsigned sampler = options->sampler;
    if (options->filter == LT_FILTER_DEFAULT && sampler & LT_SAMPLER_POINT) options->filter = LT_FILTER_POINT;
    if (options->opaque_given && !options->opaque) options->cutoff = 0;
    if (!options->opaque_given) options->opaque = sampler & LT_SAMPLER_OPAQUE;
    if (options->mipmaps_given) options->sampler &= ~(unsigned)LT_SAMPLER_MIPMAPS;
    if (options->wrap) return;
    options->wrap = wrap_of(sampler, LT_SAMPLER_CLAMP_U, LT_SAMPLER_MIRROR_U);
    options->wrap_down = wrap_of(sampler, LT_SAMPLER_CLAMP_V, LT_SAMPLER_MIRROR_V);
    if (options->wrap && !options->wrap_down) options->wrap_down = LT_WRAP_REPEAT;
}

LtStatus lt_texture_read_options(LtLoad *load, LtTextureOptions *options) {
    *options = (LtTextureOptions){.mipmaps_given = lt_load_option(load, "mipmaps") != NULL,
                                  .opaque_given = lt_load_option(load, "opaque") != NULL};
    int filter = -1, wrap = -1;
    LT_TRY(lt_load_option_bool(load, "mipmaps", &options->mipmaps));
    LT_TRY(lt_load_option_bool(load, "srgb", &options->space.srgb));
    LT_TRY(lt_load_option_bool(load, "premultiply", &options->space.premultiplied));
    LT_TRY(lt_load_option_bool(load, "opaque", &options->opaque));
    LT_TRY(lt_load_option_choice(load, "filter", "point bilinear trilinear", &filter));
    LT_TRY(lt_load_option_choice(load, "wrap", "repeat clamp mirror", &wrap));
    options->filter = (LtFilter)(LT_FILTER_POINT + filter);
    options->wrap = (LtWrap)(LT_WRAP_REPEAT + wrap);
    LT_TRY(lt_load_option_int(load, "cutoff", 0, UINT8_MAX, &options->cutoff));
    const char *sampler = lt_load_option(load, "sampler");
    if (sampler && !lt_sampler_read(sampler, &options->sampler)) {
        return lt_load_fail(load, LT_BAD_NAME, "sampler takes some of these words, with commas between them: %s",
                            LT_SAMPLER_WORDS);
    }
    lt_texture_follow_sampler(options);
    return LT_OK;
}

/* ---- Fitting the options to the file and the GPU ----------------------------------------------------------------- */

/* DXT stays compressed unless something needs its pixels. */
static LtStatus expand_if_needed(LtLoad *load, LtTextureWork *work) {
    const Image image = work->reader.pixels.image;
    const LtTextureOptions *options = &work->options;
    if (!lt_blocks_can_expand(lt_blocks_of(image.format))) return LT_OK;
    const bool usable = work->gpu_has_dxt && image.width % 4 == 0 && image.height % 4 == 0;
    const bool changed = options->space.srgb || options->space.premultiplied || work->upload.sampling.cubemap;
    if (usable && !changed && (!options->mipmaps || image.mipmaps > 1)) return LT_OK;
    LtError error;
    return lt_pass_on(load, NULL, lt_pixels_to_rgba8(&work->reader.pixels, &error), &error);
}

static void fit_to_file(LtLoad *load, LtTextureOptions *options, Image image) {
    if (image.format == RGBA8 || image.format == LT_PIXELFORMAT_BC7) return;
    if ((options->mipmaps && image.mipmaps == 1) || options->space.srgb || options->space.premultiplied) {
        const LtBlocks blocks = lt_blocks_of(image.format);
        lt_load_warn(load, "%s pixels are used as they are, without the options mipmaps, srgb and premultiply",
                     blocks ? lt_blocks_name(blocks) : "floating-point");
    }
    options->mipmaps = options->mipmaps && image.mipmaps > 1;
    options->space = (LtColorSpace){0};
}

static void fit_to_gpu(LtLoad *load, const LtGl *gl, LtTextureOptions *options, Texture shape) {
    enum { USUAL_LARGEST_TEXTURE = 16384 };
    if (!gl->ready && LT_MAX(shape.width, shape.height) > USUAL_LARGEST_TEXTURE) {
        lt_load_warn(load,
                     "most GPUs refuse a texture of %d x %d; split it, or give it the type image if it is not drawn",
                     shape.width, shape.height);
    }
    if (!gl->ready) return;
    const bool repeats = options->wrap == LT_WRAP_REPEAT || options->wrap == LT_WRAP_MIRROR;
    if (!lt_upload_size_is_free(gl, shape.width, shape.height) && (options->mipmaps || repeats)) {
        lt_load_warn(load,
                     "%d x %d is not a power of two on each side, so OpenGL ES 2 draws it clamped and "
                     "without mipmaps; resize it, or use wrap=clamp and no mipmaps",
                     shape.width, shape.height);
        options->mipmaps = false;
    }
    const bool short_chain = (size_t)shape.mipmaps < lt_level_count((size_t)shape.width, (size_t)shape.height);
    if (options->mipmaps && (!gl->has_calls || (short_chain && !gl->level_range))) {
        lt_load_warn(load, "this GL cannot use its mipmaps, so it has none");
        options->mipmaps = false;
    }
    if (options->space.srgb && !gl->srgb) {
        lt_load_warn(load, "this GL has no sRGB textures, so it is sampled as it is stored");
    }
}

/* Settles the texture's shape and sampling, and finds each face its memory. */
static LtStatus shape_texture(LtLoad *load, LtTextureWork *work) {
    LtTextureOptions *options = &work->options;
    LtUpload *upload = &work->upload;
    const Image image = work->reader.pixels.image;
    const int faces = lt_upload_face_count(upload);
    const size_t width = (size_t)image.width, height = (size_t)(image.height / faces);
    /* The reader gives BC7 only together with any mipmaps that are wanted, so it can be treated as RGBA8 is. */
    upload->is_bc7 = image.format == LT_PIXELFORMAT_BC7;
    upload->texture = (Texture){0, image.width, (int)height, image.mipmaps, upload->is_bc7 ? RGBA8 : image.format};
    const bool makes_mipmaps = upload->texture.format == RGBA8;
    if (makes_mipmaps) upload->texture.mipmaps = (int)lt_level_count(width, height);
    fit_to_file(load, options, image);
    fit_to_gpu(load, work->gl, options, upload->texture);
    /* A sampler's mipmaps are optional, so a texture that cannot have them goes without, and gets no warning. */
    const LtGl *gl = work->gl;
    const bool may_have_mipmaps = !gl->ready || (gl->has_calls && lt_upload_size_is_free(gl, image.width, (int)height));
    if (options->sampler & LT_SAMPLER_MIPMAPS && makes_mipmaps && may_have_mipmaps) options->mipmaps = true;
    if (!options->mipmaps) upload->texture.mipmaps = 1;

    /* Before OpenGL ES 3 a cubemap's faces do not blend into each other, and one that repeats shows seams. */
    const LtWrap usual_wrap = upload->sampling.cubemap && !work->gl->level_range ? LT_WRAP_CLAMP : LT_WRAP_REPEAT;
    upload->sampling.wrap = options->wrap ? options->wrap : usual_wrap;
    upload->sampling.wrap_down = options->wrap_down;
    upload->sampling.filter = options->filter;
    upload->sampling.smooth = options->sampler & LT_SAMPLER_LINEAR;
    upload->srgb = options->space.srgb && work->gl->srgb;

    const size_t mipmaps_size = makes_mipmaps && options->mipmaps ? lt_mipmaps_size(width, height) : 0;
    work->has_cooked_mipmaps = work->reader.mipmaps != NULL;
    if (mipmaps_size && !work->has_cooked_mipmaps) {
        work->reader.mipmaps = lt_load_allocate(load, (size_t)faces * mipmaps_size);
        if (!work->reader.mipmaps) return LT_OUT_OF_MEMORY;
    }
    const size_t face_size = lt_level_bytes(image.format, image.width, (int)height, 0);
    for (size_t i = 0; i < (size_t)faces; i++) {
        const unsigned char *pixels = (const unsigned char *)image.data + i * face_size;
        upload->faces[i] =
            (LtFace){pixels, mipmaps_size ? work->reader.mipmaps + i * mipmaps_size : pixels + face_size};
    }
    return LT_OK;
}

size_t lt_texture_bytes(const LtTextureWork *work) {
    const Texture shape = work->upload.texture;
    const Image face = {NULL, shape.width, shape.height, shape.mipmaps, lt_upload_format(&work->upload)};
    return (size_t)lt_upload_face_count(&work->upload) * lt_image_bytes(face);
}

/* ---- Decoding ---------------------------------------------------------------------------------------------------- */

static LtStatus cut_alpha(LtPixels *pixels, int cutoff, LtError *error) {
    LT_TRY(lt_pixels_to_rgba8(pixels, error));
    Color *colors = pixels->image.data;
    const size_t count = (size_t)pixels->image.width * (size_t)pixels->image.height;
    for (size_t i = 0; i < count; i++) colors[i].a = colors[i].a >= cutoff ? UINT8_MAX : 0;
    return LT_OK;
}

static LtStatus adjust(const LtTextureOptions *options, LtPixels *pixels, LtError *error) {
    if (pixels->image.format == LT_PIXELFORMAT_BC7) return LT_OK;
    if (options->sampler & LT_SAMPLER_AS_STORED) LT_TRY(lt_pixels_turn_back(pixels, error));
    /* A sampler must not make a texture fail, so it leaves alone the blocks that only a GPU can read. */
    const LtBlocks blocks = lt_blocks_of(pixels->image.format);
    if (blocks && !lt_blocks_can_expand(blocks) && !options->opaque_given && options->sampler) return LT_OK;
    if (options->opaque) return lt_pixels_make_opaque(pixels, error);
    return options->cutoff > 0 ? cut_alpha(pixels, options->cutoff, error) : LT_OK;
}

LtStatus lt_texture_adjust_pixels(LtLoad *load, LtTextureWork *work) {
    LtError error;
    return lt_pass_on(load, NULL, adjust(&work->options, &work->reader.pixels, &error), &error);
}

static void forbid_mipmaps(LtTextureOptions *options) {
    options->mipmaps = false;
    options->mipmaps_given = true;
    options->sampler &= ~(unsigned)LT_SAMPLER_MIPMAPS;
}

void lt_texture_set_up_reader(LtTextureWork *work) {
    const LtTextureOptions *options = &work->options;
    const bool is_used_as_it_is = !work->upload.sampling.cubemap && !work->needs_pixels && !options->cutoff;
    work->reader.wants_mipmaps = is_used_as_it_is && (options->mipmaps || options->sampler & LT_SAMPLER_MIPMAPS);
    work->reader.wants_blocks = is_used_as_it_is && work->gl->bc7;
    work->reader.drops_alpha = options->opaque;
    work->reader.space = options->space;
}

LtStatus lt_texture_read(LtLoad *load, bool cubemap) {
    LtTextureWork *work = lt_load_work(load);
    LtTextureOptions *options = &work->options;
    if (work->stage == LT_TEXTURE_NEW) {
        LT_TRY(lt_texture_read_options(load, options));
        work->reader.form = LT_PIXELS_NATIVE;
        work->upload.sampling.cubemap = cubemap;
        if (work->has_no_mipmaps) forbid_mipmaps(options);
        lt_texture_set_up_reader(work);
        work->stage = LT_TEXTURE_READING;
    }
    if (work->stage != LT_TEXTURE_READING) return LT_OK;
    LT_TRY(lt_pixels_read(load, &work->reader));
    work->stage = LT_TEXTURE_READ;
    if (!options->mipmaps_given) options->mipmaps = work->reader.pixels.file_had_mipmaps;
    LT_TRY(lt_texture_adjust_pixels(load, work));
    return expand_if_needed(load, work);
}

static void start_face(LtTextureWork *work) {
    const Texture shape = work->upload.texture;
    const LtFace face = work->upload.faces[work->face];
    const bool makes_mipmaps = shape.mipmaps > 1 && !work->has_cooked_mipmaps;
    work->mipmapper = (LtMipmapper){.pixels = (unsigned char *)face.pixels,
                                    .mipmaps = makes_mipmaps ? (unsigned char *)face.mipmaps : NULL,
                                    .width = (size_t)shape.width,
                                    .height = (size_t)shape.height,
                                    .space = work->options.space};
}

LtStatus lt_texture_make_levels(LtLoad *load, LtTextureWork *work) {
    if (work->stage != LT_TEXTURE_SHAPED) LT_TRY(shape_texture(load, work));
    work->stage = LT_TEXTURE_SHAPED;
    if (lt_upload_format(&work->upload) != RGBA8) return LT_OK;
    for (; work->face < lt_upload_face_count(&work->upload); work->face++) {
        if (work->mipmapper.pixels != work->upload.faces[work->face].pixels) start_face(work);
        while (!lt_mipmapper_step(&work->mipmapper)) {
            if (lt_load_should_yield(load)) return LT_PENDING;
        }
    }
    return LT_OK;
}

LtStatus lt_texture_refine(LtLoad *load) {
    LtTextureWork *work = lt_load_work(load);
    const LtStatus status = lt_texture_make_levels(load, work);
    *(Texture *)lt_load_value(load) = work->upload.texture;
    lt_load_set_bytes(load, lt_texture_bytes(work));
    return status;
}

/* ---- On the main thread ------------------------------------------------------------------------------------------ */

LtStatus lt_texture_finish(LtLoad *load) {
    LtUpload *upload = &((LtTextureWork *)lt_load_work(load))->upload;
    const Texture *previous = lt_load_previous(load);
    const bool same_size =
        previous && previous->width == upload->texture.width && previous->height == upload->texture.height;
    /* A texture that is in use is replaced in one step, so that no frame shows half of each. */
    if (same_size && upload->texture.id == 0) {
        LT_TRY(lt_upload_whole(load, upload, previous->id));
    } else {
        LT_TRY(lt_upload_step(load, upload));
    }
    *(Texture *)lt_load_value(load) = upload->texture;
    return LT_OK;
}

/* Versions of one size share a GL texture, which then has the pixels of the last. */
bool lt_texture_revive(LtLoad *load, void *value) {
    const unsigned id = ((const Texture *)value)->id;
    if (!lt_gl_textures_was_rewritten(lt_load_store(load), id)) return true;
    LtUpload *upload = &((LtTextureWork *)lt_load_work(load))->upload;
    return lt_upload_whole(load, upload, id) == LT_OK;
}

void lt_texture_discard(LtLoad *load) {
    LtTextureWork *work = lt_load_work(load);
    if (lt_load_status(load) != LT_OK) lt_pixels_unload(lt_load_store(load), work->upload.texture);
    lt_pixels_reader_close(load, &work->reader);
}

void lt_texture_unload(LtLoad *load) {
    lt_pixels_unload(lt_load_store(load), *(const Texture *)lt_load_value(load));
}
