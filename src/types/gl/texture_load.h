/* The load of a texture or a cubemap: a texture is the case with one face. The value of both is a Texture. */
#ifndef LT_TYPES_GL_TEXTURE_LOAD_H
#define LT_TYPES_GL_TEXTURE_LOAD_H

#include "types/gl/upload.h"
#include "types/pixels/pixels.h"

#define LT_TEXTURE_OPTIONS "mipmaps filter wrap srgb premultiply opaque"

typedef struct LtTextureOptions {
    bool mipmaps;
    bool mipmaps_given; /* if not, a file's own are used */
    LtFilter filter;
    LtWrap wrap; /* LT_WRAP_AS_IT_IS if not given */
    LtColorSpace space;
    bool opaque;
} LtTextureOptions;

typedef enum LtTextureStage { LT_TEXTURE_NEW, LT_TEXTURE_READING, LT_TEXTURE_READ, LT_TEXTURE_SHAPED } LtTextureStage;

typedef struct LtTextureWork {
    const LtGl *gl; /* only for its limits */
    bool gpu_has_dxt;
    LtTextureStage stage;
    LtTextureOptions options;
    LtPixelsReader reader; /* its pixels become the faces, in a column */
    bool has_cooked_mipmaps;
    int face; /* that the mipmapper is at */
    LtMipmapper mipmapper;
    LtUpload upload;
} LtTextureWork;

LtStatus lt_texture_read_options(LtLoad *load, LtTextureOptions *options);

/* The two halves of `decode`. Each may return LT_PENDING, and stays LT_OK once it is done. The first leaves the file's
 * pixels in the work's reader. */
LtStatus lt_texture_read(LtLoad *load, bool cubemap);
LtStatus lt_texture_refine(LtLoad *load);

/* The other callbacks. */
void lt_texture_prepare(LtLoad *load);
LtStatus lt_texture_finish(LtLoad *load);
void lt_texture_discard(LtLoad *load);
void lt_texture_unload(LtLoad *load);

#endif
