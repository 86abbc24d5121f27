/* glTF's meshes, with their morph targets and instances. */
#include "types/model/parse/gltf.h"

#include "types/model/parse/texcoords.h"

#include <stdio.h>
#include <string.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };
enum { MOST_JOINT_SETS = 16, NAME_SIZE = 32 };

typedef struct Primitive {
    const LtGltf *gltf;
    LtNode from;
    LtNode morph_weights;
    LtModelLabel label; /* of its mesh */
    LtModelMesh mesh;
} Primitive;

/* Adds each morph target's offsets, times its weight. An offset has no fourth number. */
static LtStatus morph(const Primitive *primitive, const char *name, size_t width, const float **numbers) {
    LtModelFile *model = primitive->gltf->model;
    const size_t count = primitive->mesh.vertex_count;
    const size_t offset_width = LT_MIN(width, 3);
    float *morphed = NULL;
    LtMembers weights = lt_members(primitive->morph_weights);
    for (LtMembers targets = lt_members(lt_node_get(primitive->from, "targets"));
         lt_members_next(&targets) && lt_members_next(&weights);) {
        float weight = 0;
        LT_TRY(lt_model_spend(model, 1, sizeof weight));
        lt_node_to_float(weights.node, &weight);
        const LtNode index = lt_node_get(targets.node, name);
        if (weight == 0 || !lt_gltf_has(index)) continue;
        LtGltfFloats offsets;
        LT_TRY(lt_gltf_read_floats(primitive->gltf, index, width, &offsets));
        if (offsets.count < count) return lt_model_damaged(model, "a morph target has too few elements");
        LT_TRY(lt_model_spend(model, count, 1));
        if (!morphed) {
            morphed = lt_model_allocate(model, count, width * sizeof *morphed);
            if (!morphed) return model->error.status;
            *numbers = memcpy(morphed, *numbers, count * width * sizeof *morphed);
        }
        for (size_t i = 0; i < count * width; i += width) {
            for (size_t k = i; k < i + offset_width; k++) morphed[k] += weight * offsets.items[k];
        }
    }
    return LT_OK;
}

/* Leaves `*numbers` alone if the primitive has no such attribute. */
static LtStatus read_attribute(const Primitive *primitive, const char *name, size_t width, const float **numbers) {
    const LtNode index = lt_node_get(lt_node_get(primitive->from, "attributes"), name);
    if (!lt_gltf_has(index)) return LT_OK;
    LtGltfFloats floats;
    LT_TRY(lt_gltf_read_floats(primitive->gltf, index, width, &floats));
    if (floats.count < primitive->mesh.vertex_count) {
        return lt_model_damaged(primitive->gltf->model, "%s has fewer elements than POSITION", name);
    }
    *numbers = floats.items;
    return lt_model_excuse(primitive->gltf->model, morph(primitive, name, width, numbers), "a morph target of the mesh",
                           primitive->label.text);
}

static LtStatus read_optional(const Primitive *primitive, const char *name, size_t width, const float **numbers) {
    const LtStatus status = read_attribute(primitive, name, width, numbers);
    return lt_model_excuse(primitive->gltf->model, status, "the attribute", name);
}

static LtStatus read_texcoords(Primitive *primitive) {
    const LtModelMaterial *material = &primitive->gltf->model->materials.items[primitive->mesh.material];
    const float *sets[LT_MOST_UV_SETS] = {0};
    for (int set = 0; set < LT_MOST_UV_SETS; set++) {
        bool is_used = set < 2;
        for (LtMapKind kind = 0; kind < LT_MAP_COUNT; kind++) is_used |= material->maps[kind].mapping.set == set;
        if (!is_used) continue;
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "TEXCOORD_%d", set);
        LT_TRY(read_optional(primitive, name, 2, &sets[set]));
    }
    return lt_model_map_texcoords(primitive->gltf->model, sets, &primitive->mesh);
}

/* Puts a joint in the place of the lightest of a vertex's four, if it is heavier. Returns the weight that was lost. */
static float offer_joint(float joints[4], float weights[4], float joint, float weight) {
    size_t lightest = 0;
    for (size_t i = 1; i < 4; i++) {
        if (weights[i] < weights[lightest]) lightest = i;
    }
    const float lost = LT_MIN(weight, weights[lightest]);
    if (weight > weights[lightest]) {
        joints[lightest] = joint;
        weights[lightest] = weight;
    }
    return lost;
}

