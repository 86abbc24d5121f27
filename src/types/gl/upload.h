/* Hands pixels to GL, a piece at a time if the frame's budget asks for it. For `finish` and `placeholder`. */
#ifndef LT_TYPES_GL_UPLOAD_H
#define LT_TYPES_GL_UPLOAD_H

#include "types/gl/textures.h"

enum { LT_CUBE_FACES = 6 };

typedef struct LtFace {
    const unsigned char *pixels;  /* level 0 */
    const unsigned char *mipmaps; /* the other levels, end to end */
} LtFace;

typedef struct LtUpload {
    Texture texture; /* its shape. The id is 0 at first; after that it is the caller's to unload, even on failure */
    LtFace faces[LT_CUBE_FACES];
    LtSampling sampling;
    bool srgb;
    bool is_bc7; /* the faces hold such blocks, though the texture's format is RGBA8 */

    int piece; /* counts the faces of each level in turn */
    int row;
} LtUpload;

static inline int lt_upload_face_count(const LtUpload *upload) {
    return upload->sampling.cubemap ? LT_CUBE_FACES : 1;
}

/* What the faces hold. */
int lt_upload_format(const LtUpload *upload);

/* Whether a texture of this size can have mipmaps and repeat. */
bool lt_upload_size_is_free(const LtGl *gl, int width, int height);

/* LT_PENDING if the load should yield. */
LtStatus lt_upload_step(LtLoad *load, LtUpload *upload);

/* All in one step, and into the texture `id` unless that is 0. The texture then has one more user. */
LtStatus lt_upload_whole(LtLoad *load, LtUpload *upload, unsigned id);

/* Replaces whole rows of level 0 with those of the first face. A texture that was uploaded with no pixels is filled in
 * this way. For blocks, `top` is a multiple of 4. */
void lt_upload_rows(LtLoad *load, const LtUpload *upload, int top, int rows);

#endif
