/* The parts of the glTF parser. Each adds to the model. */
#ifndef LT_TYPES_MODEL_PARSE_GLTF_H
#define LT_TYPES_MODEL_PARSE_GLTF_H

#include "types/model/parse/gltf_data.h"

/* With their images. Material 0 is a plain one, as raylib has it, and the file's own follow. */
LtStatus lt_gltf_read_materials(const LtGltf *gltf);

/* A mesh for each primitive, after the materials. `node` is the position of the node that shows it, or LT_NONE. */
LtStatus lt_gltf_read_mesh(const LtGltf *gltf, LtNode mesh, int node, int skin);

LtStatus lt_gltf_read_animation(const LtGltf *gltf, LtNode animation);

#endif
