/* From a file's meshes to raylib's, which lie in the model's space, and have indices of 16 bits or none. */
#include "types/model/work.h"

#include "base/pages.h"

#include <limits.h>
#include <string.h>

enum { MOST_INDEXED_VERTICES = UINT16_MAX };

/* The mesh has the fronts of its instances, one after another, and then their backs if it has any. */
typedef struct Maker {
    LtModelWork *work;
    const LtModelMesh *from;
    Mesh *mesh;
    Matrix matrix; /* from the file's vertices to the stored ones */
    int bone;      /* that a mesh without a skin moves with, or LT_NONE */
    size_t instance_count;
    uint64_t front_vertex_count, front_triangle_count;
    bool is_flattened; /* each corner becomes a vertex */
    bool has_back;
    bool back_has_vertices; /* with normals of their own; if not, indices could not reach them */
    bool only_counts;       /* against the memory limit */
    LtStatus status;
} Maker;

/* `copies` is 2 for an array that the GPU has too. */
static void *allocate(Maker *maker, bool is_wanted, uint64_t count, size_t size, size_t copies) {
    LtModelFile *file = &maker->work->file;
    if (!is_wanted || maker->status != LT_OK) return NULL;
    maker->status = lt_model_spend(file, count <= INT_MAX / size ? count : UINT64_MAX, size);
    if (maker->only_counts) return NULL;
    void *memory = maker->status == LT_OK ? MemAlloc((unsigned)(count * size)) : NULL;
    if (maker->status == LT_OK && !memory) maker->status = lt_fail_memory(&file->error);
    if (memory) lt_pages_will_fill(memory, (size_t)count * size);
    if (memory) maker->work->bytes += (size_t)count * size * copies;
    return memory;
}

static LtStatus allocate_arrays(Maker *maker) {
    const uint64_t count = maker->front_vertex_count * (maker->back_has_vertices ? 2 : 1);
    const uint64_t triangle_count = maker->front_triangle_count * (maker->has_back ? 2 : 1);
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
    mesh->indices = allocate(maker, !maker->is_flattened, triangle_count, 3 * sizeof(uint16_t), 2);
    mesh->vertexCount = (int)count;
    mesh->triangleCount = (int)triangle_count;
    mesh->boneCount = maker->work->rig.kept_count;
    return maker->status;
}

static void bind_vertex(const Maker *maker, size_t source, size_t at) {
    const LtRig *rig = &maker->work->rig;
    const float *joints = maker->from->attributes[LT_JOINTS] + source * 4;
    const float *weights = maker->from->attributes[LT_WEIGHTS] + source * 4;
    float total = 0;
    for (size_t i = 0; i < 4; i++) total += fmaxf(weights[i], 0);

    for (size_t i = 0; i < 4; i++) {
        /* raylib would draw a vertex without weights at the origin. */
        const float weight = total > 0 ? fmaxf(weights[i], 0) / total : i == 0 ? 1.0f : 0.0f;
        if (!(weight > 0)) continue;
        const size_t joint = total > 0 ? (size_t)joints[i] : 0;
        const int number = rig->bones[rig->skins[maker->from->skin].bones[joint]].number;
        maker->mesh->boneIndices[at * 4 + i] = (unsigned char)LT_MAX(number, 0);
        maker->mesh->boneWeights[at * 4 + i] = weight;
    }
}

static void store_vector(float *numbers, Vector3 vector) {
    memcpy(numbers, &vector, sizeof vector);
}

static Vector3 combine(Vector3 x, Vector3 y, Vector3 z, const float *amounts) {
    return Vector3Add(Vector3Add(Vector3Scale(x, amounts[0]), Vector3Scale(y, amounts[1])),
                      Vector3Scale(z, amounts[2]));
}

static float handedness_of(Matrix m) {
    const Vector3 across = Vector3CrossProduct((Vector3){m.m4, m.m5, m.m6}, (Vector3){m.m8, m.m9, m.m10});
    return Vector3DotProduct((Vector3){m.m0, m.m1, m.m2}, across) < 0 ? -1.0f : 1.0f;
}

