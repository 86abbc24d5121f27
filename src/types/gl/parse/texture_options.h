/* The options of a texture and of a cubemap, for their rows. */
#ifndef LT_TYPES_GL_PARSE_TEXTURE_OPTIONS_H
#define LT_TYPES_GL_PARSE_TEXTURE_OPTIONS_H

#include "vfs/type_row.h"

extern const LtOptionRow lt_texture_option_rows[];

#endif
