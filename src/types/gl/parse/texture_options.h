/* The options of a texture and of a cubemap, for their rows. */
#ifndef LT_TYPES_GL_PARSE_TEXTURE_OPTIONS_H
#define LT_TYPES_GL_PARSE_TEXTURE_OPTIONS_H

#include "vfs/type_row.h"

/* For other types that have a texture. */
#define LT_FILTER_OPTION_ROW \
    { .key = "filter", .kind = LT_OPTION_CHOICE, .choices = "point bilinear trilinear" }
#define LT_WRAP_OPTION_ROW \
    { .key = "wrap", .kind = LT_OPTION_CHOICE, .choices = "repeat clamp mirror" }

extern const LtOptionRow lt_texture_option_rows[];

#endif
