/* From a file's nodes and channels to raylib's bones and keyframes, which are all in the model's space. */
#include "types/model/work.h"

#include <stdio.h>
#include <string.h>

enum { MOST_BONES = 256 };

Matrix lt_matrix_from_columns(const float numbers[16]) {
    const float *n = numbers;
    return (Matrix){n[0], n[4], n[8],  n[12], n[1], n[5], n[9],  n[13],
                    n[2], n[6], n[10], n[14], n[3], n[7], n[11], n[15]};
}

static Quaternion rotation_at(const float *numbers) {
    return QuaternionNormalize((Quaternion){numbers[0], numbers[1], numbers[2], numbers[3]});
}

static Transform local_transform(const LtModelNode *node) {
    const float *pose = node->pose;
    Transform local = {lt_vector3_at(pose + LT_TRANSLATION), rotation_at(pose + LT_ROTATION),
                       lt_vector3_at(pose + LT_SCALE)};
    if (node->matrix)
        MatrixDecompose(lt_matrix_from_columns(node->matrix), &local.translation, &local.rotation, &local.scale);
    return local;
}

static Matrix local_matrix(const LtModelNode *node) {
    if (node->matrix) return lt_matrix_from_columns(node->matrix);
    const Transform local = local_transform(node);
    return MatrixMultiply(
        MatrixMultiply(MatrixScale(local.scale.x, local.scale.y, local.scale.z), QuaternionToMatrix(local.rotation)),
        MatrixTranslate(local.translation.x, local.translation.y, local.translation.z));
}

/* Takes each node's transform from its parent's space into the model's, and gives the bones theirs. */
static void pose_bones(const LtModelWork *work, Transform *nodes, Transform *bones) {
    for (size_t i = 0; i < work->file.nodes.count; i++) {
        const int node = work->file.node_order[i];
        const int parent = work->file.nodes.items[node].parent;
        Transform *own = &nodes[node];
        if (parent != LT_NONE) {
            const Transform above = nodes[parent];
            const Vector3 offset =
                Vector3RotateByQuaternion(Vector3Multiply(own->translation, above.scale), above.rotation);
            *own = (Transform){Vector3Add(offset, above.translation), QuaternionMultiply(above.rotation, own->rotation),
                               Vector3Multiply(own->scale, above.scale)};
        }
        if (work->node_bones[node] != LT_NONE) bones[work->node_bones[node]] = *own;
    }
}

int lt_model_bone_above(const LtModelWork *work, int node) {
    return node == LT_NONE ? LT_NONE : work->nearest_bones[node];
}

/* The bones are the joints of all skins. A model without skins has one for each node that moves. */
static int number_bones(LtModelWork *work) {
    const LtModelFile *file = &work->file;
    int count = 0;
    for (size_t i = 0; i < file->nodes.count; i++) work->node_bones[i] = LT_NONE;
    for (size_t s = 0; s < file->skins.count; s++) {
        for (size_t i = 0; i < file->skins.items[s].joint_count; i++) {
            int *bone = &work->node_bones[file->skins.items[s].joints[i]];
            if (*bone == LT_NONE) *bone = count++;
        }
    }
    for (size_t a = 0; a < file->actions.count && file->skins.count == 0; a++) {
        for (size_t i = 0; i < file->actions.items[a].channel_count; i++) {
            int *bone = &work->node_bones[file->actions.items[a].channels[i].node];
            if (*bone == LT_NONE && count < MOST_BONES) *bone = count++;
            work->has_still_nodes |= *bone == LT_NONE;
        }
    }
    return count;
}

static LtStatus make_bones(LtModelWork *work, LtModelValue *value, size_t count) {
    Model *model = &value->model;
    model->skeleton.bones = lt_model_keep(work, value, count, sizeof(BoneInfo));
    model->skeleton.bindPose = lt_model_keep(work, value, count, sizeof(Transform));
    model->currentPose = lt_model_keep(work, value, count, sizeof(Transform));
    model->boneMatrices = lt_model_keep(work, value, count, sizeof(Matrix));
    if (!model->skeleton.bones || !model->skeleton.bindPose || !model->currentPose || !model->boneMatrices) {
        return work->file.error.status;
    }
    model->skeleton.boneCount = (int)count;
    for (size_t i = 0; i < work->file.nodes.count; i++) {
        const LtModelNode *node = &work->file.nodes.items[i];
        work->node_poses[i] = local_transform(node);
        if (work->node_bones[i] == LT_NONE) continue;
        BoneInfo *bone = &model->skeleton.bones[work->node_bones[i]];
        snprintf(bone->name, sizeof bone->name, "%s", node->name);
        bone->parent = lt_model_bone_above(work, node->parent);
        model->boneMatrices[work->node_bones[i]] = MatrixIdentity();
    }
    pose_bones(work, work->node_poses, model->skeleton.bindPose);
    memcpy(model->currentPose, model->skeleton.bindPose, count * sizeof(Transform));
    return LT_OK;
}

