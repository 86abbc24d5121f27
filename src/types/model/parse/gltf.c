/* glTF's nodes and skins, and the order in which all its parts are read. */
#include "types/model/parse/gltf.h"

static LtStatus read_node(const LtGltf *gltf, LtNode from) {
    LtModelNode node = lt_model_plain_node(lt_node_get(from, "name").text);
    LT_TRY(lt_gltf_read_numbers(gltf, lt_node_get(from, "translation"), 3, node.pose + LT_TRANSLATION));
    LT_TRY(lt_gltf_read_numbers(gltf, lt_node_get(from, "rotation"), 4, node.pose + LT_ROTATION));
    LT_TRY(lt_gltf_read_numbers(gltf, lt_node_get(from, "scale"), 3, node.pose + LT_SCALE));
    if (lt_gltf_has(lt_node_get(from, "matrix"))) {
        float *matrix = lt_model_allocate(gltf->model, 16, sizeof *matrix);
        if (!matrix) return gltf->model->error.status;
        LT_TRY(lt_gltf_read_numbers(gltf, lt_node_get(from, "matrix"), 16, matrix));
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
    if (lt_gltf_has(index)) LT_TRY(lt_gltf_read_floats(gltf, index, 16, &binds));
    if (binds.count < list.count) return lt_model_damaged(gltf->model, "a skin has fewer matrices than joints");
    return LT_MODEL_ADD(gltf->model, &gltf->model->skins, (LtModelSkin){joints, list.count, binds.items});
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
    if (!lt_gltf_has(lt_node_get(node, "mesh"))) return LT_OK;
    int skin = LT_NONE;
    if (lt_gltf_has(lt_node_get(node, "skin")))
        LT_TRY(lt_gltf_follow(gltf, lt_node_get(node, "skin"), LT_GLTF_SKINS, &found, &skin));
    LT_TRY(lt_gltf_follow(gltf, lt_node_get(node, "mesh"), LT_GLTF_MESHES, &found, NULL));
    return lt_gltf_read_mesh(gltf, found, position, skin);
}

static LtStatus read_each(const LtGltf *gltf, const char *list, LtStatus (*read)(const LtGltf *, LtNode)) {
    const LtNode items = lt_node_get(gltf->json.root, list);
    for (LtMembers each = lt_members(items); lt_members_next(&each);) LT_TRY(read(gltf, each.node));
    return LT_OK;
}

static LtStatus read_loose_mesh(const LtGltf *gltf, LtNode mesh) {
    return lt_gltf_read_mesh(gltf, mesh, LT_NONE, LT_NONE);
}

static LtStatus read_model(const LtGltf *gltf) {
    LtModelFile *model = gltf->model;
    model->has_linear_colors = true;
    LT_TRY(lt_gltf_read_materials(gltf));
    LT_TRY(read_each(gltf, "nodes", read_node));
    LT_TRY(read_each(gltf, "skins", read_skin));
    const LtNode nodes = lt_node_get(gltf->json.root, "nodes");
    for (LtMembers each = lt_members(nodes); lt_members_next(&each);) {
        LT_TRY(link_node(gltf, each.node, (int)each.position));
    }
    if (model->meshes.count == 0) LT_TRY(read_each(gltf, "meshes", read_loose_mesh));
    LT_TRY(read_each(gltf, "animations", lt_gltf_read_animation));
    return lt_model_check(model);
}

LtStatus lt_gltf_parse(LtBytes file, LtModelFile *model) {
    LtGltf gltf = {.model = model};
    LtStatus status = lt_gltf_open(&gltf, file);
    if (status == LT_OK) status = read_model(&gltf);
    lt_json_document_free(&gltf.json);
    return status;
}