/* A matrix, with what follows from it for every vertex. */
typedef struct Placement {
    Matrix matrix;
    float handedness;
    Vector3 normal_axes[3];
} Placement;

/* Normals go by the cross products of the axes, which keeps them upright on a stretched surface. */
static Placement placement_of(Matrix m) {
    const Vector3 x = {m.m0, m.m1, m.m2}, y = {m.m4, m.m5, m.m6}, z = {m.m8, m.m9, m.m10};
    return (Placement){
        m, handedness_of(m), {Vector3CrossProduct(y, z), Vector3CrossProduct(z, x), Vector3CrossProduct(x, y)}};
}

static inline Vector3 move_normal(const float *normal, const Placement *placement) {
    const Vector3 *axes = placement->normal_axes;
    return Vector3Scale(Vector3Normalize(combine(axes[0], axes[1], axes[2], normal)), placement->handedness);
}

static void place_vertex(const Maker *maker, size_t source, size_t at, const Placement *placement) {
    const float *const *in = maker->from->attributes;
    const Mesh *mesh = maker->mesh;
    const Matrix m = placement->matrix;
    store_vector(mesh->vertices + at * 3, Vector3Transform(lt_vector3_at(in[LT_POSITIONS] + source * 3), m));
    if (in[LT_NORMALS]) store_vector(mesh->normals + at * 3, move_normal(in[LT_NORMALS] + source * 3, placement));
    if (!mesh->tangents) return;
    const Vector3 x = {m.m0, m.m1, m.m2}, y = {m.m4, m.m5, m.m6}, z = {m.m8, m.m9, m.m10};
    store_vector(mesh->tangents + at * 4, Vector3Normalize(combine(x, y, z, in[LT_TANGENTS] + source * 4)));
    mesh->tangents[at * 4 + 3] = in[LT_TANGENTS][source * 4 + 3] * placement->handedness;
}

static void make_vertex(const Maker *maker, size_t source, size_t at, const Placement *placement) {
    const float *const *in = maker->from->attributes;
    const Mesh *mesh = maker->mesh;
    if (maker->from->skin != LT_NONE) {
        bind_vertex(maker, source, at);
    } else if (mesh->boneIndices) {
        mesh->boneIndices[at * 4] = (unsigned char)maker->bone;
        mesh->boneWeights[at * 4] = 1;
    }
    place_vertex(maker, source, at, placement);
    if (mesh->texcoords) memcpy(mesh->texcoords + at * 2, in[LT_TEXCOORDS] + source * 2, sizeof(Vector2));
    if (mesh->texcoords2) memcpy(mesh->texcoords2 + at * 2, in[LT_TEXCOORDS2] + source * 2, sizeof(Vector2));
    if (!mesh->colors) return;
    Color color = lt_model_color(maker->work, in[LT_COLORS] + source * 4);
    if (maker->work->file.materials.items[maker->from->material].ignores_alpha) color.a = UINT8_MAX;
    memcpy(mesh->colors + at * 4, &color, sizeof color);
}

/* The corner that takes this one's place when its triangle winds the other way. */
static size_t opposite_corner(size_t corner) {
    return corner - corner % 3 + (3 - corner % 3) % 3;
}

/* The vertex of the file's mesh at a corner. A mirror image winds the other way. */
static size_t source_of(const Maker *maker, size_t corner, bool is_mirrored) {
    if (is_mirrored) corner = opposite_corner(corner);
    return lt_corner_at(maker->from->corners, corner);
}

