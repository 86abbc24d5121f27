/* Model files, made on the spot. Their bytes last until the program ends.
 *
 * Each is the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), facing +z. Those with bones have two, and an animation "rise"
 * in which the second, which holds the last corner, goes up by 1. */
#ifndef TESTING_MODEL_FILES_H
#define TESTING_MODEL_FILES_H

#include "types/live_store.h"

/* Its buffer is "tri.bin", and its image "my tex.png". */
extern const char gltf_text[];
LtBytes gltf_buffer(void);

/* The same in one file, with the PNG inside it. */
LtBytes make_glb(LtBytes png);

/* "tri.mtl" names "my tex.png". */
extern const char obj_text[];
extern const char mtl_text[];

LtBytes make_iqm(const char *material);

/* With no bytes for the PNG, it names "tex", which stands for "tex.png". */
LtBytes make_m3d(LtBytes png, bool deflated);

/* Not a triangle, but one orange voxel. As a scene, it is shown again 4 voxels to the right and 2 up. */
LtBytes make_vox(bool is_scene);

#endif
