/* glTF's materials, nodes, meshes, skins and animations. */
#include "types/model/parse/gltf.h"

#include "base/text.h"

#include <math.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };
enum { FRAMES_PER_SECOND = 60 };

static bool is_there(LtNode node) {
    return node.kind != LT_NODE_ABSENT;
}

/* Numbers that are absent stay as they are. */
static LtStatus read_numbers(const LtGltf *gltf, LtNode array, size_t count, float *numbers) {
    bool is_sound = !is_there(array) || array.count == count;
    for (LtMembers each = lt_members(array); is_sound && lt_members_next(&each);) {
        is_sound = lt_node_to_float(each.node, &numbers[each.position]);
    }
    return is_sound ? LT_OK : lt_model_damaged(gltf->model, "\"%s\" is not %zu numbers", array.key, count);
}

static LtStatus read_image(const LtGltf *gltf, LtNode node) {
    LtModelImage image = {0};
    const LtNode uri = lt_node_get(node, "uri");
    size_t stride = 0;
    LT_TRY(is_there(uri) ? lt_gltf_read_uri(gltf, uri.text, &image.bytes, &image.path)
                         : lt_gltf_read_view(gltf, lt_node_get(node, "bufferView"), &image.bytes, &stride));
    return LT_MODEL_ADD(gltf->model, &gltf->model->images, image);
}

static LtStatus read_map(const LtGltf *gltf, LtNode reference, int channel, LtModelMap *map) {
    if (!is_there(reference)) return LT_OK;
    LtNode texture;
    LtNode image;
    LT_TRY(lt_gltf_follow(gltf, lt_node_get(reference, "index"), LT_GLTF_TEXTURES, &texture, NULL));
    if (is_there(lt_node_get(lt_node_get(reference, "extensions"), "KHR_texture_transform"))) {
        LT_TRY(lt_model_warn(gltf->model,
                             "raylib has no texture transforms, so they were left out; bake them into the UVs"));
    }
    const LtNode source = lt_node_get(texture, "source");
    if (!is_there(source)) return lt_model_warn(gltf->model, "a texture has no PNG or JPEG image; export it with one");
    map->channel = channel;
    return lt_gltf_follow(gltf, source, LT_GLTF_IMAGES, &image, &map->image);
}

static LtStatus read_material(const LtGltf *gltf, LtNode node) {
    enum { GREEN = 2, BLUE = 3 };
    LtModelMaterial material = lt_model_plain_material(lt_node_get(node, "name").text);
    LtModelMap *maps = material.maps;
    const LtNode metal = lt_node_get(node, "pbrMetallicRoughness");
    const LtNode gloss = lt_node_get(lt_node_get(node, "extensions"), "KHR_materials_pbrSpecularGlossiness");
    LT_TRY(read_numbers(gltf, lt_node_get(gloss, "diffuseFactor"), 4, maps[LT_MAP_DIFFUSE].color));
    LT_TRY(read_map(gltf, lt_node_get(gloss, "diffuseTexture"), 0, &maps[LT_MAP_DIFFUSE]));
    LT_TRY(read_numbers(gltf, lt_node_get(metal, "baseColorFactor"), 4, maps[LT_MAP_DIFFUSE].color));
    LT_TRY(read_map(gltf, lt_node_get(metal, "baseColorTexture"), 0, &maps[LT_MAP_DIFFUSE]));
    LT_TRY(read_map(gltf, lt_node_get(metal, "metallicRoughnessTexture"), BLUE, &maps[LT_MAP_SPECULAR]));
    LT_TRY(read_map(gltf, lt_node_get(metal, "metallicRoughnessTexture"), GREEN, &maps[LT_MAP_ROUGHNESS]));
    LT_TRY(read_map(gltf, lt_node_get(node, "normalTexture"), 0, &maps[LT_MAP_NORMAL]));
    LT_TRY(read_map(gltf, lt_node_get(node, "occlusionTexture"), 0, &maps[LT_MAP_OCCLUSION]));
    LT_TRY(read_map(gltf, lt_node_get(node, "emissiveTexture"), 0, &maps[LT_MAP_EMISSION]));
    LT_TRY(read_numbers(gltf, lt_node_get(node, "emissiveFactor"), 3, maps[LT_MAP_EMISSION].color));
    maps[LT_MAP_EMISSION].color[3] = 1;
    maps[LT_MAP_SPECULAR].value = maps[LT_MAP_ROUGHNESS].value = 1;
    lt_node_to_float(lt_node_get(metal, "metallicFactor"), &maps[LT_MAP_SPECULAR].value);
    lt_node_to_float(lt_node_get(metal, "roughnessFactor"), &maps[LT_MAP_ROUGHNESS].value);
    return LT_MODEL_ADD(gltf->model, &gltf->model->materials, material);
}