static LtStatus keep_heaviest_joints(Primitive *primitive, const float *more_joints, const float *more_weights) {
    LtModelFile *model = primitive->gltf->model;
    LtModelMesh *mesh = &primitive->mesh;
    const size_t count = mesh->vertex_count * 4;
    float *joints = lt_model_allocate(model, count, 2 * sizeof *joints);
    if (!joints) return model->error.status;
    float *weights = joints + count;
    mesh->attributes[LT_JOINTS] = memcpy(joints, mesh->attributes[LT_JOINTS], count * sizeof *joints);
    mesh->attributes[LT_WEIGHTS] = memcpy(weights, mesh->attributes[LT_WEIGHTS], count * sizeof *weights);
    bool has_lost = false;
    for (size_t i = 0; i < count; i++) {
        has_lost |= offer_joint(joints + i / 4 * 4, weights + i / 4 * 4, more_joints[i], more_weights[i]) > 0;
    }
    if (!has_lost) return LT_OK;
    return lt_model_warn(model,
                         "raylib gives a vertex four weights, so the mesh %s keeps only its heaviest four; export it "
                         "with four bone influences",
                         primitive->label.text);
}

static LtStatus read_joints(Primitive *primitive) {
    for (int set = 0; set < MOST_JOINT_SETS; set++) {
        const float *joints = NULL, *weights = NULL;
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "JOINTS_%d", set);
        LT_TRY(read_optional(primitive, name, 4, &joints));
        snprintf(name, sizeof name, "WEIGHTS_%d", set);
        LT_TRY(read_optional(primitive, name, 4, &weights));
        if (!joints || !weights) break;
        if (set > 0) {
            LT_TRY(keep_heaviest_joints(primitive, joints, weights));
        } else {
            primitive->mesh.attributes[LT_JOINTS] = joints;
            primitive->mesh.attributes[LT_WEIGHTS] = weights;
        }
    }
    return LT_OK;
}

static LtStatus read_vertices(Primitive *primitive, LtNode position_index) {
    LtModelMesh *mesh = &primitive->mesh;
    LtGltfFloats positions;
    LT_TRY(lt_gltf_read_floats(primitive->gltf, position_index, 3, &positions));
    mesh->vertex_count = positions.count;
    LT_TRY(read_attribute(primitive, "POSITION", 3, &mesh->attributes[LT_POSITIONS]));
    LT_TRY(read_optional(primitive, "NORMAL", 3, &mesh->attributes[LT_NORMALS]));
    LT_TRY(read_optional(primitive, "TANGENT", 4, &mesh->attributes[LT_TANGENTS]));
    LT_TRY(read_optional(primitive, "COLOR_0", 4, &mesh->attributes[LT_COLORS]));
    LT_TRY(read_texcoords(primitive));
    return mesh->skin == LT_NONE ? LT_OK : read_joints(primitive);
}

static LtStatus read_triangles(const LtGltf *gltf, LtNode index, int mode, LtModelMesh *mesh) {
    LtCorners indices = {0};
    size_t count = mesh->vertex_count;
    if (lt_gltf_has(index)) LT_TRY(lt_gltf_read_indices(gltf, index, &indices, &count));
    mesh->corners = indices;
    mesh->triangle_count = count / 3;
    if (mode == MODE_TRIANGLES || count < 3) return LT_OK;

    mesh->triangle_count = count - 2;
    uint32_t *corners = lt_model_allocate(gltf->model, mesh->triangle_count, 3 * sizeof *corners);
    if (!corners) return gltf->model->error.status;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const size_t strip[] = {i, i + 1 + i % 2, i + 2 - i % 2};
        const size_t fan[] = {0, i + 1, i + 2};
        for (size_t k = 0; k < 3; k++) {
            const size_t at = mode == MODE_STRIP ? strip[k] : fan[k];
            corners[i * 3 + k] = (uint32_t)lt_corner_at(indices, at);
        }
    }
    mesh->corners = (LtCorners){.wide = corners};
    return LT_OK;
}

