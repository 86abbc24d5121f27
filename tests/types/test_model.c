#include "types/model_files.h"
#include "types/model_views.h"

#include <raymath.h>

static void put_gltf(const char *path, const char *text) {
    put_png("my tex.png", ORANGE);
    put("tri.bin", gltf_buffer());
    put_text(path, text);
}

static const char *unskinned(const char *node) {
    return replaced(gltf_text, "\"skin\": 0", node);
}

static void assert_same_animations(LtModelId id, Model expected, const char *path) {
    const Model model = lt_model(live.scope, id);
    const LtModelAnimations animations = lt_model_animations(live.scope, id);
    int count = 0;
    ModelAnimation *theirs = LoadModelAnimations(path, &count);
    assert_int_equal(animations.count, count);
    for (int i = 0; i < count; i++) {
        assert_string_equal(animations.items[i].name, theirs[i].name);
        /* raylib stops short of a last key that lies between two frames. */
        assert_in_range(animations.items[i].keyframeCount, theirs[i].keyframeCount, theirs[i].keyframeCount + 1);
        const int frame = theirs[i].keyframeCount / 2;
        /* In guy.iqm's dance the body grows, and raylib's IQM loader leaves the limbs where they were, inside it. */
        if (strcmp(theirs[i].name, "dance") == 0) {
            const Transform *pose = animations.items[i].keyframePoses[frame];
            const Transform *rest = model.skeleton.bindPose;
            assert_float_equal(Vector3Distance(pose[4].translation, pose[1].translation),
                               Vector3Distance(rest[4].translation, rest[1].translation) * pose[1].scale.y, 0.01f);
            continue;
        }
        UpdateModelAnimation(model, animations.items[i], (float)frame);
        UpdateModelAnimation(expected, theirs[i], (float)frame);
        for (int m = 0; m < model.meshCount; m++) {
            const Mesh mesh = model.meshes[m];
            assert_floats_near(mesh.animVertices, expected.meshes[m].animVertices, (size_t)mesh.vertexCount * 3);
        }
    }
    UnloadModelAnimations(theirs, count);
}

/* raylib's own loader is the reference, for the files that it can read. */
static void assert_same_as_raylib(const char *name) {
    const char *path = format("%s/%s", live.folder, name);
    name = format("%s?back_faces=0&colors=linear", name);
    const Model model = lt_load_model(live.scope, name);
    const Model expected = LoadModel(path);
    assert_string_equal(live.reports.all, "");
    assert_int_equal(model.meshCount, expected.meshCount);
    assert_int_equal(model.materialCount, expected.materialCount);
    assert_int_equal(model.skeleton.boneCount, expected.skeleton.boneCount);
    for (int i = 0; i < model.meshCount; i++) {
        const Mesh mesh = model.meshes[i];
        assert_int_equal(mesh.vertexCount, expected.meshes[i].vertexCount);
        assert_int_equal(mesh.triangleCount, expected.meshes[i].triangleCount);
        assert_int_equal(model.meshMaterial[i], expected.meshMaterial[i]);
        assert_floats_near(mesh.vertices, expected.meshes[i].vertices, (size_t)mesh.vertexCount * 3);
        if (mesh.texcoords)
            assert_floats_near(mesh.texcoords, expected.meshes[i].texcoords, (size_t)mesh.vertexCount * 2);
        if (mesh.indices) assert_memory_equal(mesh.indices, expected.meshes[i].indices, (size_t)mesh.triangleCount * 6);
    }
    for (int i = 0; i < model.materialCount; i++) {
        assert_color_near(model.materials[i].maps[0].color, expected.materials[i].maps[0].color, 1);
    }
    for (int i = 0; i < model.skeleton.boneCount; i++) {
        assert_string_equal(model.skeleton.bones[i].name, expected.skeleton.bones[i].name);
        assert_int_equal(model.skeleton.bones[i].parent, expected.skeleton.bones[i].parent);
    }
    assert_same_animations(lt_model_id(live.store, name), expected, path);
    MemFree(expected.currentPose);
    MemFree(expected.boneMatrices);
    UnloadModel(expected);
}

