/* What textures and cubemaps share in the tool. */
#ifndef LT_TYPES_GL_TOOL_TEXTURE_TOOL_H
#define LT_TYPES_GL_TOOL_TEXTURE_TOOL_H

#include "types/gl/texture_load.h"
#include "types/pixels/tool/pixels_tool.h"

/* The LtPixelNeeds of a texture that has these options. */
unsigned lt_texture_needs(const LtTextureOptions *options);

LtStatus lt_texture_describe(LtLoad *load, LtJson *json);

/* A cubemap's faces come out in a column. */
LtStatus lt_texture_write(LtLoad *load, LtBuffer *file);

#endif
