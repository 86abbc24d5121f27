/* raylib's skeleton and keyframes, which are all in the model's space. */
#include "types/model/channel.h"
#include "types/model/work.h"

#include <stdio.h>
#include <string.h>

/* The part of a frame by which a key may be late and still count, since its time was rounded. */
#define ROUNDING 0.002

static bool is_even(Vector3 scale) {
    return fmaxf(fabsf(scale.x - scale.y), fabsf(scale.x - scale.z)) <= fabsf(scale.x) * 1e-5F;
}

static Matrix matrix_of(const LtNodePose *pose) {
    return pose->needs_matrix ? pose->matrix : lt_matrix_from_transform(pose->transform);
}

static void rest_nodes(const LtModelWork *work) {
    for (size_t i = 0; i < work->file.nodes.count; i++) work->rig.nodes[i].pose.transform = work->rig.nodes[i].local;
}

/* Takes each node's pose from its parent's space into the model's. */
static void place_nodes(const LtModelWork *work) {
    for (size_t i = 0; i < work->file.nodes.count; i++) {
        const LtModelNode *from = &work->file.nodes.items[work->file.node_order[i]];
        LtRigNode *node = &work->rig.nodes[work->file.node_order[i]];
        LtNodePose *pose = &node->pose;
        pose->needs_matrix = from->matrix && !node->moves;
        if (pose->needs_matrix) pose->matrix = lt_matrix_from_columns(from->matrix);
        if (from->parent == LT_NONE) continue;

        const LtNodePose *parent = &work->rig.nodes[from->parent].pose;
        const Transform own = pose->transform, above = parent->transform;
        if (pose->needs_matrix || parent->needs_matrix || !is_even(above.scale)) {
            pose->matrix = MatrixMultiply(matrix_of(pose), matrix_of(parent));
            pose->needs_matrix = true;
        }
        const Vector3 offset = Vector3RotateByQuaternion(Vector3Multiply(own.translation, above.scale), above.rotation);
        pose->transform = (Transform){Vector3Add(offset, above.translation),
                                      QuaternionNormalize(QuaternionMultiply(above.rotation, own.rotation)),
                                      Vector3Multiply(own.scale, above.scale)};
    }
}

static Transform to_transform(const LtRig *rig, const LtRigBone *bone, Matrix matrix) {
    const Transform like = bone->is_straightened ? LT_NO_TRANSFORM : rig->nodes[bone->node].pose.transform;
    return lt_transform_from_matrix(lt_rig_straighten(bone, matrix), like);
}

/* raylib inverts a bone's matrix for the normals, which a scale of 0 would make NaN. */
static float keep_from_zero(float scale, float bound) {
    const float least = bound * 1e-6F;
    return fabsf(scale) >= fabsf(least) ? scale : least;
}

static Transform pose_of(const LtRig *rig, const LtRigBone *bone, Transform bind) {
    const LtNodePose *node = &rig->nodes[bone->node].pose;
    Transform pose =
        node->needs_matrix || bone->is_straightened ? to_transform(rig, bone, matrix_of(node)) : node->transform;
    pose.scale = (Vector3){keep_from_zero(pose.scale.x, bind.scale.x), keep_from_zero(pose.scale.y, bind.scale.y),
                           keep_from_zero(pose.scale.z, bind.scale.z)};
    return pose;
}

/* ---- The skeleton ------------------------------------------------------------------------------------------------ */

static LtStatus warn_of_cut_name(LtModelWork *work, const BoneInfo *bones, int number) {
    const char *name = work->file.nodes.items[work->rig.kept[number]->node].name;
    for (int other = 0; other < number; other++) {
        const char *other_name = work->file.nodes.items[work->rig.kept[other]->node].name;
        if (strcmp(bones[other].name, bones[number].name) != 0 || strncmp(other_name, name, LT_KIB) == 0) continue;
        return lt_model_warn(&work->file,
                             "raylib keeps %zu bytes of a bone's name, so '%.90s' and '%.90s' have the same; "
                             "shorten them to find bones by name",
                             sizeof bones->name - 1, other_name, name);
    }
    return LT_OK;
}