TEST(each_format_draws_textured_and_plays_its_animation) {
    put_gltf("a.gltf", gltf_text);
    const LtBytes png = put_png("tex.png", ORANGE);
    put_utf16("utf16.GLTF", gltf_text);
    put("glb-named.obj", make_glb(png));
    put("a.iqm", make_iqm("tex.png"));
    put("inside.m3d", make_m3d(png, true));
    put("beside", make_m3d((LtBytes){0}, false));
    const char *const names[] = {"a.gltf", "utf16.GLTF", "glb-named.obj", "a.iqm", "inside.m3d", "beside"};
    for (size_t i = 0; i < LT_COUNT(names); i++) {
        const Model model = lt_load_model(live.scope, names[i]);
        assert_string_equal(live.reports.all, "");
        assert_floats_near(model.meshes[0].normals, &(Vector3){0, 0, 1}, 3);
        assert_color(drawn_color(model, 0.1f, 0.5f), ORANGE);
        assert_color(drawn_color(model, 0.1f, 1.5f), BLACK);

        const LtModelId id = lt_model_id(live.store, names[i]);
        const ModelAnimation rise = lt_model_animation(live.scope, id, "rise");
        assert_true(IsModelAnimationValid(model, rise));
        UpdateModelAnimation(model, rise, (float)(rise.keyframeCount - 1));
        assert_floats_near(model.meshes[0].animVertices, (float[]){0, 0, 0, 1, 0, 0, 0, 2, 0}, 9);
        assert_color(drawn_color(model, 0.1f, 1.5f), ORANGE);
        assert_int_equal(lt_model_animation(live.scope, id, "fall").keyframeCount, 0);
    }
}

TEST(made_files_load_as_in_raylib) {
    put("a.iqm", make_iqm("Material.001"));
    put("a.m3d", make_m3d(put_png("tex.png", ORANGE), true));
    put_text("plain.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 0.5\n");
    put_text("a.obj", "mtllib plain.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0.25\nvn 0 0 1\n"
                      "usemtl blue\nf 1/1/1 2/1/1 3/1/1 4/1/1\nusemtl red\nf 1/1/1 2/1/1 4/1/1\n");
    assert_same_as_raylib("a.iqm");
    assert_same_as_raylib("a.m3d");
    assert_same_as_raylib("a.obj");
}

TEST(a_voxel_model_lies_where_raylib_puts_it) {
    put("a.vox", make_vox(false));
    const Model model = load_clean("a.vox"), expected = LoadModel(format("%s/a.vox", live.folder));
    assert_int_equal(model.meshes[0].triangleCount, 12);
    assert_int_equal(expected.meshes[0].triangleCount, 12);
    assert_floats_near((BoundingBox[]){GetModelBoundingBox(model)}, (BoundingBox[]){GetModelBoundingBox(expected)}, 6);
    assert_color(drawn_color(model, 0.1f, 0.1f), ORANGE);
    UnloadModel(expected);
}

TEST(a_voxel_scene_shows_each_object_in_its_place) {
    put("scene.vox", make_vox(true));
    const Model model = load_clean("scene.vox");
    assert_color(drawn_color(model, 0.1f, 0.1f), ORANGE);
    assert_color(drawn_color(model, 0.6f, 0.1f), BLACK);
    assert_color(drawn_color(model, 1.1f, 0.6f), ORANGE);
}

TEST(real_skinned_models_load_as_in_raylib) {
    const char *folder = test_data("samples");
    if (!folder) skip();
    open_live(folder, (LtStoreDesc){0});
    assert_same_as_raylib("robot.glb");
    assert_same_as_raylib("guy.iqm");
    assert_int_equal(lt_load_model(live.scope, "guyanim.iqm").meshCount, 0);
    const LtModelAnimations separate = lt_model_animations(live.scope, lt_model_id(live.store, "guyanim.iqm"));
    assert_int_equal(separate.count, 2);
    assert_true(IsModelAnimationValid(lt_load_model(live.scope, "guy.iqm"), separate.items[0]));
}

TEST(nodes_place_their_meshes_and_a_mirror_image_still_faces_out) {
    put_gltf("mirrored.gltf", unskinned("\"scale\": [-1, 1, 1], \"translation\": [5, 0, 0]"));
    put_gltf("matrix.gltf", unskinned("\"matrix\": [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,3,0,1]"));
    assert_color(drawn_color(lt_load_model(live.scope, "mirrored.gltf"), 4.8f, 0.2f), ORANGE);
    assert_floats_near(lt_load_model(live.scope, "matrix.gltf").meshes[0].vertices, (float[]){0, 3, 0, 2, 3, 0}, 6);
}

TEST(a_node_that_moves_without_a_skin_carries_its_mesh) {
    const char *text = replaced(unskinned("\"name\": \"door\""), "\"skins\"", "\"unused\"");
    put_gltf("door.gltf", replaced(text, "\"node\": 2", "\"node\": 0"));
    const Model model = lt_load_model(live.scope, "door.gltf");
    UpdateModelAnimation(model, lt_model_animation(live.scope, lt_model_id(live.store, "door.gltf"), "rise"), 30);
    assert_floats_near(model.meshes[0].animVertices, (float[]){0, 1.5f, 0, 1, 1.5f, 0}, 6);
    assert_null(lt_load_model(live.scope, "door.gltf?skinning=gpu").meshes[0].animVertices);
}