static LtStatus read_node(const LtGltf *gltf, LtNode from) {
    LtModelNode node = lt_model_plain_node(lt_node_get(from, "name").text);
    LT_TRY(read_numbers(gltf, lt_node_get(from, "translation"), 3, node.pose + LT_TRANSLATION));
    LT_TRY(read_numbers(gltf, lt_node_get(from, "rotation"), 4, node.pose + LT_ROTATION));
    LT_TRY(read_numbers(gltf, lt_node_get(from, "scale"), 3, node.pose + LT_SCALE));
    if (is_there(lt_node_get(from, "matrix"))) {
        float *matrix = lt_model_allocate(gltf->model, 16, sizeof *matrix);
        if (!matrix) return gltf->model->error.status;
        LT_TRY(read_numbers(gltf, lt_node_get(from, "matrix"), 16, matrix));
        node.matrix = matrix;
    }
    return LT_MODEL_ADD(gltf->model, &gltf->model->nodes, node);
}

static LtStatus read_skin(const LtGltf *gltf, LtNode from) {
    const LtNode list = lt_node_get(from, "joints");
    if (list.count == 0) return lt_model_damaged(gltf->model, "a skin has no joints");
    int *joints = lt_model_allocate(gltf->model, list.count, sizeof *joints);
    float *identities = lt_model_allocate(gltf->model, list.count, 16 * sizeof *identities);
    if (!joints || !identities) return gltf->model->error.status;
    for (LtMembers each = lt_members(list); lt_members_next(&each);) {
        LtNode node;
        LT_TRY(lt_gltf_follow(gltf, each.node, LT_GLTF_NODES, &node, &joints[each.position]));
        for (size_t k = 0; k < 16; k += 5) identities[each.position * 16 + k] = 1;
    }
    LtGltfFloats binds = {identities, list.count, 16};
    const LtNode index = lt_node_get(from, "inverseBindMatrices");
    if (is_there(index)) LT_TRY(lt_gltf_read_floats(gltf, index, 16, &binds));
    if (binds.count < list.count) return lt_model_damaged(gltf->model, "a skin has fewer matrices than joints");
    return LT_MODEL_ADD(gltf->model, &gltf->model->skins, (LtModelSkin){joints, list.count, binds.items});
}

static LtStatus read_attributes(const LtGltf *gltf, LtNode attributes, LtModelMesh *mesh) {
    static const char *const names[LT_ATTRIBUTE_COUNT] = {"POSITION",   "NORMAL",  "TANGENT",  "TEXCOORD_0",
                                                          "TEXCOORD_1", "COLOR_0", "JOINTS_0", "WEIGHTS_0"};
    for (LtAttribute attribute = 0; attribute < LT_ATTRIBUTE_COUNT; attribute++) {
        const LtNode index = lt_node_get(attributes, names[attribute]);
        if (!is_there(index) && attribute != LT_POSITIONS) continue;
        LtGltfFloats floats;
        LT_TRY(lt_gltf_read_floats(gltf, index, lt_attribute_sizes[attribute], &floats));
        if (attribute == LT_POSITIONS) mesh->vertex_count = floats.count;
        if (floats.count < mesh->vertex_count) {
            return lt_model_damaged(gltf->model, "%s has fewer elements than POSITION", names[attribute]);
        }
        mesh->attributes[attribute] = floats.items;
    }
    return LT_OK;
}

