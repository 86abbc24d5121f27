/* From a file's meshes to raylib's, which lie in the model's space at rest, and have indices of 16 bits or none. */
#include "types/model/work.h"

#include <limits.h>
#include <string.h>

enum { MOST_INDEXED_VERTICES = UINT16_MAX, LAST_BONE = UINT8_MAX };

typedef struct Maker {
    LtModelWork *work;
    const LtModelMesh *from;
    Mesh *mesh;
    const Matrix *joint_matrices; /* from the space of a skin's vertices to the model's; NULL if there is no skin */
    Matrix matrix;                /* the same for a mesh without a skin */
    int bone;                     /* that such a mesh moves with, or LT_NONE */
    bool is_flattened;            /* each corner becomes a vertex */
    bool only_counts;             /* against the memory limit */
    LtStatus status;
} Maker;

/* `copies` is 2 for an array that the GPU has too. */
static void *allocate(Maker *maker, bool is_wanted, size_t count, size_t size, size_t copies) {
    LtModelFile *file = &maker->work->file;
    if (!is_wanted || maker->status != LT_OK) return NULL;
    maker->status = lt_model_spend(file, count <= INT_MAX / size ? count : UINT64_MAX, size);
    if (maker->only_counts) return NULL;
    void *memory = maker->status == LT_OK ? MemAlloc((unsigned)(count * size)) : NULL;
    if (maker->status == LT_OK && !memory) maker->status = lt_fail_memory(&file->error);
    if (memory) maker->work->bytes += count * size * copies;
    return memory;
}

static LtStatus allocate_arrays(Maker *maker) {
    const size_t count = maker->is_flattened ? maker->from->triangle_count * 3 : maker->from->vertex_count;
    const float *const *has = maker->from->attributes;
    const bool has_bones = maker->from->skin != LT_NONE || maker->bone != LT_NONE;
    const bool on_gpu = maker->work->skins_on_gpu;
    Mesh *mesh = maker->mesh;
    mesh->vertices = allocate(maker, true, count, sizeof(Vector3), 2);
    mesh->normals = allocate(maker, true, count, sizeof(Vector3), 2);
    mesh->tangents = allocate(maker, has[LT_TANGENTS] != NULL, count, sizeof(Vector4), 2);
    mesh->texcoords = allocate(maker, has[LT_TEXCOORDS] != NULL, count, sizeof(Vector2), 2);
    mesh->texcoords2 = allocate(maker, has[LT_TEXCOORDS2] != NULL, count, sizeof(Vector2), 2);
    mesh->colors = allocate(maker, has[LT_COLORS] != NULL, count, sizeof(Color), 2);
    mesh->boneIndices = allocate(maker, has_bones, count, 4, on_gpu ? 2 : 1);
    mesh->boneWeights = allocate(maker, has_bones, count, sizeof(Vector4), on_gpu ? 2 : 1);
    mesh->animVertices = allocate(maker, has_bones && !on_gpu, count, sizeof(Vector3), 1);
    mesh->animNormals = allocate(maker, has_bones && !on_gpu, count, sizeof(Vector3), 1);
    mesh->indices = allocate(maker, !maker->is_flattened, maker->from->triangle_count, 3 * sizeof(uint16_t), 2);
    mesh->vertexCount = (int)count;
    mesh->triangleCount = (int)maker->from->triangle_count;
    mesh->boneCount = maker->work->bone_count;
    return maker->status;
}

/* Gives a vertex its bones, and `*matrix` the blend of their matrices. */
static LtStatus bind_vertex(const Maker *maker, size_t source, size_t at, Matrix *matrix) {
    const LtModelSkin *skin = &maker->work->file.skins.items[maker->from->skin];
    const float *joints = maker->from->attributes[LT_JOINTS] + source * 4;
    const float *weights = maker->from->attributes[LT_WEIGHTS] + source * 4;
    float total = 0;
    for (size_t i = 0; i < 4; i++) total += fmaxf(weights[i], 0);

    *matrix = (Matrix){0};
    for (size_t i = 0; i < 4; i++) {
        /* raylib would draw a vertex without weights at the origin. */
        const float weight = total > 0 ? fmaxf(weights[i], 0) / total : i == 0 ? 1.0f : 0.0f;
        if (!(weight > 0)) continue;
        const size_t joint = total > 0 ? (size_t)joints[i] : 0;
        const int bone = maker->work->node_bones[skin->joints[joint]];
        if (bone > LAST_BONE) {
            return lt_fail(&maker->work->file.error, LT_UNSUPPORTED,
                           "the model has %d bones, and raylib can skin with %d; export only the bones that deform it",
                           maker->work->bone_count, LAST_BONE + 1);
        }
        maker->mesh->boneIndices[at * 4 + i] = (unsigned char)bone;
        maker->mesh->boneWeights[at * 4 + i] = weight;
        Matrix weighted = MatrixScale(weight, weight, weight);
        weighted.m15 = weight;
        *matrix = MatrixAdd(*matrix, MatrixMultiply(maker->joint_matrices[joint], weighted));
    }
    return LT_OK;
}