/* The vertices are zeros but for two, which a sparse accessor takes from a data URI, as the indices are. */
TEST(a_mesh_may_have_more_vertices_than_16_bits_can_count) {
    put_gltf("vast.gltf",
             "{\"asset\": {\"version\": \"2.0\"}, \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0},"
             "\"indices\": 1, \"mode\": 5}]}], \"buffers\": [{\"uri\": \"tri.bin\"}, {\"byteLength\": 12, \"uri\":"
             "\"data:application/octet-stream;base64,AAAAAAAAAQABAAEA\"}], \"bufferViews\": [{\"buffer\": 0,"
             "\"byteLength\": 36}, {\"buffer\": 1, \"byteLength\": 12}], \"accessors\": [{\"componentType\": 5126,"
             "\"count\": 70000, \"type\": \"VEC3\", \"sparse\": {\"count\": 3, \"values\": {\"bufferView\": 0},"
             "\"indices\": {\"bufferView\": 1, \"componentType\": 5125}}},"
             "{\"bufferView\": 1, \"componentType\": 5125, \"count\": 3, \"type\": \"SCALAR\"}]}");
    assert_color(drawn_color(lt_load_model(live.scope, "vast.gltf"), 0.2f, 0.2f), WHITE);
    assert_int_equal(live.reports.count, 0);
}

TEST(metalness_and_roughness_get_a_channel_each) {
    put_gltf("a.gltf", replaced(gltf_text, "baseColorTexture", "metallicRoughnessTexture"));
    const MaterialMap *maps = lt_load_model(live.scope, "a.gltf").materials[1].maps;
    assert_int_equal(texture_pixel(maps[MATERIAL_MAP_ROUGHNESS].texture, 0, 0).r, (ORANGE).g);
    assert_int_equal(texture_pixel(maps[MATERIAL_MAP_METALNESS].texture, 0, 0).r, (ORANGE).b);
}

TEST(textures_go_with_the_model_but_the_games_own_survives) {
    put_gltf("a.gltf", gltf_text);
    put("a.glb", make_glb(put_png("skin.png", BLUE)));
    const Texture2D own = LoadTexture(format("%s/skin.png", live.folder));
    const int before = count_gl_textures();
    for (int i = 0; i < 100; i++) {
        LtScope *scope = lt_scope_create(live.store, NULL, "level");
        lt_load_model(scope, "a.glb").materials[1].maps[0].texture = own;
        lt_load_model(scope, "a.gltf");
        if (i == 0) assert_int_equal(count_gl_textures(), before + 2);
        lt_scope_destroy(scope);
        update_until(live.store, lt_store_stats(live.store).resident_assets == 0);
    }
    assert_int_equal(count_gl_textures(), before);
    assert_color(texture_pixel(own, 0, 0), BLUE);
    UnloadTexture(own);
}

TEST(a_model_keeps_the_shader_and_the_texture_that_a_scope_which_has_gone_gave_it) {
    put_gltf("a.gltf", gltf_text);
    put_png("skin.png", PURE_RED);
    put_text("swap.fs", "#version 330\nin vec2 fragTexCoord; uniform sampler2D texture0; out vec4 c;\n"
                        "void main() { c = texture(texture0, fragTexCoord).grba; }\n");
    const int textures_before = count_gl_textures();
    LtScope *first = lt_scope_create(live.store, NULL, "level 1"),
            *second = lt_scope_create(live.store, NULL, "level 2");
    Material *material = &lt_load_model(first, "a.gltf").materials[1];
    material->shader = lt_load_shader(first, "swap.fs");
    material->maps[MATERIAL_MAP_DIFFUSE].texture = lt_load_texture(first, "skin.png");
    const Model model = lt_load_model(second, "a.gltf");
    lt_scope_destroy(first);
    update_until(live.store, lt_store_stats(live.store).resident_assets == 2);
    lt_store_update(live.store);
    assert_color(drawn_color(model, 0.2f, 0.2f), PURE_GREEN);

    lt_scope_destroy(second);
    update_until(live.store, count_gl_textures() == textures_before);
    assert_string_equal(live.reports.all, "");
}

