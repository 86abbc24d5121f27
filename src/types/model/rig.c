#include "types/model/rig.h"

/* ---- Nodes ------------------------------------------------------------------------------------------------------- */

static Matrix local_matrix(const LtModelNode *node) {
    if (node->matrix) return lt_matrix_from_columns(node->matrix);
    return lt_matrix_from_transform(lt_transform_from_pose(node->pose));
}

static float larger(float a, float b) {
    return fabsf(b) > fabsf(a) ? b : a;
}

static LtStatus note_channel(LtModelFile *file, const LtModelChannel *channel, LtRigNode *node) {
    node->moves = true;
    if (channel->part != LT_SCALE) return LT_OK;
    LT_TRY(lt_model_spend(file, channel->key_count, 1));
    for (size_t key = 0; key < channel->key_count; key++) {
        const float *scale = lt_channel_value(channel, key);
        const Vector3 before = node->largest_scale;
        node->largest_scale =
            (Vector3){larger(before.x, scale[0]), larger(before.y, scale[1]), larger(before.z, scale[2])};
    }
    return LT_OK;
}

/* What is hidden by a scale of nothing, or nearly so, would lose its shape if its vertices were stored that way. */
static float unfold(float scale, float largest) {
    if (fabsf(scale) > fabsf(largest) / 500) return scale;
    return largest != 0 ? largest : 1;
}

static void describe_node(const LtModelFile *file, LtRig *rig, int position) {
    const LtModelNode *from = &file->nodes.items[position];
    const Matrix local = local_matrix(from);
    LtRigNode *node = &rig->nodes[position];
    node->local = from->matrix ? lt_transform_from_matrix(local, LT_NO_TRANSFORM) : lt_transform_from_pose(from->pose);
    Transform full = node->local;
    full.scale = (Vector3){unfold(full.scale.x, node->largest_scale.x), unfold(full.scale.y, node->largest_scale.y),
                           unfold(full.scale.z, node->largest_scale.z)};
    node->unfolded = from->matrix && MatrixDeterminant(local) != 0 ? local : lt_matrix_from_transform(full);
    node->bone = node->newest_bone = node->carrier = LT_NONE;
    if (from->parent != LT_NONE) {
        const LtRigNode *parent = &rig->nodes[from->parent];
        node->depth = parent->depth + 1;
        node->unfolded = MatrixMultiply(node->unfolded, parent->unfolded);
        node->carrier = parent->carrier;
        node->to_carrier = MatrixMultiply(local, parent->to_carrier);
    }
    if (!node->moves && !node->is_joint) return;
    node->carrier = position;
    node->to_carrier = MatrixIdentity();
}

static LtStatus describe_nodes(LtModelFile *file, LtRig *rig) {
    size_t most_bones = 0;
    for (size_t s = 0; s < file->skins.count; s++) {
        const LtModelSkin *skin = &file->skins.items[s];
        for (size_t i = 0; i < skin->joint_count; i++) rig->nodes[skin->joints[i]].is_joint = true;
        most_bones += skin->joint_count;
    }
    for (size_t a = 0; a < file->actions.count; a++) {
        const LtModelAction *action = &file->actions.items[a];
        for (size_t i = 0; i < action->channel_count; i++) {
            LT_TRY(note_channel(file, &action->channels[i], &rig->nodes[action->channels[i].node]));
        }
    }
    for (size_t i = 0; i < file->nodes.count; i++) {
        describe_node(file, rig, file->node_order[i]);
        most_bones += rig->nodes[i].moves;
    }
    rig->bones = lt_model_allocate(file, most_bones, sizeof *rig->bones);
    return rig->bones ? LT_OK : file->error.status;
}

/* ---- Bones ------------------------------------------------------------------------------------------------------- */

static LtRigBone bone_for(const LtRig *rig, int node, Matrix bind) {
    Matrix axes = rig->nodes[node].unfolded;
    axes.m12 = axes.m13 = axes.m14 = 0;
    LtRigBone bone = {.node = node, .bind = bind, .is_straightened = !lt_matrix_is_transform(axes)};
    if (bone.is_straightened) bone.straightening = MatrixInvert(axes);
    const float volume = MatrixDeterminant(bind);
    const bool has_inverse = isfinite(volume) && volume != 0;
    bone.has_bad_bind = !has_inverse || !lt_matrix_is_transform(lt_rig_straighten(&bone, bind));
    if (!has_inverse) bone.bind = rig->nodes[node].unfolded;
    return bone;
}

static int add_bone(LtRig *rig, LtRigBone bone) {
    LtRigNode *node = &rig->nodes[bone.node];
    rig->bones[rig->bone_count] = bone;
    node->newest_bone = (int)rig->bone_count++;
    if (node->bone == LT_NONE) node->bone = node->newest_bone;
    return node->newest_bone;
}

