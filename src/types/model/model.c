/* raylib's own model loaders run on the main thread, change the working directory, and trust every offset in a file.
 * So the files are parsed here, on a worker, and raylib is only handed the finished meshes. */
#include "base/text.h"
#include "formats/json_reader.h"
#include "types/built_in.h"
#include "types/gl/gl.h"
#include "types/loading.h"
#include "types/model/borrowed.h"

#include <string.h>

/* What parsing a model may take, and then what building it may, unless a quarter of limits.file_bytes is more. */
#define LEAST_BYTE_LIMIT (256 * LT_MIB)

/* Notes bytes that the parser is given, to drop them with its result. */
static LtStatus add_source(LtLoad *load, LtBytes bytes) {
    LtModelWork *work = lt_load_work(load);
    LtModelSource *source = lt_arena_allocate(&work->file.arena, 1, sizeof *source);
    if (!source) return lt_fail_for_memory(load);
    *source = (LtModelSource){bytes, work->sources};
    work->sources = source;
    return LT_OK;
}

static void free_file(LtLoad *load) {
    LtModelWork *work = lt_load_work(load);
    for (; work->sources; work->sources = work->sources->next) lt_load_drop(load, work->sources->bytes);
    lt_model_file_free(&work->file);
}

/* A model can do without its text files, so what is wrong with their content goes to `error`, and not to the load. */
static LtStatus read_side_text(LtLoad *load, const char *path, LtBytes *text, LtError *error) {
    LtModelWork *work = lt_load_work(load);
    LtLoadFile *file = NULL;
    LtStatus status = lt_load_open(load, path, &file);
    if (status == LT_OK) status = lt_load_file_read_all(file, text);
    if (status == LT_OK) {
        lt_load_file_close(file);
        const LtFormat format = lt_sniff(*text);
        lt_load_drop(load, *text);
        if (format != LT_FORMAT_TEXT && format != LT_FORMAT_EMPTY) {
            lt_sniff_refuse(format, LT_MEDIUM_MODEL, error);
            return LT_BAD_DATA;
        }
        status = lt_load_read_text(load, path, text);
    }
    if (status == LT_BAD_DATA) return lt_fail(error, status, "its text cannot be read; save it as UTF-8");
    work->has_failed_load = status != LT_OK;
    return status == LT_NOT_FOUND ? LT_IO_ERROR : status;
}

static LtStatus read_side_file(void *context, const char *written, bool is_text, LtBytes *bytes, const char **path,
                               LtError *error) {
    LtLoad *load = context;
    LtModelWork *work = lt_load_work(load);
    char found[LT_NAME_SIZE];
    const bool exists = lt_find_side_file(load, lt_load_path(load), written, found);
    *path = lt_arena_duplicate_string(&work->file.arena, found);
    if (!*path) return lt_fail_memory(error);
    if (!exists) return LT_NOT_FOUND;

    if (is_text) return read_side_text(load, found, bytes, error);
    LtStatus status = lt_load_read(load, found, bytes);
    if (status == LT_OK && lt_sniff(*bytes) == LT_FORMAT_HTML)
        status = lt_refuse(load, found, LT_FORMAT_HTML, LT_MEDIUM_MODEL);
    if (status == LT_OK) status = add_source(load, *bytes);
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
    if (format == LT_FORMAT_TEXT) LT_TRY(lt_as_source(load, LT_MEDIUM_MODEL, &bytes));
    LT_TRY(add_source(load, bytes));
    work->own_file = bytes;
    switch (format) {
    case LT_FORMAT_GLB: return pass_on(load, lt_gltf_parse(bytes, &work->file));
    case LT_FORMAT_IQM: return pass_on(load, lt_iqm_parse(bytes, &work->file));
    case LT_FORMAT_M3D: return pass_on(load, lt_m3d_parse(bytes, &work->file));
    case LT_FORMAT_VOX: return pass_on(load, lt_vox_parse(bytes, &work->file));
    case LT_FORMAT_TEXT: break;
    default: return lt_refuse(load, NULL, format, LT_MEDIUM_MODEL);
    }
    const bool is_json = is_gltf(load, bytes);
    work->format = is_json ? "glTF" : "OBJ";
    return pass_on(load, is_json ? lt_gltf_parse(bytes, &work->file) : lt_obj_parse(bytes, &work->file));
}