LtStatus lt_model_make_skeleton(LtModelWork *work, LtModelValue *value) {
    const LtRig *rig = &work->rig;
    LT_TRY(lt_rig_make(&work->file, &work->rig));
    const size_t count = (size_t)rig->kept_count;
    if (count == 0) return LT_OK;
    Model *model = &value->model;
    BoneInfo *bones = lt_model_keep(work, value, count, sizeof *bones);
    Transform *bind_pose = lt_model_keep(work, value, count, sizeof *bind_pose);
    model->currentPose = lt_model_keep(work, value, count, sizeof(Transform));
    model->boneMatrices = lt_model_keep(work, value, count, sizeof(Matrix));
    if (!bones || !bind_pose || !model->currentPose || !model->boneMatrices) return work->file.error.status;
    model->skeleton = (ModelSkeleton){.boneCount = rig->kept_count, .bones = bones, .bindPose = bind_pose};

    rest_nodes(work);
    place_nodes(work);
    for (int i = 0; i < rig->kept_count; i++) {
        const LtRigBone *bone = rig->kept[i];
        const LtModelNode *node = &work->file.nodes.items[bone->node];
        snprintf(bones[i].name, sizeof bones[i].name, "%s", node->name);
        LT_TRY(warn_of_cut_name(work, bones, i));
        bones[i].parent = node->parent == LT_NONE ? LT_NONE : rig->nodes[node->parent].nearest_number;
        bind_pose[i] = to_transform(rig, bone, bone->bind);
        model->currentPose[i] = pose_of(rig, bone, bind_pose[i]);
        model->boneMatrices[i] = MatrixMultiply(MatrixInvert(bone->bind), rig->rest_matrices[bone->node]);
    }
    return LT_OK;
}

/* ---- Keyframes --------------------------------------------------------------------------------------------------- */

static bool is_mirrored(Vector3 scale) {
    return ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0);
}

static LtStatus warn_of_pose(LtModelWork *work, const LtModelAction *action, const LtRigBone *bone, bool turns_over) {
    LtModelFile *file = &work->file;
    const LtNodePose *pose = &work->rig.nodes[bone->node].pose;
    const bool is_sheared = bone->moves_vertices && !work->has_warned_of_shear &&
                            (pose->needs_matrix || bone->is_straightened) &&
                            !lt_matrix_is_transform(lt_rig_straighten(bone, matrix_of(pose)));
    const bool is_inside_out = turns_over && bone->carries_one_sided_mesh && !work->has_warned_of_mirror;
    if (!is_sheared && !is_inside_out) return LT_OK;

    const LtModelLabel node = lt_model_label(file->nodes.items[bone->node].name, (size_t)bone->node);
    const LtModelLabel animation = lt_model_label(action->name, (size_t)(action - file->actions.items));
    if (is_sheared) {
        work->has_warned_of_shear = true;
        return lt_model_warn(file,
                             "the animation %s shears the node %s, which raylib's poses cannot hold, so its shape is "
                             "not exact; give the nodes above it the same scale on each axis",
                             animation.text, node.text);
    }
    work->has_warned_of_mirror = true;
    return lt_model_warn(file,
                         "the animation %s mirrors the node %s, so raylib draws its mesh inside out; make its "
                         "material double-sided",
                         animation.text, node.text);
}

static LtStatus make_keyframe(LtModelWork *work, const Transform *bind_pose, const LtModelAction *action, size_t frame,
                              Transform *poses) {
    const LtRig *rig = &work->rig;
    rest_nodes(work);
    for (const LtModelChannel *channel = action->channels; channel < action->channels + action->channel_count;
         channel++) {
        lt_channel_sample(channel, (double)frame * action->frame_time, ROUNDING * action->frame_time,
                          &rig->nodes[channel->node].pose.transform);
    }
    place_nodes(work);
    for (int i = 0; i < rig->kept_count; i++) {
        poses[i] = pose_of(rig, rig->kept[i], bind_pose[i]);
        LT_TRY(
            warn_of_pose(work, action, rig->kept[i], is_mirrored(poses[i].scale) != is_mirrored(bind_pose[i].scale)));
    }
    return LT_OK;
}

LtStatus lt_model_make_animation(LtModelWork *work, LtModelValue *value, size_t number) {
    LtModelFile *file = &work->file;
    const LtModelAction *action = &file->actions.items[number];
    ModelAnimation *animation = &value->animations[number];
    const size_t bone_count = (size_t)work->rig.kept_count;
    LT_TRY(lt_model_spend(file, action->frame_count, file->nodes.count + action->channel_count));
    Transform *poses = lt_model_keep(work, value, action->frame_count, bone_count * sizeof *poses);
    animation->keyframePoses = poses ? lt_model_keep(work, value, action->frame_count, sizeof(ModelAnimPose)) : NULL;
    const size_t name_size = strlen(action->name) + 1;
    char *name = animation->keyframePoses ? lt_model_keep(work, value, name_size, 1) : NULL;
    if (!name) return file->error.status;
    value->animation_names[number] = memcpy(name, action->name, name_size);
    snprintf(animation->name, sizeof animation->name, "%s", action->name);
    animation->boneCount = work->rig.kept_count;
    animation->keyframeCount = (int)action->frame_count;

    for (size_t frame = 0; frame < action->frame_count; frame++) {
        animation->keyframePoses[frame] = poses + frame * bone_count;
        LT_TRY(make_keyframe(work, value->model.skeleton.bindPose, action, frame, animation->keyframePoses[frame]));
    }
    return LT_OK;
}
