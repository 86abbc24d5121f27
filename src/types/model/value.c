/* The first step from a parsed file to a Model: all but its meshes, keyframes and textures. */
#include "types/model/work.h"

LtStatus lt_model_start_value(LtModelWork *work, LtModelValue *value) {
    const LtModelFile *file = &work->file;
    Model *model = &value->model;
    model->transform = MatrixIdentity();
    model->meshes = lt_model_keep(work, value, file->meshes.count, sizeof(Mesh));
    model->meshMaterial = lt_model_keep(work, value, file->meshes.count, sizeof(int));
    value->animations = lt_model_keep(work, value, file->actions.count, sizeof(ModelAnimation));
    value->animation_names = lt_model_keep(work, value, file->actions.count, sizeof(const char *));
    if (!model->meshes || !model->meshMaterial || !value->animations || !value->animation_names)
        return file->error.status;
    model->meshCount = (int)file->meshes.count;
    for (size_t i = 0; i < file->meshes.count; i++) model->meshMaterial[i] = file->meshes.items[i].material;

    LT_TRY(lt_model_make_skeleton(work, value));
    LT_TRY(lt_model_check_meshes_fit(work));
    value->animation_count = work->rig.kept_count > 0 ? (int)file->actions.count : 0;
    return lt_model_make_materials(work, value);
}