static LtStatus read_triangles(const LtGltf *gltf, LtNode index, int mode, LtModelMesh *mesh) {
    uint32_t *indices = NULL;
    size_t count = mesh->vertex_count;
    if (is_there(index)) LT_TRY(lt_gltf_read_indices(gltf, index, &indices, &count));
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
            corners[i * 3 + k] = indices ? indices[at] : (uint32_t)at;
        }
    }
    mesh->corners = corners;
    return LT_OK;
}

/* Material 0 is the plain one, as raylib has it. */
static LtStatus read_mesh(const LtGltf *gltf, LtNode from, int node, int skin) {
    const LtNode primitives = lt_node_get(from, "primitives");
    LT_TRY(lt_model_spend(gltf->model, primitives.count, sizeof(LtModelMesh)));
    for (LtMembers each = lt_members(primitives); lt_members_next(&each);) {
        const LtNode primitive = each.node;
        int mode = MODE_TRIANGLES;
        if (!lt_node_to_int(lt_node_get(primitive, "mode"), MODE_TRIANGLES, MODE_FAN, &mode)) {
            LT_TRY(lt_model_warn(gltf->model,
                                 "raylib draws only triangles, so the model's points and lines were left out"));
            continue;
        }
        LtModelMesh mesh = {.material = LT_NONE, .node = node, .skin = skin};
        LtNode material = lt_node_get(primitive, "material");
        if (is_there(material)) LT_TRY(lt_gltf_follow(gltf, material, LT_GLTF_MATERIALS, &material, &mesh.material));
        mesh.material++;
        LT_TRY(read_attributes(gltf, lt_node_get(primitive, "attributes"), &mesh));
        LT_TRY(read_triangles(gltf, lt_node_get(primitive, "indices"), mode, &mesh));
        if (mesh.triangle_count > 0) LT_TRY(LT_MODEL_ADD(gltf->model, &gltf->model->meshes, mesh));
    }
    return LT_OK;
}

/* Gives a node its children and its mesh. */
static LtStatus link_node(const LtGltf *gltf, LtNode node, int position) {
    const LtNode children = lt_node_get(node, "children");
    LtNode found;
    for (LtMembers each = lt_members(children); lt_members_next(&each);) {
        int child = 0;
        LT_TRY(lt_gltf_follow(gltf, each.node, LT_GLTF_NODES, &found, &child));
        gltf->model->nodes.items[child].parent = position;
    }
    if (!is_there(lt_node_get(node, "mesh"))) return LT_OK;
    int skin = LT_NONE;
    if (is_there(lt_node_get(node, "skin")))
        LT_TRY(lt_gltf_follow(gltf, lt_node_get(node, "skin"), LT_GLTF_SKINS, &found, &skin));
    LT_TRY(lt_gltf_follow(gltf, lt_node_get(node, "mesh"), LT_GLTF_MESHES, &found, NULL));
    return read_mesh(gltf, found, position, skin);
}

static LtStatus read_channel(const LtGltf *gltf, LtNode sampler, LtModelChannel *channel) {
    const char *written = lt_node_get(sampler, "interpolation").text;
    const int interpolation = lt_word_index("LINEAR STEP CUBICSPLINE", written);
    if (interpolation < 0 && written[0]) {
        LT_TRY(lt_model_warn(
            gltf->model,
            "the interpolation '%s' is not LINEAR, STEP or CUBICSPLINE, so it is played as LINEAR; correct it",
            written));
    }
    channel->interpolation = interpolation < 0 ? LT_LINEAR : (LtInterpolation)interpolation;
    channel->stride = channel->part == LT_ROTATION ? 4 : 3;
    LtGltfFloats times;
    LtGltfFloats values;
    LT_TRY(lt_gltf_read_floats(gltf, lt_node_get(sampler, "input"), 1, &times));
    LT_TRY(lt_gltf_read_floats(gltf, lt_node_get(sampler, "output"), channel->stride, &values));
    if (times.count == 0 || values.count / (channel->interpolation == LT_CUBIC ? 3 : 1) < times.count) {
        return lt_model_damaged(gltf->model, "an animation has fewer values than keys");
    }
    channel->key_count = times.count;
    channel->times = times.items;
    channel->values = values.items;
    return LT_OK;
}

