/* UploadMesh sends all of a mesh in one call. So a large one is given to it with no vertices, which sets up the vertex
 * array as this build of raylib wants it, and the buffers are filled afterwards. */
#include "types/model/mesh_upload.h"

#include "base/memory.h"

#include <rlgl.h>

#define PIECE_BYTES (512 * LT_KIB)

/* In the order of a mesh's vboId. Only a raylib that skins on the GPU has the last two. */
enum { POSITIONS, TEXCOORDS, NORMALS, COLORS, TANGENTS, TEXCOORDS2, INDICES, BONE_INDICES, BONE_WEIGHTS, BUFFER_COUNT };

enum { ARRAY_BUFFER = 0x8892, ELEMENT_ARRAY_BUFFER = 0x8893, STATIC_DRAW = 0x88E4, BOUND_BUFFER = 0x8894 };

typedef void(LT_GL_CALL *BufferData)(unsigned target, ptrdiff_t size, const void *data, unsigned usage);

static LtBytes array_of(const void *items, int count, size_t size) {
    return (LtBytes){items, items ? (size_t)count * size : 0};
}

static LtBytes content_of(const Mesh *mesh, int buffer) {
    const int count = mesh->vertexCount;
    switch (buffer) {
    case POSITIONS: return array_of(mesh->animVertices ? mesh->animVertices : mesh->vertices, count, sizeof(Vector3));
    case TEXCOORDS: return array_of(mesh->texcoords, count, sizeof(Vector2));
    case NORMALS: return array_of(mesh->animNormals ? mesh->animNormals : mesh->normals, count, sizeof(Vector3));
    case COLORS: return array_of(mesh->colors, count, sizeof(Color));
    case TANGENTS: return array_of(mesh->tangents, count, sizeof(Vector4));
    case TEXCOORDS2: return array_of(mesh->texcoords2, count, sizeof(Vector2));
    case INDICES: return array_of(mesh->indices, mesh->triangleCount, 3 * sizeof *mesh->indices);
    case BONE_INDICES: return array_of(mesh->boneIndices, count, 4);
    default: return array_of(mesh->boneWeights, count, sizeof(Vector4));
    }
}

static bool is_small(const Mesh *mesh) {
    size_t size = 0;
    for (int buffer = 0; buffer < BUFFER_COUNT; buffer++) size += content_of(mesh, buffer).size;
    return size <= PIECE_BYTES;
}

/* Returns how many buffers raylib has for the mesh. */
static int upload_empty(const LtGl *gl, Mesh *mesh) {
    Mesh empty = *mesh;
    empty.vertexCount = empty.triangleCount = 0;
    UploadMesh(&empty, false);
    mesh->vaoId = empty.vaoId;
    mesh->vboId = empty.vboId;
    /* The last one that it made is still bound. */
    const unsigned last = (unsigned)lt_gl_integer(gl, BOUND_BUFFER);
    for (int buffer = 0; buffer < INDICES; buffer++) {
        if (mesh->vboId[buffer] == last) return BONE_INDICES;
    }
    return mesh->boneIndices && last != 0 ? BUFFER_COUNT : BONE_INDICES;
}

static void allocate(BufferData buffer_data, const Mesh *mesh, int buffer) {
    const ptrdiff_t size = (ptrdiff_t)content_of(mesh, buffer).size;
    if (buffer == INDICES) {
        rlEnableVertexBufferElement(mesh->vboId[buffer]);
        buffer_data(ELEMENT_ARRAY_BUFFER, size, NULL, STATIC_DRAW);
    } else {
        rlEnableVertexBuffer(mesh->vboId[buffer]);
        buffer_data(ARRAY_BUFFER, size, NULL, STATIC_DRAW);
    }
}

static void send_piece(LtMeshUpload *upload, const Mesh *mesh) {
    const LtBytes content = content_of(mesh, upload->buffer);
    const size_t start = upload->bytes_sent, size = LT_MIN(content.size - start, PIECE_BYTES);
    if (upload->buffer == INDICES) {
        rlUpdateVertexBufferElements(mesh->vboId[INDICES], content.data + start, (int)size, (int)start);
    } else {
        rlUpdateVertexBuffer(mesh->vboId[upload->buffer], content.data + start, (int)size, (int)start);
    }
    upload->bytes_sent += size;
}

bool lt_mesh_upload_step(const LtGl *gl, LtMeshUpload *upload, Mesh *mesh) {
    BufferData buffer_data = NULL;
    if (is_small(mesh) || !gl->has_calls || !lt_gl_find_call("glBufferData", (void *)&buffer_data)) {
        UploadMesh(mesh, false);
        return true;
    }
    if (upload->buffer_count == 0) upload->buffer_count = upload_empty(gl, mesh);

    /* The buffer of indices that is bound belongs to the vertex array that is. */
    rlEnableVertexArray(mesh->vaoId);
    if (upload->is_allocated) {
        send_piece(upload, mesh);
    } else {
        allocate(buffer_data, mesh, upload->buffer);
        upload->is_allocated = true;
    }
    rlDisableVertexArray();

    while (upload->bytes_sent == content_of(mesh, upload->buffer).size) {
        *upload = (LtMeshUpload){upload->buffer + 1, upload->buffer_count, false, 0};
        if (upload->buffer < upload->buffer_count) continue;
        *upload = (LtMeshUpload){0};
        return true;
    }
    return false;
}
