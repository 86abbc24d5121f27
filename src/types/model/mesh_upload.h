/* Hands a mesh to GL, a piece at a time if it is large. Main thread. */
#ifndef LT_TYPES_MODEL_MESH_UPLOAD_H
#define LT_TYPES_MODEL_MESH_UPLOAD_H

#include "types/gl/gl.h"

#include <raylib.h>

/* Zero is the start. */
typedef struct LtMeshUpload {
    int buffer, buffer_count; /* positions in the mesh's vboId */
    bool is_allocated;
    size_t bytes_sent;
} LtMeshUpload;

/* Takes one short step. When the mesh is whole, it returns true and `upload` is zero again. */
bool lt_mesh_upload_step(const LtGl *gl, LtMeshUpload *upload, Mesh *mesh);

#endif
