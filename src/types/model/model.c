/* raylib's own model loaders run on the main thread, change the working directory, and trust every offset in a file.
 * So the files are parsed here, on a worker, and raylib is only handed the finished meshes. */
#include "base/text.h"
#include "formats/json_reader.h"
#include "types/built_in.h"
#include "types/gl/gl.h"
#include "types/loading.h"
#include "types/model/work.h"

#include <string.h>

/* What parsing a model may take, and then what building it may, unless a quarter of limits.file_bytes is more. */
#define LEAST_BYTE_LIMIT (256 * LT_MIB)

static LtStatus read_side_file(void *context, const char *written, bool is_text, LtBytes *bytes, const char **path,
                               LtError *error) {
    LtLoad *load = context;
    LtModelWork *work = lt_load_work(load);
    char found[LT_NAME_SIZE];
    const bool exists = lt_find_side_file(load, lt_load_path(load), written, found);
    *path = lt_arena_duplicate_string(&work->file.arena, found);
    if (!*path) return lt_fail_memory(error);
    if (!exists) return LT_NOT_FOUND;

    LtStatus status = is_text ? lt_load_read_text(load, found, bytes) : lt_load_read(load, found, bytes);
    const LtFormat format = status == LT_OK ? lt_sniff(*bytes) : LT_FORMAT_UNKNOWN;
    const bool is_wrong = is_text ? format != LT_FORMAT_TEXT && format != LT_FORMAT_EMPTY : format == LT_FORMAT_HTML;
    if (status == LT_OK && is_wrong) status = lt_refuse(load, found, format, LT_MEDIUM_MODEL);
    work->has_failed_load = status != LT_OK;
    return status == LT_NOT_FOUND ? LT_IO_ERROR : status;
}

static LtStatus pass_on(LtLoad *load, LtStatus status) {
    const LtModelWork *work = lt_load_work(load);
    return work->has_failed_load ? status : lt_pass_on(load, NULL, status, &work->file.error);
}

/* The name counts only for JSON that starts wrongly, so that the error comes from the parser that was meant. */
static bool is_gltf(const LtLoad *load, LtBytes text) {
    if (lt_json_starts_object(text)) return true;
    return lt_text_equal_caseless(lt_path_extension(lt_load_path(load)), "gltf") &&
           strstr((const char *)text.data, "\"asset\"");
}

static LtStatus parse(LtLoad *load) {
    LtModelWork *work = lt_load_work(load);
    LtBytes bytes;
    LT_TRY(lt_load_read(load, NULL, &bytes));
    const LtFormat format = lt_sniff(bytes);
    work->format = lt_sniff_name(format);
    switch (format) {
    case LT_FORMAT_GLB: return pass_on(load, lt_gltf_parse(bytes, &work->file));
    case LT_FORMAT_IQM: return pass_on(load, lt_iqm_parse(bytes, &work->file));
    case LT_FORMAT_M3D: return pass_on(load, lt_m3d_parse(bytes, &work->file));
    case LT_FORMAT_TEXT: break;
    default: return lt_refuse(load, NULL, format, LT_MEDIUM_MODEL);
    }
    LT_TRY(lt_as_source(load, LT_MEDIUM_MODEL, &bytes));
    const bool is_json = is_gltf(load, bytes);
    work->format = is_json ? "glTF" : "OBJ";
    return pass_on(load, is_json ? lt_gltf_parse(bytes, &work->file) : lt_obj_parse(bytes, &work->file));
}

static LtStatus allocate_value(LtModelWork *work, LtModelValue *value) {
    const LtModelFile *file = &work->file;
    Model *model = &value->model;
    model->transform = MatrixIdentity();
    model->meshes = lt_model_keep(work, value, file->meshes.count, sizeof(Mesh));
    model->meshMaterial = lt_model_keep(work, value, file->meshes.count, sizeof(int));
    value->animations = lt_model_keep(work, value, file->actions.count, sizeof(ModelAnimation));
    if (!model->meshes || !model->meshMaterial || !value->animations) return file->error.status;
    model->meshCount = (int)file->meshes.count;
    for (size_t i = 0; i < file->meshes.count; i++) model->meshMaterial[i] = file->meshes.items[i].material;

    LT_TRY(lt_model_make_skeleton(work, value));
    LT_TRY(lt_model_check_meshes_fit(work));
    value->animation_count = work->bone_count > 0 ? (int)file->actions.count : 0;
    return lt_model_allocate_materials(work, value);
}

static LtStatus start(LtLoad *load) {
    LtModelWork *work = lt_load_work(load);
    LtModelValue *value = lt_load_value(load);
    value->arena.allocator = lt_allocator_of(load);
    const size_t byte_limit = LT_MAX(lt_limits_of(load)->file_bytes / 4, LEAST_BYTE_LIMIT);
    work->file = (LtModelFile){
        .arena.allocator = lt_allocator_of(load),
        .bytes_left = byte_limit,
        .read_side_file = read_side_file,
        .context = load,
    };
    int skinning = 0;
    LT_TRY(lt_load_option_choice(load, "skinning", "cpu gpu", &skinning));
    work->skins_on_gpu = skinning == 1;
    LT_TRY(parse(load));
    work->file.bytes_left = byte_limit;
    return pass_on(load, allocate_value(work, value));
}

