/* A model's images. One in a file of its own is a texture that the model depends on, so that models share it. One
 * inside the model's file, or a single channel of any, becomes a texture of the model's own. */
#include "base/text.h"
#include "types/loading.h"
#include "types/model/work.h"

#include <stdio.h>
#include <string.h>

static const LtModelImage *image_of(const LtModelWork *work, const LtModelTexture *texture) {
    return &work->file.images.items[texture->use->image];
}

/* ---- Shared textures --------------------------------------------------------------------------------------------- */

/* Leaves out what cannot matter for the file, so that as many users as possible ask for the same texture. */
static unsigned sampler_for(const LtModelMap *use, const char *path) {
    const bool is_jpeg = lt_word_index_caseless("jpg jpeg", lt_path_extension(path)) >= 0;
    return use->sampler & ~(unsigned)(is_jpeg ? LT_SAMPLER_OPAQUE : LT_SAMPLER_AS_STORED);
}

static void depend_on(LtLoad *load, LtModelTexture *texture, const char *path, bool exists) {
    const LtSamplerText sampler = lt_sampler_write(exists ? sampler_for(texture->use, path) : 0);
    char cutoff[sizeof "?cutoff=-2147483648"] = "";
    if (exists && texture->use->alpha_cutoff > 0) {
        snprintf(cutoff, sizeof cutoff, "%ccutoff=%d", sampler.text[0] ? '&' : '?', texture->use->alpha_cutoff);
    }
    char name[LT_NAME_SIZE + sizeof "?sampler=" + sizeof sampler + sizeof cutoff];
    snprintf(name, sizeof name, "%s%s%s%s", path, sampler.text[0] ? "?sampler=" : "", sampler.text, cutoff);
    texture->dependency = lt_load_want(load, &lt_texture_type, name);
    texture->source = LT_IMAGE_DEPENDENCY;
}

/* ---- The model's own textures ------------------------------------------------------------------------------------ */

static void keep_channel(Image *image, int channel) {
    unsigned char *pixels = image->data;
    const size_t count = (size_t)image->width * (size_t)image->height;
    for (size_t i = 0; i < count; i++) pixels[i] = pixels[i * 4 + (size_t)channel - 1];
    image->format = PIXELFORMAT_UNCOMPRESSED_GRAYSCALE;
}

/* A damaged entry fails the load. */
static LtStatus read_precooked(LtLoad *load, LtTextureWork *own) {
    lt_texture_set_up_reader(own);
    LtStatus status = LT_PENDING;
    while (status == LT_PENDING) status = lt_pixels_read(load, &own->reader);
    return status;
}

static LtStatus decode_pixels(LtLoad *load, LtBytes file, LtTextureWork *own, LtError *error) {
    LtPixels *pixels = &own->reader.pixels;
    if (!pixels->image.data)
        LT_TRY(lt_pixels_decode(file, LT_PIXELS_RGBA8, lt_allocator_of(load), lt_limits_of(load), pixels, error));
    const Image image = pixels->image;
    if (!own->gl->ready || LT_MAX(image.width, image.height) <= own->gl->largest_texture) return LT_OK;
    return lt_fail(error, LT_TOO_LARGE, "it is %d x %d, and this GPU allows %d on a side; scale it down", image.width,
                   image.height, own->gl->largest_texture);
}