static void store_vector(float *numbers, Vector3 vector) {
    memcpy(numbers, &vector, sizeof vector);
}

static Vector3 combine(Vector3 x, Vector3 y, Vector3 z, const float *amounts) {
    return Vector3Add(Vector3Add(Vector3Scale(x, amounts[0]), Vector3Scale(y, amounts[1])),
                      Vector3Scale(z, amounts[2]));
}

/* Normals go by the cross products of the axes, which keeps them upright on a stretched surface. */
static void place_vertex(const Maker *maker, size_t source, size_t at, Matrix m) {
    const float *const *in = maker->from->attributes;
    const Mesh *mesh = maker->mesh;
    const Vector3 x = {m.m0, m.m1, m.m2};
    const Vector3 y = {m.m4, m.m5, m.m6};
    const Vector3 z = {m.m8, m.m9, m.m10};
    const float handedness = Vector3DotProduct(x, Vector3CrossProduct(y, z)) < 0 ? -1.0f : 1.0f;
    store_vector(mesh->vertices + at * 3, Vector3Transform(lt_vector3_at(in[LT_POSITIONS] + source * 3), m));
    if (in[LT_NORMALS]) {
        const Vector3 normal = combine(Vector3CrossProduct(y, z), Vector3CrossProduct(z, x), Vector3CrossProduct(x, y),
                                       in[LT_NORMALS] + source * 3);
        store_vector(mesh->normals + at * 3, Vector3Scale(Vector3Normalize(normal), handedness));
    }
    if (mesh->tangents) {
        store_vector(mesh->tangents + at * 4, Vector3Normalize(combine(x, y, z, in[LT_TANGENTS] + source * 4)));
        mesh->tangents[at * 4 + 3] = in[LT_TANGENTS][source * 4 + 3] * handedness;
    }
}

static LtStatus make_vertex(const Maker *maker, size_t source, size_t at) {
    const float *const *in = maker->from->attributes;
    const Mesh *mesh = maker->mesh;
    Matrix matrix = maker->matrix;
    if (maker->joint_matrices) {
        LT_TRY(bind_vertex(maker, source, at, &matrix));
    } else if (mesh->boneIndices) {
        mesh->boneIndices[at * 4] = (unsigned char)maker->bone;
        mesh->boneWeights[at * 4] = 1;
    }
    place_vertex(maker, source, at, matrix);
    if (mesh->texcoords) memcpy(mesh->texcoords + at * 2, in[LT_TEXCOORDS] + source * 2, sizeof(Vector2));
    if (mesh->texcoords2) memcpy(mesh->texcoords2 + at * 2, in[LT_TEXCOORDS2] + source * 2, sizeof(Vector2));
    for (size_t i = 0; mesh->colors && i < 4; i++) {
        mesh->colors[at * 4 + i] = lt_model_color_byte(in[LT_COLORS][source * 4 + i]);
    }
    return LT_OK;
}

/* The vertex of the file's mesh at a corner. A mirror image winds the other way. */
static size_t source_of(const Maker *maker, size_t corner, bool is_mirrored) {
    if (is_mirrored) corner = corner - corner % 3 + 2 - corner % 3;
    return maker->from->corners ? maker->from->corners[corner] : corner;
}