static LtStatus read_primitive(Primitive *primitive) {
    const LtGltf *gltf = primitive->gltf;
    LtModelMesh *mesh = &primitive->mesh;
    int mode = MODE_TRIANGLES;
    if (!lt_node_to_int(lt_node_get(primitive->from, "mode"), MODE_TRIANGLES, MODE_FAN, &mode)) {
        return lt_model_warn(gltf->model,
                             "raylib draws only triangles, so the points and lines of the mesh %s were left out",
                             primitive->label.text);
    }
    const LtNode positions = lt_node_get(lt_node_get(primitive->from, "attributes"), "POSITION");
    if (!lt_gltf_has(positions)) {
        return lt_model_warn(gltf->model, "a part of the mesh %s has no positions, so it was left out",
                             primitive->label.text);
    }
    LtNode material = lt_node_get(primitive->from, "material");
    if (lt_gltf_has(material)) {
        const LtStatus status = lt_gltf_follow(gltf, material, LT_GLTF_MATERIALS, &material, &mesh->material);
        LT_TRY(lt_model_excuse(gltf->model, status, "a material of the mesh", primitive->label.text));
    }
    mesh->material++;
    LT_TRY(read_vertices(primitive, positions));
    LT_TRY(read_triangles(gltf, lt_node_get(primitive->from, "indices"), mode, mesh));
    return mesh->triangle_count > 0 ? LT_MODEL_ADD(gltf->model, &gltf->model->meshes, *mesh) : LT_OK;
}

/* EXT_mesh_gpu_instancing. */
static LtStatus read_instances(const LtGltf *gltf, LtNode attributes, LtModelMesh *mesh) {
    static const struct {
        const char *name;
        LtPosePart part;
        size_t width;
    } parts[] = {{"TRANSLATION", LT_TRANSLATION, 3}, {"ROTATION", LT_ROTATION, 4}, {"SCALE", LT_SCALE, 3}};
    LtGltfFloats read[LT_COUNT(parts)] = {0};
    size_t count = 0;
    for (size_t p = 0; p < LT_COUNT(parts); p++) {
        const LtNode index = lt_node_get(attributes, parts[p].name);
        if (lt_gltf_has(index)) LT_TRY(lt_gltf_read_floats(gltf, index, parts[p].width, &read[p]));
        count = LT_MAX(count, read[p].count);
    }
    if (count == 0) return LT_OK;
    float *poses = lt_model_allocate(gltf->model, count, LT_POSE_SIZE * sizeof *poses);
    if (!poses) return gltf->model->error.status;
    const LtModelNode plain = lt_model_plain_node("");
    for (size_t i = 0; i < count; i++) {
        for (size_t p = 0; p < LT_COUNT(parts); p++) {
            const float *from = i < read[p].count ? read[p].items + i * parts[p].width : plain.pose + parts[p].part;
            memcpy(poses + i * LT_POSE_SIZE + parts[p].part, from, parts[p].width * sizeof *from);
        }
    }
    mesh->instances = poses;
    mesh->instance_count = count;
    return LT_OK;
}

LtStatus lt_gltf_read_mesh(const LtGltf *gltf, LtNode mesh, int node, int skin) {
    const LtNode owner = lt_node_at(gltf->lists[LT_GLTF_NODES], (size_t)node);
    const LtNode primitives = lt_node_get(mesh, "primitives");
    const LtNode own_weights = lt_node_get(owner, "weights");
    Primitive shared = {
        .gltf = gltf,
        .morph_weights = lt_gltf_has(own_weights) ? own_weights : lt_node_get(mesh, "weights"),
        .label = lt_model_label(lt_node_get(mesh, "name").text, gltf->model->meshes.count),
        .mesh = {.material = LT_NONE, .node = node, .skin = skin},
    };
    const LtNode instancing = lt_node_get(lt_gltf_extension(owner, "EXT_mesh_gpu_instancing"), "attributes");
    if (skin == LT_NONE) LT_TRY(read_instances(gltf, instancing, &shared.mesh));
    LT_TRY(lt_model_spend(gltf->model, primitives.count, sizeof(LtModelMesh)));
    for (LtMembers each = lt_members(primitives); lt_members_next(&each);) {
        Primitive primitive = shared;
        primitive.from = each.node;
        LT_TRY(read_primitive(&primitive));
    }
    return LT_OK;
}