/* A step is one mesh, one animation, or the pictures of one material. */
static LtStatus decode_step(LtLoad *load, size_t step) {
    LtModelWork *work = lt_load_work(load);
    LtModelValue *value = lt_load_value(load);
    const LtModelFile *file = &work->file;
    if (step < file->meshes.count) {
        return pass_on(load, lt_model_make_mesh(work, &file->meshes.items[step], &value->model.meshes[step]));
    }
    step -= file->meshes.count;
    if (step < (size_t)value->animation_count) {
        return pass_on(load,
                       lt_model_make_animation(work, value, &file->actions.items[step], &value->animations[step]));
    }
    return lt_model_read_pictures(load, &file->materials.items[step - (size_t)value->animation_count]);
}

/* A step is one mesh or one picture. */
static LtStatus finish_step(LtLoad *load, size_t step) {
    const LtModelWork *work = lt_load_work(load);
    const LtModelValue *value = lt_load_value(load);
    if (step >= work->file.meshes.count)
        return lt_model_upload_picture(load, &work->pictures[step - work->file.meshes.count]);
    Mesh *mesh = &value->model.meshes[step];
    UploadMesh(mesh, false);
    if (mesh->vaoId != 0) lt_gl_label(lt_load_store(load), LT_GL_VERTEX_ARRAY, mesh->vaoId, lt_load_id(load)->name);
    return LT_OK;
}

static LtStatus take_steps(LtLoad *load, size_t count, LtStatus (*take)(LtLoad *load, size_t step)) {
    LtModelWork *work = lt_load_work(load);
    while (work->steps_done < count) {
        LT_TRY(take(load, work->steps_done++));
        if (work->steps_done < count && lt_load_should_yield(load)) return LT_PENDING;
    }
    work->steps_done = 0;
    return LT_OK;
}

static LtStatus decode(LtLoad *load) {
    const LtModelWork *work = lt_load_work(load);
    const LtModelValue *value = lt_load_value(load);
    const LtModelFile *file = &work->file;
    if (!work->format) LT_TRY(start(load));
    LT_TRY(take_steps(load, file->meshes.count + (size_t)value->animation_count + file->materials.count, decode_step));
    if (file->warning) lt_load_warn(load, "%s", file->warning);
    lt_load_set_bytes(load, work->bytes);
    return LT_OK;
}

static LtStatus finish(LtLoad *load) {
    const LtModelWork *work = lt_load_work(load);
    LT_TRY(lt_require_window(load));
    LT_TRY(take_steps(load, work->file.meshes.count + work->file.images.count * LT_PICTURES_PER_IMAGE, finish_step));
    lt_model_fill_materials(load);
    return LT_OK;
}

static void make_placeholder(LtLoad *load) {
    LtModelValue *value = lt_load_value(load);
    value->arena.allocator = lt_allocator_of(load);
    value->own_textures = lt_arena_allocate(&value->arena, 1, sizeof(Texture2D));
    if (!value->own_textures || !lt_gl(lt_load_store(load))->ready) return;
    value->own_textures[value->own_texture_count++] = lt_upload_checker(load, false);
    value->model = LoadModelFromMesh(GenMeshCube(1, 1, 1));
    value->model.materials[0].maps[MATERIAL_MAP_DIFFUSE].texture = value->own_textures[0];
}

static void unload(LtLoad *load) {
    LtModelValue *value = lt_load_value(load);
    if (lt_load_id(load)) {
        for (int i = 0; i < value->model.meshCount; i++) UnloadMesh(value->model.meshes[i]);
    } else {
        UnloadModel(value->model);
    }
    for (size_t i = 0; i < value->own_texture_count; i++) lt_pixels_unload(lt_load_store(load), value->own_textures[i]);
    lt_arena_free(&value->arena);
}

static void discard(LtLoad *load) {
    LtModelWork *work = lt_load_work(load);
    for (size_t i = 0; work->pictures && i < work->file.images.count * LT_PICTURES_PER_IMAGE; i++) {
        lt_pixels_free(&work->pictures[i].pixels);
    }
    lt_model_file_free(&work->file);
    if (lt_load_status(load) != LT_OK) unload(load);
}

const LtType lt_model_type = {
    .name = "model",
    .value_size = sizeof(LtModelValue),
    .work_size = sizeof(LtModelWork),
    .options = "skinning",
    .placeholder = make_placeholder,
    .decode = decode,
    .finish = finish,
    .discard = discard,
    .unload = unload,
};

const LtBuiltIn lt_model_built_in = {.type = &lt_model_type};

static Model model_of(const LtModelValue *value) {
    return value ? value->model : (Model){0};
}

LtModelId lt_model_id(LtStore *store, const char *name) {
    return (LtModelId)lt_asset_id(store, lt_model_type.name, name);
}

Model(lt_model)(LtScope *scope, LtModelId id) {
    return model_of(lt_asset_value(scope, &lt_model_type, id));
}

Model lt_load_model(LtScope *scope, const char *name) {
    return model_of(lt_load_asset(scope, &lt_model_type, name));
}

LtModelAnimations(lt_model_animations)(LtScope *scope, LtModelId id) {
    const LtModelValue *value = lt_asset_value(scope, &lt_model_type, id);
    return value ? (LtModelAnimations){value->animations, value->animation_count} : (LtModelAnimations){0};
}

/* raylib has room for only the start of a long name. */
ModelAnimation(lt_model_animation)(LtScope *scope, LtModelId id, const char *name) {
    const LtModelAnimations all = lt_model_animations(scope, id);
    for (int i = 0; name && i < all.count; i++) {
        if (strncmp(all.items[i].name, name, sizeof all.items[i].name - 1) == 0) return all.items[i];
    }
    return (ModelAnimation){0};
}
