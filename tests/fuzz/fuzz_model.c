/* Each input goes to the parser of its format, and what that accepts is made into raylib's meshes and animations. */
#include "fuzz/fuzz.h"
#include "types/model_files.h"

#include "formats/json_reader.h"
#include "formats/sniff.h"
#include "types/model/parse/mtl.h"
#include "types/model/work.h"

static LtStatus read_side_file(void *context, const char *written, bool is_text, LtBytes *bytes, const char **path,
                               LtError *error) {
    static LtBytes buffer;
    (void)context, (void)error;
    if (!buffer.data) buffer = gltf_buffer();
    *bytes = is_text ? bytes_of(mtl_text) : buffer;
    *path = written;
    return written[0] == 't' ? LT_OK : LT_NOT_FOUND;
}

static LtStatus parse(LtBytes input, LtModelFile *file) {
    const LtFormat format = lt_sniff(input);
    if (format == LT_FORMAT_IQM) return lt_iqm_parse(input, file);
    if (format == LT_FORMAT_M3D) return lt_m3d_parse(input, file);
    if (format == LT_FORMAT_VOX) return lt_vox_parse(input, file);
    if (format == LT_FORMAT_GLB || lt_json_starts_object(input)) return lt_gltf_parse(input, file);
    LT_TRY(lt_mtl_parse(input, "a.mtl", file));
    return lt_obj_parse(input, file);
}

static void check_mesh(Mesh mesh) {
    for (int i = 0; mesh.indices && i < mesh.triangleCount * 3; i++) {
        if (mesh.indices[i] >= mesh.vertexCount) abort();
    }
    for (int i = 0; mesh.boneIndices && i < mesh.vertexCount * 4; i++) {
        if (mesh.boneIndices[i] >= mesh.boneCount) abort();
    }
}

static void build(LtModelWork *work, LtModelValue *value) {
    const LtModelFile *file = &work->file;
    if (lt_model_start_value(work, value) != LT_OK) return;
    for (size_t i = 0; i < file->meshes.count; i++) {
        if ((size_t)file->meshes.items[i].material >= file->materials.count) abort();
        if (lt_model_make_mesh(work, value, i) == LT_OK) check_mesh(value->model.meshes[i]);
        UnloadMesh(value->model.meshes[i]);
    }
    for (size_t i = 0; i < (size_t)value->animation_count; i++) lt_model_make_animation(work, value, i);
    for (size_t i = 0; i < file->materials.count * LT_MAP_COUNT; i++) {
        if (file->materials.items[i / LT_MAP_COUNT].maps[i % LT_MAP_COUNT].image >= (int)file->images.count) abort();
    }
}

void fuzz_one(LtBytes input) {
    LtModelWork work = {.file = {.bytes_left = LT_MIB, .read_side_file = read_side_file}, .makes_back_faces = true};
    LtModelValue value = {0};
    if (parse(input, &work.file) == LT_OK) {
        build(&work, &value);
    } else if (work.file.error.cause[0] == '\0') {
        abort();
    }
    lt_model_file_free(&work.file);
    lt_arena_free(&work.arena);
    lt_arena_free(&value.arena);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    const LtBytes png = bytes_of("stands for an image");
    add(bytes_of(gltf_text));
    add(make_glb(png));
    add(bytes_of(format("%s%sv 1 1 0 1 0 0\nv .2 .2 0\ng b\nf 1 2 -1 -2 3\n", mtl_text, obj_text)));
    add(make_iqm("tex.png"));
    add(make_vox(true));
    add(make_m3d(png, false));
    add(make_m3d(png, true));
}
