/* Cooks a lossy tileset as the texture that a map draws from. */
#ifndef LT_TYPES_TILEMAP_TOOL_IMAGE_TOOL_H
#define LT_TYPES_TILEMAP_TOOL_IMAGE_TOOL_H

#include "types/tool.h"

extern const LtTypeTool lt_tile_image_tool;

#endif