LtStatus lt_model_make_skeleton(LtModelWork *work, LtModelValue *value) {
    LtModelFile *file = &work->file;
    work->node_matrices = lt_model_allocate(file, file->nodes.count, sizeof(Matrix));
    work->node_poses = lt_model_allocate(file, file->nodes.count, sizeof(Transform));
    work->node_bones = lt_model_allocate(file, file->nodes.count, sizeof(int));
    work->nearest_bones = lt_model_allocate(file, file->nodes.count, sizeof(int));
    if (!work->node_matrices || !work->node_poses || !work->node_bones || !work->nearest_bones)
        return file->error.status;

    work->bone_count = number_bones(work);
    for (size_t i = 0; i < file->nodes.count; i++) {
        const int node = file->node_order[i];
        const int parent = file->nodes.items[node].parent;
        const Matrix local = local_matrix(&file->nodes.items[node]);
        const int own_bone = work->node_bones[node];
        work->node_matrices[node] = parent == LT_NONE ? local : MatrixMultiply(local, work->node_matrices[parent]);
        work->nearest_bones[node] = own_bone != LT_NONE ? own_bone : lt_model_bone_above(work, parent);
    }
    if (work->has_still_nodes) {
        LT_TRY(lt_model_warn(file, "raylib can move %d parts of a model, and the rest stay still; animate fewer",
                             MOST_BONES));
    }
    return work->bone_count > 0 ? make_bones(work, value, (size_t)work->bone_count) : LT_OK;
}

/* The last key that is not after this time, or the first. */
static size_t key_at(const LtModelChannel *channel, float time) {
    size_t low = 0;
    for (size_t high = channel->key_count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(channel->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static void sample(const LtModelChannel *channel, float time, Transform *pose) {
    const size_t key = key_at(channel, time);
    const size_t next = LT_MIN(key + 1, channel->key_count - 1);
    const float span = channel->times[next] - channel->times[key];
    const bool moves = span > 0 && channel->interpolation != LT_STEP;
    const float t = moves ? Clamp((time - channel->times[key]) / span, 0, 1) : 0;
    const size_t stride = channel->stride;
    const bool is_cubic = channel->interpolation == LT_CUBIC;
    const float *from = channel->values + (is_cubic ? key * 3 + 1 : key) * stride;
    const float *to = channel->values + (is_cubic ? next * 3 + 1 : next) * stride;

    float numbers[4] = {0};
    for (size_t i = 0; i < (channel->part == LT_ROTATION ? 4U : 3U); i++) {
        numbers[i] = Lerp(from[i], to[i], is_cubic ? t * t * (3 - 2 * t) : t);
        if (is_cubic) numbers[i] += span * t * (t - 1) * ((t - 1) * (from + stride)[i] + t * (to - stride)[i]);
    }
    if (channel->part != LT_ROTATION) {
        *(channel->part == LT_SCALE ? &pose->scale : &pose->translation) = lt_vector3_at(numbers);
    } else {
        pose->rotation =
            is_cubic || t == 0 ? rotation_at(numbers) : QuaternionSlerp(rotation_at(from), rotation_at(to), t);
    }
}

LtStatus lt_model_make_animation(LtModelWork *work, LtModelValue *value, const LtModelAction *action,
                                 ModelAnimation *animation) {
    LtModelFile *file = &work->file;
    const size_t bone_count = (size_t)work->bone_count;
    LT_TRY(lt_model_spend(file, action->frame_count, file->nodes.count + action->channel_count));
    Transform *poses = lt_model_keep(work, value, action->frame_count, bone_count * sizeof *poses);
    animation->keyframePoses = poses ? lt_model_keep(work, value, action->frame_count, sizeof(ModelAnimPose)) : NULL;
    if (!animation->keyframePoses) return file->error.status;
    snprintf(animation->name, sizeof animation->name, "%s", action->name);
    animation->boneCount = work->bone_count;
    animation->keyframeCount = (int)action->frame_count;

    for (size_t frame = 0; frame < action->frame_count; frame++) {
        for (size_t i = 0; i < file->nodes.count; i++) work->node_poses[i] = local_transform(&file->nodes.items[i]);
        for (size_t i = 0; i < action->channel_count; i++) {
            const LtModelChannel *channel = &action->channels[i];
            sample(channel, (float)frame * action->frame_time, &work->node_poses[channel->node]);
        }
        animation->keyframePoses[frame] = poses + frame * bone_count;
        pose_bones(work, work->node_poses, animation->keyframePoses[frame]);
    }
    return LT_OK;
}