/* A vertex without a normal gets that of the triangles around it. */
static LtStatus fill_in_normals(const Maker *maker) {
    const Mesh *mesh = maker->mesh;
    const size_t count = (size_t)mesh->vertexCount;
    size_t given = 0;
    while (given < count && Vector3LengthSqr(lt_vector3_at(mesh->normals + given * 3)) > 0) given++;
    if (given == count) return LT_OK;

    Vector3 *sums = lt_model_allocate(&maker->work->file, count, sizeof *sums);
    if (!sums) return maker->work->file.error.status;
    for (size_t corner = 0; corner < (size_t)mesh->triangleCount * 3; corner += 3) {
        size_t at[3];
        for (size_t i = 0; i < 3; i++) at[i] = mesh->indices ? mesh->indices[corner + i] : corner + i;
        const Vector3 first = lt_vector3_at(mesh->vertices + at[0] * 3);
        const Vector3 face = Vector3CrossProduct(Vector3Subtract(lt_vector3_at(mesh->vertices + at[1] * 3), first),
                                                 Vector3Subtract(lt_vector3_at(mesh->vertices + at[2] * 3), first));
        for (size_t i = 0; i < 3; i++) sums[at[i]] = Vector3Add(sums[at[i]], face);
    }
    for (size_t i = given; i < count; i++) {
        float *normal = mesh->normals + i * 3;
        if (!(Vector3LengthSqr(lt_vector3_at(normal)) > 0)) store_vector(normal, Vector3Normalize(sums[i]));
    }
    return LT_OK;
}

/* A skinned mesh is placed by its joints alone; any other by its node. */
static LtStatus find_matrices(Maker *maker) {
    LtModelWork *work = maker->work;
    const LtModelMesh *from = maker->from;
    maker->matrix = from->node == LT_NONE ? MatrixIdentity() : work->node_matrices[from->node];
    if (from->skin == LT_NONE) return LT_OK;

    const LtModelSkin *skin = &work->file.skins.items[from->skin];
    Matrix *matrices = lt_model_allocate(&work->file, skin->joint_count, sizeof *matrices);
    if (!matrices) return work->file.error.status;
    for (size_t i = 0; i < skin->joint_count; i++) {
        matrices[i] = !skin->inverse_binds ? MatrixIdentity()
                                           : MatrixMultiply(lt_matrix_from_columns(skin->inverse_binds + i * 16),
                                                            work->node_matrices[skin->joints[i]]);
    }
    maker->joint_matrices = matrices;
    maker->matrix = matrices[0];
    return LT_OK;
}

static Maker maker_for(LtModelWork *work, const LtModelMesh *from, Mesh *mesh) {
    const int bone = lt_model_bone_above(work, from->node);
    return (Maker){.work = work,
                   .from = from,
                   .mesh = mesh,
                   .bone = bone > LAST_BONE ? LT_NONE : bone,
                   .is_flattened = !from->corners || from->vertex_count > MOST_INDEXED_VERTICES};
}

LtStatus lt_model_check_meshes_fit(LtModelWork *work) {
    LtModelFile *file = &work->file;
    const size_t bytes_left = file->bytes_left;
    for (size_t i = 0; i < file->meshes.count; i++) {
        Mesh mesh = {0};
        Maker maker = maker_for(work, &file->meshes.items[i], &mesh);
        maker.only_counts = true;
        LT_TRY(allocate_arrays(&maker));
        if (!maker.from->attributes[LT_NORMALS])
            LT_TRY(lt_model_spend(file, (uint64_t)mesh.vertexCount, sizeof(Vector3)));
    }
    file->bytes_left = bytes_left;
    return LT_OK;
}

LtStatus lt_model_make_mesh(LtModelWork *work, const LtModelMesh *from, Mesh *mesh) {
    Maker maker = maker_for(work, from, mesh);
    LT_TRY(find_matrices(&maker));
    LT_TRY(allocate_arrays(&maker));

    const size_t count = (size_t)mesh->vertexCount, corner_count = from->triangle_count * 3;
    const bool is_mirrored = MatrixDeterminant(maker.matrix) < 0;
    for (size_t i = 0; i < count; i++)
        LT_TRY(make_vertex(&maker, maker.is_flattened ? source_of(&maker, i, is_mirrored) : i, i));
    for (size_t i = 0; mesh->indices && i < corner_count; i++)
        mesh->indices[i] = (uint16_t)source_of(&maker, i, is_mirrored);
    LT_TRY(fill_in_normals(&maker));
    if (!mesh->animVertices) return LT_OK;
    memcpy(mesh->animVertices, mesh->vertices, count * sizeof(Vector3));
    memcpy(mesh->animNormals, mesh->normals, count * sizeof(Vector3));
    return LT_OK;
}