static LtStatus read_animation(const LtGltf *gltf, LtNode from) {
    static const LtPosePart parts[] = {LT_TRANSLATION, LT_ROTATION, LT_SCALE};
    const LtNode list = lt_node_get(from, "channels");
    LtModelChannel *channels = lt_model_allocate(gltf->model, list.count, sizeof *channels);
    if (!channels) return gltf->model->error.status;
    LtNodeIndex samplers;
    if (!lt_node_index(lt_node_get(from, "samplers"), &gltf->model->arena, &samplers)) {
        return lt_fail_memory(&gltf->model->error);
    }
    LtModelAction action = {lt_node_get(from, "name").text, channels, .frame_time = 1.0f / FRAMES_PER_SECOND};
    float seconds = 0;
    for (LtMembers each = lt_members(list); lt_members_next(&each);) {
        const LtNode target = lt_node_get(each.node, "target");
        LtNode node = lt_node_get(target, "node");
        const char *path = lt_node_get(target, "path").text;
        const int part = lt_word_index("translation rotation scale", path);
        if (part < 0 && lt_word_index("weights pointer", path) < 0) {
            LT_TRY(lt_model_warn(
                gltf->model,
                "an animation's path '%s' is not translation, rotation or scale, so that part was left out; correct it",
                path));
        }
        if (part < 0 || !is_there(node)) continue;
        LtModelChannel *channel = &channels[action.channel_count++];
        channel->part = parts[part];
        int sampler = LT_NONE;
        lt_node_to_int(lt_node_get(each.node, "sampler"), 0, INT32_MAX, &sampler);
        LT_TRY(lt_gltf_follow(gltf, node, LT_GLTF_NODES, &node, &channel->node));
        LT_TRY(read_channel(gltf, lt_node_at(samplers, (size_t)sampler), channel));
        seconds = fmaxf(seconds, channel->times[channel->key_count - 1]);
    }
    action.frame_count = (size_t)fminf(seconds * FRAMES_PER_SECOND, 1e9f) + 1;
    return LT_MODEL_ADD(gltf->model, &gltf->model->actions, action);
}

static LtStatus read_each(const LtGltf *gltf, const char *list, LtStatus (*read)(const LtGltf *, LtNode)) {
    const LtNode items = lt_node_get(gltf->json.root, list);
    for (LtMembers each = lt_members(items); lt_members_next(&each);) LT_TRY(read(gltf, each.node));
    return LT_OK;
}

static LtStatus read_loose_mesh(const LtGltf *gltf, LtNode mesh) {
    return read_mesh(gltf, mesh, LT_NONE, LT_NONE);
}

static LtStatus read_model(const LtGltf *gltf) {
    LtModelFile *model = gltf->model;
    LT_TRY(LT_MODEL_ADD(model, &model->materials, lt_model_plain_material("")));
    LT_TRY(read_each(gltf, "images", read_image));
    LT_TRY(read_each(gltf, "materials", read_material));
    LT_TRY(read_each(gltf, "nodes", read_node));
    LT_TRY(read_each(gltf, "skins", read_skin));
    const LtNode nodes = lt_node_get(gltf->json.root, "nodes");
    for (LtMembers each = lt_members(nodes); lt_members_next(&each);) {
        LT_TRY(link_node(gltf, each.node, (int)each.position));
    }
    if (model->meshes.count == 0) LT_TRY(read_each(gltf, "meshes", read_loose_mesh));
    LT_TRY(read_each(gltf, "animations", read_animation));
    return lt_model_check(model);
}

LtStatus lt_gltf_parse(LtBytes file, LtModelFile *model) {
    LtGltf gltf = {.model = model};
    LtStatus status = lt_gltf_open(&gltf, file);
    if (status == LT_OK) status = read_model(&gltf);
    lt_json_document_free(&gltf.json);
    return status;
}
