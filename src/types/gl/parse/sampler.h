/* How a model's file wants one of its images to be drawn, and the texture option `sampler` that says so. */
#ifndef LT_TYPES_GL_PARSE_SAMPLER_H
#define LT_TYPES_GL_PARSE_SAMPLER_H

#include <lantern/base.h>

typedef enum LtSamplerFlags {
    LT_SAMPLER_POINT = 1 << 0,
    LT_SAMPLER_LINEAR = 1 << 1,
    LT_SAMPLER_MIPMAPS = 1 << 2,
    LT_SAMPLER_CLAMP_U = 1 << 3,
    LT_SAMPLER_CLAMP_V = 1 << 4,
    LT_SAMPLER_MIRROR_U = 1 << 5,
    LT_SAMPLER_MIRROR_V = 1 << 6,
    LT_SAMPLER_OPAQUE = 1 << 7,
    LT_SAMPLER_AS_STORED = 1 << 8 /* a JPEG is not turned as its EXIF tag says */
} LtSamplerFlags;

#define LT_SAMPLER_WORDS "point linear mipmaps clamp_u clamp_v mirror_u mirror_v opaque as_stored"

/* Such as "linear,mipmaps". */
typedef struct LtSamplerText {
    char text[sizeof LT_SAMPLER_WORDS];
} LtSamplerText;

LtSamplerText lt_sampler_write(unsigned flags);

/* False if the text has an unknown word. */
bool lt_sampler_read(const char *text, unsigned *flags);

#endif