static void prepare(LtLoad *load) {
    ((LtModelWork *)lt_load_work(load))->gl = lt_gl(lt_load_store(load));
}

static LtStatus start(LtLoad *load) {
    LtModelWork *work = lt_load_work(load);
    LtModelValue *value = lt_load_value(load);
    value->arena.allocator = work->arena.allocator = lt_allocator_of(load);
    const size_t byte_limit = LT_MAX(lt_limits_of(load)->file_bytes / 4, LEAST_BYTE_LIMIT);
    work->file = (LtModelFile){
        .arena.allocator = lt_allocator_of(load),
        .bytes_left = byte_limit,
        .read_side_file = read_side_file,
        .context = load,
    };
    int skinning = 0, colors = 0;
    work->makes_back_faces = true;
    LT_TRY(lt_load_option_choice(load, "skinning", "cpu gpu", &skinning));
    LT_TRY(lt_load_option_choice(load, "colors", "srgb linear", &colors));
    LT_TRY(lt_load_option_bool(load, "back_faces", &work->makes_back_faces));
    LT_TRY(parse(load));
    work->skins_on_gpu = skinning == 1;
    work->converts_colors = work->file.has_linear_colors && colors == 0;
    work->file.bytes_left = byte_limit;
    return pass_on(load, lt_model_start_value(work, value));
}

/* A step is one mesh, one animation or one texture. */
static LtStatus decode_step(LtLoad *load, size_t step) {
    LtModelWork *work = lt_load_work(load);
    LtModelValue *value = lt_load_value(load);
    if (step < work->file.meshes.count) return pass_on(load, lt_model_make_mesh(work, value, step));
    step -= work->file.meshes.count;
    if (step < (size_t)value->animation_count) return pass_on(load, lt_model_make_animation(work, value, step));
    return lt_model_read_texture(load, &work->textures[step - (size_t)value->animation_count]);
}

static LtStatus upload_mesh(LtLoad *load, Mesh *mesh) {
    LtModelWork *work = lt_load_work(load);
    if (lt_is_headless(load)) return LT_OK;
    while (!lt_mesh_upload_step(work->gl, &work->mesh_upload, mesh)) {
        if (lt_load_should_yield(load)) return LT_PENDING;
    }
    if (mesh->vaoId != 0) lt_gl_label(lt_load_store(load), LT_GL_VERTEX_ARRAY, mesh->vaoId, lt_load_id(load)->name);
    return LT_OK;
}

/* A step is one mesh or one texture. */
static LtStatus finish_step(LtLoad *load, size_t step) {
    const LtModelWork *work = lt_load_work(load);
    const LtModelValue *value = lt_load_value(load);
    if (step < (size_t)value->model.meshCount) return upload_mesh(load, &value->model.meshes[step]);
    step -= (size_t)value->model.meshCount;
    return lt_model_upload_texture(load, &work->textures[step], &value->own_textures[step]);
}

/* A step that returns LT_PENDING is taken again. */
static LtStatus take_steps(LtLoad *load, size_t count, LtStatus (*take)(LtLoad *load, size_t step)) {
    LtModelWork *work = lt_load_work(load);
    while (work->steps_done < count) {
        LT_TRY(take(load, work->steps_done));
        if (++work->steps_done < count && lt_load_should_yield(load)) return LT_PENDING;
    }
    work->steps_done = 0;
    return LT_OK;
}

static LtStatus decode(LtLoad *load) {
    const LtModelWork *work = lt_load_work(load);
    const LtModelValue *value = lt_load_value(load);
    const LtModelFile *file = &work->file;
    if (!work->format) LT_TRY(start(load));
    LT_TRY(take_steps(load, file->meshes.count + (size_t)value->animation_count + work->texture_count, decode_step));
    for (size_t i = 0; i < file->warning_count; i++) lt_load_warn(load, "%s", file->warnings[i].text);
    lt_load_set_bytes(load, work->bytes);
    free_file(load);
    return LT_OK;
}

static void enter_gl(const LtLoad *load, LtModelValue *value) {
    if (!value->is_in_gl) lt_gl_add_object(lt_load_store(load));
    value->is_in_gl = true;
}

