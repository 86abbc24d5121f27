/* The outside of a heap of voxels, as meshes. */
#ifndef LT_TYPES_MODEL_PARSE_VOXELS_H
#define LT_TYPES_MODEL_PARSE_VOXELS_H

#include "types/model/parse/model_file.h"

enum { LT_VOXEL_SIZE = 4, LT_PALETTE_SIZE = 256 };

/* Set the first two, and zero the rest. */
typedef struct LtVoxelMesher {
    LtModelFile *model;
    const unsigned char *palette; /* red, green, blue and alpha for each colour */

    unsigned char *cells; /* room to work in, which is all zeros between calls */
    size_t cell_count;
} LtVoxelMesher;

/* Adds meshes with a square for each side that no other voxel covers. A voxel is one unit wide, and its bytes are x, y,
 * z and its colour, where 0 is none. The meshes have material 0 and no node. */
LtStatus lt_voxels_add_meshes(LtVoxelMesher *mesher, LtBytes voxels);

#endif