TEST(memory_counts_both_copies_of_the_mesh_and_its_own_textures) {
    put("a.glb", make_glb(read_file(write_png(live.folder, "large.png", 256, 256, RED))));
    lt_load_model(live.scope, "a.glb");
    const size_t glb_bytes = lt_store_stats(live.store).resident_bytes;
    assert_in_range(glb_bytes, 256 * 256 * 4 + 61 * 2 * sizeof(Transform), 256 * 256 * 4 + 12000);

    LtBuffer text = {0};
    lt_buffer_append_string(&text, "v 0 0 0\nv 1 0 0\nv 0 1 0\n");
    for (int i = 0; i < 1000; i++) lt_buffer_append_string(&text, "f 1 2 3\n");
    put("a.obj", keep_bytes(&text));
    lt_load_model(live.scope, "a.obj");
    assert_in_range(lt_store_stats(live.store).resident_bytes - glb_bytes, 2 * 3000 * 32, 2 * 3000 * 32 + 2000);
}

TEST(editing_the_buffer_reloads_the_model_with_what_the_game_assigned) {
    open_live(live.folder, (LtStoreDesc){.hot_reload = true});
    put_gltf("a.gltf", gltf_text);
    put_png("skin.png", BLUE);
    const LtModelId id = lt_model_id(live.store, "a.gltf");
    const Model old = lt_load_model(live.scope, "a.gltf");
    old.materials[1].maps[0].texture = lt_load_texture(live.scope, "skin.png");

    const LtBytes buffer = gltf_buffer();
    memcpy((unsigned char *)buffer.data + 12, &(float){2}, 4);
    put("tri.bin", buffer);
    update_until(live.store, lt_model(live.scope, id).meshes != old.meshes);
    assert_color(drawn_color(lt_model(live.scope, id), 1.2f, 0.1f), BLUE);
    assert_color(drawn_color(old, 1.2f, 0.1f), BLACK);
    assert_color(drawn_color(old, 0.2f, 0.1f), BLUE);
}

TEST(a_misspelt_word_in_a_gltf_is_named) {
    put_gltf("path.gltf", replaced(gltf_text, "\"path\": \"translation", "\"path\": \"Translation"));
    assert_int_equal(lt_load_model(live.scope, "path.gltf").meshes[0].vertexCount, 3);
    assert_contains(live.reports.last, "path 'Translation' is not");
    put_text("step.gltf", replaced(gltf_text, "\"input\"", "\"interpolation\": \"step\", \"input\""));
    lt_load_model(live.scope, "step.gltf");
    assert_contains(live.reports.last, "interpolation 'step' is not");
    put_text("material.gltf", replaced(gltf_text, "\"material\": 0", "\"material\": 1"));
    assert_color(drawn_color(load_flawed("material.gltf", "materials that is not there"), 0.2f, 0.2f), WHITE);
    put_text("comment.gltf", format("// exported\n%s", gltf_text));
    expect_refusal(&lt_model_type, "comment.gltf", LT_BAD_DATA, "1:1: this is not valid JSON");
}

typedef struct Fault {
    const char *old, *new_text;
    LtStatus status;
    const char *cause;
} Fault;

static void expect_faults(const char *text, const Fault *faults, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *name = format("fault-%zu-of-%zu", i, count);
        put_text(name, replaced(text, faults[i].old, faults[i].new_text));
        expect_refusal(&lt_model_type, name, faults[i].status, faults[i].cause);
    }
}

TEST(wrong_gltf_and_obj_are_refused_with_the_cause) {
    static const Fault gltf_faults[] = {
        {"tri.bin", "gone.bin", LT_NOT_FOUND, "buffer 'gone.bin' was not found"},
        {"tri.bin", "../../gone.bin", LT_NOT_FOUND, "gone.bin"},
        {"tri.bin", "cut.bin", LT_BAD_DATA, "'cut.bin' has 30 of its 248 bytes"},
        {"tri.bin", "lfs.bin", LT_BAD_DATA, "'lfs.bin': this is a Git LFS pointer"},
        {"\"2.0\"", "\"1.0\"", LT_UNSUPPORTED, "glTF 1.0"},
        {"\"nodes\"", "\"extensionsRequired\": [\"KHR_draco_mesh_compression\"], \"nodes\"", LT_UNSUPPORTED, "draco"},
        {"\"bufferView\": 0, \"componentType\"", "\"bufferView\": 0, \"byteOffset\": 240, \"componentType\"",
         LT_BAD_DATA, "past the end of its view"},
        {"\"byteOffset\": 244", "\"byteOffset\": 72", LT_BAD_DATA, "no such vertex"},
        {"\"joints\": [1, 2]", "\"joints\": [1]", LT_BAD_DATA, "no such joint"},
        {"\"children\": [2]", "\"children\": [1]", LT_BAD_DATA, "do not form a tree"},
        {"\"bufferView\": 0, \"componentType\": 5126, \"count\": 3", "\"componentType\": 5126, \"count\": 2000000000",
         LT_TOO_LARGE, "memory limit"},
    };
    static const Fault obj_faults[] = {
        {"v 1 0 0", "v 1,0 0 0", LT_BAD_DATA, "3:1: '1,0' is not a number"},
        {"3/3/1", "4/3/1", LT_BAD_DATA, "line 10: the corner '4/3/1' names a 'v'"},
        {" 3/3/1", "", LT_BAD_DATA, "fewer than three corners"},
        {"f 1", "l 1", LT_BAD_DATA, "no triangles"},
    };
    put_gltf("a.gltf", gltf_text);
    put("cut.bin", (LtBytes){gltf_buffer().data, 30});
    put_text("lfs.bin", LFS_POINTER);
    expect_faults(gltf_text, gltf_faults, LT_COUNT(gltf_faults));
    expect_faults(obj_text, obj_faults, LT_COUNT(obj_faults));
}