static LtRigBone bone_for_joint(const LtRig *rig, const LtModelSkin *skin, size_t joint, Matrix placement) {
    const int node = skin->joints[joint];
    if (!skin->inverse_binds) return bone_for(rig, node, rig->nodes[node].unfolded);
    const Matrix bound = MatrixInvert(lt_matrix_from_columns(skin->inverse_binds + joint * 16));
    return bone_for(rig, node, MatrixMultiply(bound, placement));
}

/* A joint that an earlier skin has bound, so that the two can share bones; or else the one nearest to the root. */
static size_t find_anchor(const LtRig *rig, const LtModelSkin *skin) {
    size_t anchor = 0;
    for (size_t i = 0; i < skin->joint_count; i++) {
        const LtRigNode *node = &rig->nodes[skin->joints[i]];
        if (node->bone != LT_NONE) return i;
        if (node->depth < rig->nodes[skin->joints[anchor]].depth) anchor = i;
    }
    return anchor;
}

/* The vertices may be stored in any space. The best is where the model rests, unless that shears the bind poses. */
static Matrix choose_placement(const LtRig *rig, const LtModelSkin *skin) {
    if (!skin->inverse_binds) return MatrixIdentity();
    const size_t anchor = find_anchor(rig, skin);
    const LtRigNode *node = &rig->nodes[skin->joints[anchor]];
    const Matrix to_anchor = lt_matrix_from_columns(skin->inverse_binds + anchor * 16);
    const Matrix from_anchor = node->bone != LT_NONE ? rig->bones[node->bone].bind : node->unfolded;
    const Matrix choices[] = {MatrixMultiply(to_anchor, from_anchor), MatrixIdentity(), to_anchor};
    size_t best = 0, fewest_faults = SIZE_MAX;
    for (size_t c = 0; c < LT_COUNT(choices) && fewest_faults > 0; c++) {
        size_t faults = 0;
        for (size_t i = 0; i < skin->joint_count; i++) faults += bone_for_joint(rig, skin, i, choices[c]).has_bad_bind;
        if (faults < fewest_faults) best = c;
        fewest_faults = LT_MIN(faults, fewest_faults);
    }
    return choices[best];
}

/* Each joint's first bone comes before all others, so that these are numbered as raylib numbers them. */
static LtStatus add_joints(LtModelFile *file, LtRig *rig) {
    for (size_t s = 0; s < file->skins.count; s++) {
        const LtModelSkin *skin = &file->skins.items[s];
        rig->skins[s] =
            (LtRigSkin){choose_placement(rig, skin), lt_model_allocate(file, skin->joint_count, sizeof(int))};
        if (!rig->skins[s].bones) return file->error.status;
        for (size_t i = 0; i < skin->joint_count; i++) {
            const bool is_new = rig->nodes[skin->joints[i]].bone == LT_NONE;
            rig->skins[s].bones[i] =
                is_new ? add_bone(rig, bone_for_joint(rig, skin, i, rig->skins[s].placement)) : LT_NONE;
        }
    }
    return LT_OK;
}

static int bone_of_shared_joint(LtRig *rig, LtRigBone bone) {
    const LtRigNode *node = &rig->nodes[bone.node];
    if (lt_matrices_agree(rig->bones[node->bone].bind, bone.bind)) return node->bone;
    if (lt_matrices_agree(rig->bones[node->newest_bone].bind, bone.bind)) return node->newest_bone;
    return add_bone(rig, bone);
}

static void add_shared_joints(const LtModelFile *file, LtRig *rig) {
    for (size_t s = 0; s < file->skins.count; s++) {
        const LtModelSkin *skin = &file->skins.items[s];
        for (size_t i = 0; i < skin->joint_count; i++) {
            int *bone = &rig->skins[s].bones[i];
            if (*bone == LT_NONE)
                *bone = bone_of_shared_joint(rig, bone_for_joint(rig, skin, i, rig->skins[s].placement));
        }
    }
}

static LtRigBone *bone_of_node(LtRig *rig, int node) {
    if (rig->nodes[node].bone == LT_NONE) add_bone(rig, bone_for(rig, node, rig->nodes[node].unfolded));
    return &rig->bones[rig->nodes[node].bone];
}

/* Without skins, each node that moves is a bone, so that a file with only the animations has the same ones. */
static void add_moving_nodes(const LtModelFile *file, LtRig *rig) {
    for (size_t a = 0; a < file->actions.count; a++) {
        const LtModelAction *action = &file->actions.items[a];
        for (size_t i = 0; i < action->channel_count; i++) bone_of_node(rig, action->channels[i].node);
    }
}

/* Beside a skin, a node that moves is a bone only if it carries a mesh. */
static void attach_mesh(const LtModelFile *file, LtRig *rig, const LtModelMesh *mesh) {
    if (mesh->skin != LT_NONE) {
        const int *bones = rig->skins[mesh->skin].bones;
        for (size_t i = 0; i < mesh->vertex_count * 4; i++) {
            if (!(mesh->attributes[LT_WEIGHTS][i] > 0)) continue;
            rig->bones[bones[(size_t)mesh->attributes[LT_JOINTS][i]]].moves_vertices = true;
        }
    } else if (mesh->node != LT_NONE && rig->nodes[mesh->node].carrier != LT_NONE) {
        LtRigBone *bone = bone_of_node(rig, rig->nodes[mesh->node].carrier);
        bone->moves_vertices = true;
        bone->carries_one_sided_mesh |= !file->materials.items[mesh->material].is_double_sided;
    }
}