static LtStatus finish(LtLoad *load) {
    const LtModelWork *work = lt_load_work(load);
    LtModelValue *value = lt_load_value(load);
    if (!lt_is_headless(load)) {
        LT_TRY(lt_require_window(load));
        enter_gl(load, value);
    }
    LT_TRY(take_steps(load, (size_t)value->model.meshCount + work->texture_count, finish_step));
    if (!lt_model_start_borrowing(lt_load_store(load), value)) return lt_fail_for_memory(load);
    lt_model_fill_materials(load);
    const LtModelValue *previous = lt_load_previous(load);
    if (previous) lt_model_carry_over(previous, value);
    return LT_OK;
}

static bool revive(LtLoad *load, void *value) {
    const LtModelValue *previous = lt_load_previous(load);
    if (previous && previous != value) lt_model_carry_over(previous, value);
    return lt_model_start_borrowing(lt_load_store(load), value);
}

static void make_placeholder(LtLoad *load) {
    LtModelValue *value = lt_load_value(load);
    value->arena.allocator = lt_allocator_of(load);
    value->own_textures = lt_arena_allocate(&value->arena, 1, sizeof(Texture2D));
    if (!value->own_textures || !lt_gl(lt_load_store(load))->ready) return;
    value->own_textures[value->own_texture_count++] = lt_upload_checker(load, false);
    enter_gl(load, value);
    value->model = LoadModelFromMesh(GenMeshCube(1, 1, 1));
    value->model.materials[0].maps[MATERIAL_MAP_DIFFUSE].texture = value->own_textures[0];
}

/* UnloadMesh calls GL even for a mesh that was never uploaded. */
static void free_mesh(Mesh mesh, bool exists_in_gl) {
    if (exists_in_gl) {
        UnloadMesh(mesh);
        return;
    }
    void *const arrays[] = {mesh.vboId,       mesh.vertices,    mesh.texcoords,    mesh.texcoords2,
                            mesh.normals,     mesh.tangents,    mesh.colors,       mesh.indices,
                            mesh.boneIndices, mesh.boneWeights, mesh.animVertices, mesh.animNormals};
    for (size_t i = 0; i < LT_COUNT(arrays); i++) MemFree(arrays[i]);
}

static void unload(LtLoad *load) {
    LtStore *store = lt_load_store(load);
    LtModelValue *value = lt_load_value(load);
    lt_model_stop_borrowing(store, value);
    const bool exists_in_gl = value->is_in_gl && lt_gl_drop_object(store);
    for (; value->model.meshCount > 0; value->model.meshCount--) {
        free_mesh(value->model.meshes[value->model.meshCount - 1], exists_in_gl);
    }
    if (!lt_load_id(load)) UnloadModel(value->model); /* raylib made the placeholder's other arrays */
    for (size_t i = 0; i < value->own_texture_count; i++) lt_pixels_unload(store, value->own_textures[i]);
    lt_arena_free(&value->arena);
}

static void discard(LtLoad *load) {
    LtModelWork *work = lt_load_work(load);
    for (size_t i = 0; i < work->texture_count; i++) lt_model_free_pixels(load, &work->textures[i]);
    lt_model_file_free(&work->file);
    lt_arena_free(&work->arena);
    if (lt_load_status(load) != LT_OK) unload(load);
}

const LtType lt_model_type = {
    .name = "model",
    .value_size = sizeof(LtModelValue),
    .work_size = sizeof(LtModelWork),
    .options = "skinning colors back_faces",
    .placeholder = make_placeholder,
    .prepare = prepare,
    .revive = revive,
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

/* A whole name goes before one that raylib has cut. */
ModelAnimation(lt_model_animation)(LtScope *scope, LtModelId id, const char *name) {
    const LtModelValue *value = lt_asset_value(scope, &lt_model_type, id);
    const int count = value && name ? value->animation_count : 0;
    for (int i = 0; i < count; i++) {
        if (lt_text_equal(value->animation_names[i], name)) return value->animations[i];
    }
    for (int i = 0; i < count; i++) {
        if (lt_text_equal(value->animations[i].name, name)) return value->animations[i];
    }
    return (ModelAnimation){0};
}