TEST(damaged_files_give_the_placeholder_cube) {
    const LtBytes png = put_png("tex.png", ORANGE);
    const LtBytes files[] = {make_glb(png), make_iqm(""), make_m3d(png, true), make_m3d(png, false),
                             bytes_of(gltf_text)};
    for (size_t i = 0; i < LT_COUNT(files); i++) expect_cuts_refused(&lt_model_type, files[i], files[i].size - 2);
    expect_accidents_refused(&lt_model_type, "glb");
    expect_refusal(&lt_model_type, "tex.png", LT_BAD_DATA, "PNG");

    const Model cube = lt_load_model(live.scope, "accident0.glb");
    const Color colors[] = {drawn_color(cube, 0.06f, 0.06f), drawn_color(cube, -0.06f, 0.06f)};
    assert_true(ColorIsEqual(colors[0], MAGENTA) != ColorIsEqual(colors[1], MAGENTA));
    assert_int_equal(lt_model_animations(live.scope, lt_model_id(live.store, "accident0.glb")).count, 0);
}

TEST(the_tool_shows_a_model_without_a_window) {
    put_gltf("a.gltf", gltf_text);
    const Run show = run("DISPLAY= '%s' show '%s' a.gltf", TOOL, live.folder);
    assert_contains(show.out, "\"triangles\": 1");
    assert_contains(show.out, "\"my tex.png\"");
    assert_contains(on_one_line(show.out), "{\"name\": \"rise\", \"keyframes\": 61}");
}

TEST(any_allocation_may_fail) {
    const LtBytes png = put_png("my tex.png", ORANGE);
    put("a.glb", make_glb(png));
    put("a.m3d", make_m3d(png, true));
    put("a.iqm", make_iqm(""));
    put_text("tri.obj", obj_text);
    put_text("tri.mtl", mtl_text);
    put("a.vox", make_vox(false));
    put("scene.vox", make_vox(true));
    const char *const names[] = {"a.glb", "a.m3d", "a.iqm", "tri.obj", "a.vox", "scene.vox"};
    for (size_t i = 0; i < LT_COUNT(names); i++) fail_each_allocation(&lt_model_type, names[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_draws_textured_and_plays_its_animation),
        cmocka_unit_test(made_files_load_as_in_raylib),
        cmocka_unit_test(real_skinned_models_load_as_in_raylib),
        cmocka_unit_test(nodes_place_their_meshes_and_a_mirror_image_still_faces_out),
        cmocka_unit_test(a_node_that_moves_without_a_skin_carries_its_mesh),
        cmocka_unit_test(a_mesh_may_have_more_vertices_than_16_bits_can_count),
        cmocka_unit_test(metalness_and_roughness_get_a_channel_each),
        cmocka_unit_test(textures_go_with_the_model_but_the_games_own_survives),
        cmocka_unit_test(memory_counts_both_copies_of_the_mesh_and_its_own_textures),
        cmocka_unit_test(editing_the_buffer_reloads_the_model_with_what_the_game_assigned),
        cmocka_unit_test(wrong_gltf_and_obj_are_refused_with_the_cause),
        cmocka_unit_test(damaged_files_give_the_placeholder_cube),
        cmocka_unit_test(the_tool_shows_a_model_without_a_window),
        cmocka_unit_test(a_misspelt_word_in_a_gltf_is_named),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_voxel_model_lies_where_raylib_puts_it),
        cmocka_unit_test(a_voxel_scene_shows_each_object_in_its_place),
        cmocka_unit_test(a_model_keeps_the_shader_and_the_texture_that_a_scope_which_has_gone_gave_it),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
