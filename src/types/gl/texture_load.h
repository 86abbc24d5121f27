/* The load of a texture or a cubemap: a texture is the case with one face. The value of both is a Texture. */
#ifndef LT_TYPES_GL_TEXTURE_LOAD_H
#define LT_TYPES_GL_TEXTURE_LOAD_H

#include "types/gl/parse/sampler.h"
#include "types/gl/upload.h"
#include "types/pixels/pixels.h"

#define LT_TEXTURE_OPTIONS "mipmaps filter wrap srgb premultiply opaque cutoff sampler"

typedef struct LtTextureOptions {
    bool mipmaps;
    bool mipmaps_given; /* if not, a file's own are used */
    LtFilter filter;
    LtWrap wrap; /* LT_WRAP_AS_IT_IS if not given */
    LtColorSpace space;
    bool opaque, opaque_given;
    int cutoff;       /* pixels with this alpha or more become solid, and the others clear; 0 for none */
    unsigned sampler; /* LtSamplerFlags, for what the other options leave open */
    LtWrap wrap_down; /* from the sampler */
} LtTextureOptions;

typedef enum LtTextureStage { LT_TEXTURE_NEW, LT_TEXTURE_READING, LT_TEXTURE_READ, LT_TEXTURE_SHAPED } LtTextureStage;

typedef struct LtTextureWork {
    const LtGl *gl; /* only for its limits */
    bool gpu_has_dxt;
    /* A type that builds on this one may set these before it reads. The first is for one that changes the pixels. */
    bool needs_pixels, has_no_mipmaps;
    LtTextureStage stage;
    LtTextureOptions options;
    LtPixelsReader reader; /* its pixels become the faces, in a column */
    bool has_cooked_mipmaps;
    int face; /* that the mipmapper is at */
    LtMipmapper mipmapper;
    LtUpload upload;
} LtTextureWork;

LtStatus lt_texture_read_options(LtLoad *load, LtTextureOptions *options);

/* Fills in the options that were not given from their `sampler`. */
void lt_texture_follow_sampler(LtTextureOptions *options);

/* The two halves of `decode`. Each may return LT_PENDING, and stays LT_OK once it is done. The first leaves the file's
 * pixels in the work's reader. */
LtStatus lt_texture_read(LtLoad *load, bool cubemap);
LtStatus lt_texture_refine(LtLoad *load);

/* The parts of those two, for a type that reads pixels into a work of its own. The third may return LT_PENDING, and
 * leaves the work's upload ready. */
void lt_texture_set_up_reader(LtTextureWork *work); /* for the work's options */
LtStatus lt_texture_adjust_pixels(LtLoad *load, LtTextureWork *work);
LtStatus lt_texture_make_levels(LtLoad *load, LtTextureWork *work);
size_t lt_texture_bytes(const LtTextureWork *work);

/* The other callbacks. */
void lt_texture_prepare(LtLoad *load);
LtStatus lt_texture_finish(LtLoad *load);
bool lt_texture_revive(LtLoad *load, void *value);
void lt_texture_discard(LtLoad *load);
void lt_texture_unload(LtLoad *load);

#endif
