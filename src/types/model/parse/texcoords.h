/* raylib has no texture transforms, and draws every map with a mesh's first texture coordinates. So what a material
 * asks for is worked into the mesh's own. */
#ifndef LT_TYPES_MODEL_PARSE_TEXCOORDS_H
#define LT_TYPES_MODEL_PARSE_TEXCOORDS_H

#include "types/model/parse/model_file.h"

enum { LT_MOST_UV_SETS = 8 };

/* Gives a mesh its two sets from those in the file, any of which may be NULL. The first is the diffuse map's. */
LtStatus lt_model_map_texcoords(LtModelFile *model, const float *const sets[LT_MOST_UV_SETS], LtModelMesh *mesh);

#endif
