/* Sprites as a batch of the tool's: an atlas. */
#ifndef LT_TYPES_SPRITE_TOOL_ATLAS_H
#define LT_TYPES_SPRITE_TOOL_ATLAS_H

#include "types/tool.h"

/* A sprite's atlas is the one that it names, or else that of the rule which made it a sprite. Sprites whose pages
 * would be sampled differently are in different atlases. False for one that repeats or has mipmaps. */
bool lt_atlas_find(LtVfs *vfs, const char *path, LtBuffer *name);

/* Trims the images, merges those that are then equal, and lays them out. The outputs are the pages. */
LtStatus lt_atlas_cook(LtBatch *batch, LtError *error);

bool lt_atlas_is_lossy(LtBytes entry);

/* What all the sprites of an atlas have in common. */
typedef struct LtAtlasOptions {
    size_t side;    /* of a page, at most */
    unsigned needs; /* LtPixelNeeds */
} LtAtlasOptions;

LtAtlasOptions lt_atlas_options(const LtVfs *vfs, const char *path);

#endif