/* ---- Numbers ----------------------------------------------------------------------------------------------------- */

/* If there are too many, those that move vertices go first, and the vertices of the rest follow a bone above them. */
static void number_bones(const LtModelFile *file, LtRig *rig, size_t needed) {
    size_t spare = LT_MOST_BONES - LT_MIN(needed, LT_MOST_BONES);
    for (LtRigBone *bone = rig->bones; bone < rig->bones + rig->bone_count; bone++) {
        bone->is_kept = bone->moves_vertices ? rig->kept_count < LT_MOST_BONES : spare > 0;
        if (!bone->is_kept) continue;
        if (!bone->moves_vertices) spare--;
        bone->number = rig->kept_count++;
        rig->kept[bone->number] = bone;
    }
    for (size_t i = 0; i < file->nodes.count; i++) {
        LtRigNode *node = &rig->nodes[file->node_order[i]];
        const int parent = file->nodes.items[file->node_order[i]].parent;
        node->nearest_number = parent == LT_NONE ? LT_NONE : rig->nodes[parent].nearest_number;
        if (node->bone != LT_NONE && rig->bones[node->bone].is_kept)
            node->nearest_number = rig->bones[node->bone].number;
    }
    for (LtRigBone *bone = rig->bones; bone < rig->bones + rig->bone_count; bone++) {
        if (!bone->is_kept) bone->number = rig->nodes[bone->node].nearest_number;
    }
}

static LtStatus warn_of_bone(LtModelFile *file, const LtRig *rig, const LtRigBone *bone, size_t needed) {
    const LtModelLabel label = lt_model_label(file->nodes.items[bone->node].name, (size_t)bone->node);
    if (!bone->is_kept && bone->moves_vertices) {
        return lt_model_warn(file,
                             "%zu bones move its vertices, and raylib can skin with %d, so the node %s and later "
                             "ones only follow their parents; use fewer bones, or split the model",
                             needed, LT_MOST_BONES, label.text);
    }
    if (!bone->is_kept && needed <= LT_MOST_BONES) {
        return lt_model_warn(file,
                             "it has %zu bones, and raylib can skin with %d, so some that move no vertex were left "
                             "out, from the node %s on; export only the bones that deform it",
                             rig->bone_count, LT_MOST_BONES, label.text);
    }
    if (!bone->has_bad_bind || !bone->moves_vertices) return LT_OK;
    return lt_model_warn(file,
                         "the node %s is bound in a sheared or flat pose, which raylib's poses cannot hold, so it "
                         "moves wrongly; apply the scales of the bones before binding",
                         label.text);
}

LtStatus lt_rig_make(LtModelFile *file, LtRig *rig) {
    rig->rest_matrices = lt_model_allocate(file, file->nodes.count, sizeof(Matrix));
    if (!rig->rest_matrices) return file->error.status;
    for (size_t i = 0; i < file->nodes.count; i++) {
        const LtModelNode *node = &file->nodes.items[file->node_order[i]];
        const Matrix above = node->parent == LT_NONE ? MatrixIdentity() : rig->rest_matrices[node->parent];
        rig->rest_matrices[file->node_order[i]] = MatrixMultiply(local_matrix(node), above);
    }
    if (file->skins.count == 0 && file->actions.count == 0) return LT_OK;

    rig->nodes = lt_model_allocate(file, file->nodes.count, sizeof *rig->nodes);
    rig->skins = rig->nodes ? lt_model_allocate(file, file->skins.count, sizeof *rig->skins) : NULL;
    if (!rig->skins) return file->error.status;
    LT_TRY(describe_nodes(file, rig));
    LT_TRY(add_joints(file, rig));
    add_shared_joints(file, rig);
    if (file->skins.count == 0) add_moving_nodes(file, rig);
    for (size_t i = 0; i < file->meshes.count; i++) attach_mesh(file, rig, &file->meshes.items[i]);

    size_t needed = 0;
    for (size_t i = 0; i < rig->bone_count; i++) needed += rig->bones[i].moves_vertices;
    number_bones(file, rig, needed);
    for (size_t i = 0; i < rig->bone_count; i++) LT_TRY(warn_of_bone(file, rig, &rig->bones[i], needed));
    return LT_OK;
}

const LtRigBone *lt_rig_carrier(const LtRig *rig, int node) {
    if (!rig->nodes || node == LT_NONE || rig->nodes[node].carrier == LT_NONE) return NULL;
    const LtRigBone *bone = &rig->bones[rig->nodes[rig->nodes[node].carrier].bone];
    return bone->number == LT_NONE ? NULL : bone;
}