/* An image that cannot be decoded is left out. `what` names it. */
static LtStatus decode_own(LtLoad *load, LtModelTexture *texture, LtBytes file, const char *what) {
    LtModelWork *work = lt_load_work(load);
    LtTextureWork *own = texture->own = lt_arena_allocate(&work->arena, 1, sizeof *own);
    if (!own) return lt_fail_for_memory(load);
    own->gl = work->gl;
    own->options = (LtTextureOptions){.sampler = texture->use->sampler, .cutoff = texture->use->alpha_cutoff};
    lt_texture_follow_sampler(&own->options);
    char key[sizeof LT_MODEL_IMAGE_KEY + 20];
    snprintf(key, sizeof key, LT_MODEL_IMAGE_KEY, texture->offset);
    if (texture->size > 0 && lt_load_open_cooked(load, key, &own->reader.file)) LT_TRY(read_precooked(load, own));

    LtError error;
    LtStatus status = decode_pixels(load, file, own, &error);
    if (status == LT_OUT_OF_MEMORY) return lt_fail_for_memory(load);
    const char *flaw = own->reader.pixels.flaw;
    if (status != LT_OK) {
        lt_pixels_free(&own->reader.pixels);
        status = lt_model_warn(&work->file, "%s was left out: %s", what, error.cause);
        return lt_pass_on(load, NULL, status, &work->file.error);
    }
    if (flaw) LT_TRY(lt_pass_on(load, NULL, lt_model_warn(&work->file, "%s: %s", what, flaw), &work->file.error));
    LT_TRY(lt_texture_adjust_pixels(load, own));
    if (texture->use->channel != 0) keep_channel(&own->reader.pixels.image, texture->use->channel);
    texture->source = LT_IMAGE_OWN;
    return LT_OK;
}

static LtStatus decode_side_file(LtLoad *load, LtModelTexture *texture, const char *path) {
    LtLoadFile *file = NULL;
    LtBytes bytes;
    LT_TRY(lt_load_open(load, path, &file));
    LT_TRY(lt_load_file_read_all(file, &bytes));
    lt_load_file_close(file);
    char what[LT_NAME_SIZE + sizeof "the image ''"];
    snprintf(what, sizeof what, "the image '%s'", path);
    const LtStatus status = decode_own(load, texture, bytes, what);
    lt_load_drop(load, bytes);
    return status;
}

/* The image may as well lie in a side file, or in what a data URI was decoded to. */
static void note_place(LtModelTexture *texture, LtBytes image, LtBytes file) {
    const uintptr_t offset = (uintptr_t)image.data - (uintptr_t)file.data;
    if (offset >= file.size || texture->use->channel != 0) return;
    texture->offset = (size_t)offset;
    texture->size = image.size;
}

static LtStatus find_source(LtLoad *load, LtModelTexture *texture) {
    const LtModelImage *image = image_of(lt_load_work(load), texture);
    if (image->is_damaged) return LT_OK;
    if (!image->path) {
        char what[64];
        snprintf(what, sizeof what, "image %d inside the model", texture->use->image);
        note_place(texture, image->bytes, ((const LtModelWork *)lt_load_work(load))->own_file);
        return decode_own(load, texture, image->bytes, what);
    }
    char path[LT_NAME_SIZE];
    const bool exists = lt_find_side_file(load, image->from ? image->from : lt_load_path(load), image->path, path);
    if (exists && texture->use->channel != 0) return decode_side_file(load, texture, path);
    const bool names_image =
        lt_word_index_caseless("png jpg jpeg tga bmp gif qoi dds webp", lt_path_extension(path)) >= 0;
    if (exists || names_image || !image->is_guess) depend_on(load, texture, path, exists);
    return LT_OK;
}

LtStatus lt_model_read_texture(LtLoad *load, LtModelTexture *texture) {
    if (!texture->own) LT_TRY(find_source(load, texture));
    if (texture->source != LT_IMAGE_OWN) return LT_OK;
    LT_TRY(lt_texture_make_levels(load, texture->own));
    ((LtModelWork *)lt_load_work(load))->bytes += lt_texture_bytes(texture->own);
    return LT_OK;
}

LtStatus lt_model_upload_texture(LtLoad *load, LtModelTexture *texture, Texture2D *uploaded) {
    if (texture->source != LT_IMAGE_OWN) return LT_OK;
    const LtStatus status = lt_upload_step(load, &texture->own->upload);
    *uploaded = texture->own->upload.texture;
    if (status == LT_OK) lt_model_free_pixels(load, texture);
    return status;
}

void lt_model_free_pixels(LtLoad *load, LtModelTexture *texture) {
    if (texture->own) lt_pixels_reader_close(load, &texture->own->reader);
}