static void make_instance(const Maker *maker, size_t instance) {
    const LtModelMesh *from = maker->from;
    Matrix matrix = maker->matrix;
    if (from->instances) {
        const Transform own = lt_transform_from_pose(from->instances + instance * LT_POSE_SIZE);
        matrix = MatrixMultiply(lt_matrix_from_transform(own), matrix);
    }
    const Placement placement = placement_of(matrix);
    const bool is_mirrored = placement.handedness < 0;
    const size_t corner_count = from->triangle_count * 3;
    const size_t count = maker->is_flattened ? corner_count : from->vertex_count;
    for (size_t i = 0; i < count; i++) {
        make_vertex(maker, maker->is_flattened ? source_of(maker, i, is_mirrored) : i, instance * count + i,
                    &placement);
    }
    for (size_t i = 0; maker->mesh->indices && i < corner_count; i++) {
        maker->mesh->indices[instance * corner_count + i] =
            (uint16_t)(instance * count + source_of(maker, i, is_mirrored));
    }
}

/* A vertex without a normal gets that of the triangles around it. */
static LtStatus fill_in_normals(const Maker *maker) {
    const Mesh *mesh = maker->mesh;
    const size_t count = (size_t)maker->front_vertex_count;
    size_t given = 0;
    while (given < count && Vector3LengthSqr(lt_vector3_at(mesh->normals + given * 3)) > 0) given++;
    if (given == count) return LT_OK;

    Vector3 *sums = lt_model_allocate(&maker->work->file, count, sizeof *sums);
    if (!sums) return maker->work->file.error.status;
    for (size_t corner = 0; corner < (size_t)maker->front_triangle_count * 3; corner += 3) {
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

static void copy_turned_over(const Mesh *mesh, size_t from, size_t to) {
    for (size_t i = 0; i < 3; i++) {
        mesh->vertices[to * 3 + i] = mesh->vertices[from * 3 + i];
        mesh->normals[to * 3 + i] = -mesh->normals[from * 3 + i];
    }
    for (size_t i = 0; mesh->tangents && i < 4; i++) mesh->tangents[to * 4 + i] = -mesh->tangents[from * 4 + i];
    if (mesh->texcoords) memcpy(mesh->texcoords + to * 2, mesh->texcoords + from * 2, sizeof(Vector2));
    if (mesh->texcoords2) memcpy(mesh->texcoords2 + to * 2, mesh->texcoords2 + from * 2, sizeof(Vector2));
    if (mesh->colors) memcpy(mesh->colors + to * 4, mesh->colors + from * 4, sizeof(Color));
    if (mesh->boneIndices) memcpy(mesh->boneIndices + to * 4, mesh->boneIndices + from * 4, 4);
    if (mesh->boneWeights) memcpy(mesh->boneWeights + to * 4, mesh->boneWeights + from * 4, sizeof(Vector4));
}

/* raylib culls back faces whatever the material, so a double-sided one gets each triangle a second time. */
static LtStatus make_back(const Maker *maker) {
    const Mesh *mesh = maker->mesh;
    const size_t copied = maker->back_has_vertices ? (size_t)maker->front_vertex_count : 0;
    const size_t corner_count = (size_t)maker->front_triangle_count * 3;
    for (size_t i = 0; i < copied; i++) copy_turned_over(mesh, mesh->indices ? i : opposite_corner(i), copied + i);
    for (size_t i = 0; mesh->indices && i < corner_count; i++) {
        mesh->indices[corner_count + i] = (uint16_t)(copied + mesh->indices[opposite_corner(i)]);
    }
    if (maker->back_has_vertices) return LT_OK;
    LtModelFile *file = &maker->work->file;
    const LtModelLabel label =
        lt_model_label(file->materials.items[maker->from->material].name, (size_t)maker->from->material);
    return lt_model_warn(file,
                         "a mesh of the double-sided material %s has over %d vertices, so its back shares the "
                         "normals of its front; split it, or make the material one-sided",
                         label.text, MOST_INDEXED_VERTICES / 2);
}

/* Until the game plays an animation, raylib draws what these arrays hold. */
static void pose_at_rest(const Mesh *mesh, const Matrix *bone_matrices) {
    for (size_t at = 0; at < (size_t)mesh->vertexCount; at++) {
        Vector3 position = {0}, normal = {0};
        for (size_t i = at * 4; i < at * 4 + 4; i++) {
            const float weight = mesh->boneWeights[i];
            if (weight == 0) continue;
            const Matrix matrix = bone_matrices[mesh->boneIndices[i]];
            position = Vector3Add(
                position, Vector3Scale(Vector3Transform(lt_vector3_at(mesh->vertices + at * 3), matrix), weight));
            const Placement placement = placement_of(matrix);
            normal = Vector3Add(normal, Vector3Scale(move_normal(mesh->normals + at * 3, &placement), weight));
        }
        store_vector(mesh->animVertices + at * 3, position);
        store_vector(mesh->animNormals + at * 3, Vector3Normalize(normal));
    }
}

/* A skinned mesh is placed by its joints alone; any other by its node. */
static void find_place(Maker *maker) {
    const LtRig *rig = &maker->work->rig;
    const LtModelMesh *from = maker->from;
    const LtRigBone *carrier = from->skin == LT_NONE ? lt_rig_carrier(rig, from->node) : NULL;
    maker->bone = carrier ? carrier->number : LT_NONE;
    if (from->skin != LT_NONE) {
        maker->matrix = rig->skins[from->skin].placement;
    } else if (carrier) {
        maker->matrix = MatrixMultiply(rig->nodes[from->node].to_carrier, carrier->bind);
    } else {
        maker->matrix = from->node == LT_NONE ? MatrixIdentity() : rig->rest_matrices[from->node];
    }
}

static Maker maker_for(LtModelWork *work, const LtModelMesh *from, Mesh *mesh) {
    Maker maker = {
        .work = work, .from = from, .mesh = mesh, .instance_count = from->instances ? from->instance_count : 1};
    const uint64_t vertex_count = (uint64_t)from->vertex_count * maker.instance_count;
    maker.is_flattened = !lt_has_corners(from->corners) || vertex_count > MOST_INDEXED_VERTICES;
    maker.front_triangle_count = (uint64_t)from->triangle_count * maker.instance_count;
    maker.front_vertex_count = maker.is_flattened ? maker.front_triangle_count * 3 : vertex_count;
    maker.has_back = work->makes_back_faces && work->file.materials.items[from->material].is_double_sided;
    maker.back_has_vertices = maker.has_back && (maker.is_flattened || vertex_count * 2 <= MOST_INDEXED_VERTICES);
    find_place(&maker);
    return maker;
}

static LtStatus spend_on_meshes(LtModelWork *work) {
    LtModelFile *file = &work->file;
    for (size_t i = 0; i < file->meshes.count; i++) {
        Mesh mesh = {0};
        Maker maker = maker_for(work, &file->meshes.items[i], &mesh);
        maker.only_counts = true;
        LT_TRY(allocate_arrays(&maker));
        if (!maker.from->attributes[LT_NORMALS])
            LT_TRY(lt_model_spend(file, maker.front_vertex_count, sizeof(Vector3)));
    }
    return LT_OK;
}

LtStatus lt_model_check_meshes_fit(LtModelWork *work) {
    LtModelFile *file = &work->file;
    const size_t bytes_left = file->bytes_left;
    if (spend_on_meshes(work) != LT_OK) {
        file->bytes_left = bytes_left;
        work->makes_back_faces = false;
        LT_TRY(spend_on_meshes(work));
        LT_TRY(lt_model_warn(file, "the back faces of its double-sided materials pass the memory limit, so they were "
                                   "left out; simplify it, or raise limits.file_bytes"));
    }
    file->bytes_left = bytes_left;
    return LT_OK;
}

LtStatus lt_model_make_mesh(LtModelWork *work, LtModelValue *value, size_t number) {
    Mesh *mesh = &value->model.meshes[number];
    Maker maker = maker_for(work, &work->file.meshes.items[number], mesh);
    LT_TRY(allocate_arrays(&maker));
    for (size_t i = 0; i < maker.instance_count; i++) make_instance(&maker, i);
    LT_TRY(fill_in_normals(&maker));
    if (maker.has_back) LT_TRY(make_back(&maker));
    if (mesh->animVertices) pose_at_rest(mesh, value->model.boneMatrices);
    return LT_OK;
}
