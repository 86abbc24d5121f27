/* What glTF can say beyond plain meshes, and what becomes of it in raylib's structs. */
#include "types/gltf_builder.h"
#include "types/model_views.h"

#define ONE_NODE "'nodes':[{'mesh':0}]"
#define TEXTURE(image) "'textures':[{'source':0}],'images':[{'uri':'" image "'}]"
#define TEXTURED(members) "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0" members "}}}"

#define assert_vector(actual, ...) assert_floats_near((Vector3[]){actual}, (float[]){__VA_ARGS__}, 3)

/* Accessor 0 is a triangle at the origin that faces +z. Its UVs in accessor 1 are in the left half of an image, and
 * those in accessor 2 in the right half. */
static Gltf triangle(void) {
    Gltf gltf = {0};
    GLTF_FLOATS(&gltf, 3, 1, 0, 0, 0, 1, 0, 0, 0, 0);
    GLTF_FLOATS(&gltf, 2, 0.2F, 0.2F, 0.3F, 0.2F, 0.2F, 0.3F);
    GLTF_FLOATS(&gltf, 2, 0.7F, 0.2F, 0.8F, 0.2F, 0.7F, 0.3F);
    return gltf;
}

static const char *mesh_with(const char *attributes, const char *members) {
    return format("'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1%s}%s}]}]", attributes, members);
}

static void put_material(const char *path, const char *material, const char *members) {
    Gltf gltf = triangle();
    gltf_put(&gltf, path,
             format(ONE_NODE ",%s,'materials':[%s]%s%s", mesh_with(",'TEXCOORD_1':2", ",'material':0"), material,
                    members[0] ? "," : "", members));
}

static Color color_of(Model model) {
    return drawn_color(model, 0.2F, 0.2F);
}

/* ---- Materials ---- */

TEST(alpha_counts_only_as_the_alpha_mode_says) {
    put_png("t.png", (Color){255, 0, 0, 102});
    const char *base = "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}";
    put_material("opaque.gltf", format("{%s}", base), TEXTURE("t.png"));
    put_material("blend.gltf", format("{%s,'alphaMode':'BLEND'}", base), TEXTURE("t.png"));
    put_material("mask.gltf", format("{%s,'alphaMode':'MASK'}", base), TEXTURE("t.png"));
    put_material("low.gltf", format("{%s,'alphaMode':'MASK','alphaCutoff':0.3}", base), TEXTURE("t.png"));
    put_material("factor.gltf", "{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,0.1]}}", "");
    assert_color(color_of(load_clean("opaque.gltf")), PURE_RED);
    assert_in_range(color_of(load_clean("blend.gltf")).r, 100, 104);
    assert_int_equal(color_of(load_clean("mask.gltf")).r, 0);
    assert_color(color_of(load_clean("low.gltf")), PURE_RED);
    assert_color(color_of(load_clean("factor.gltf")), PURE_RED);
    assert_int_equal(texture_pixel(lt_load_texture(live.scope, "t.png"), 0, 0).a, 102);
}

TEST(a_texture_follows_its_transform_and_its_set_of_uvs) {
    static const struct {
        const char *material;
        bool is_green;
    } cases[] = {
        {TEXTURED(""), false},
        {TEXTURED(",'texCoord':1"), true},
        {TEXTURED(",'extensions':{'KHR_texture_transform':{'offset':[0,0],'scale':[1,1],'texCoord':0}}"), false},
        {TEXTURED(",'extensions':{'KHR_texture_transform':{'offset':[0.5,0]}}"), true},
        {TEXTURED(",'extensions':{'KHR_texture_transform':{'scale':[3,1]}}"), true},
        {TEXTURED(",'extensions':{'KHR_texture_transform':{'rotation':-1.5708}}"), true},
        {TEXTURED(",'extensions':{'KHR_texture_transform':{'rotation':1.5708}}"), false},
        {TEXTURED(",'extensions':{'KHR_texture_transform':{'texCoord':1}}"), true},
    };
    put_halves("t.png");
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        const char *name = format("%zu.gltf", i);
        put_material(name, cases[i].material, TEXTURE("t.png") ",'extensionsRequired':['KHR_texture_transform']");
        assert_color(color_of(load_clean(name)), cases[i].is_green ? PURE_GREEN : PURE_RED);
    }
}

TEST(a_sampler_sets_the_wrap_and_the_mipmaps) {
    const char *beyond = TEXTURED(",'extensions':{'KHR_texture_transform':{'offset':[1,0]}}");
    const char *texture = "'textures':[{'source':0,'sampler':0}],'images':[{'uri':'t.png'}],'samplers':";
    put_halves("t.png");
    put_material("repeat.gltf", beyond, format("%s[{}]", texture));
    put_material("clamp.gltf", beyond, format("%s[{'wrapS':33071}]", texture));
    put_material("mirror.gltf", beyond, format("%s[{'wrapS':33648,'minFilter':9987}]", texture));
    assert_color(color_of(load_clean("repeat.gltf")), PURE_RED);
    assert_color(color_of(load_clean("clamp.gltf")), PURE_GREEN);
    const Model mirror = load_clean("mirror.gltf");
    assert_color(color_of(mirror), PURE_GREEN);
    assert_int_equal(mirror.materials[1].maps[0].texture.mipmaps, 5);
}

TEST(colours_are_shown_as_the_editor_showed_them) {
    put_material("factor.gltf", "{'pbrMetallicRoughness':{'baseColorFactor':[0.2159,0.0513,0.5271,1]}}", "");
    Gltf gltf = triangle();
    GLTF_FLOATS(&gltf, 3, 0.2159F, 0.0513F, 0.5271F, 0.2159F, 0.0513F, 0.5271F, 0.2159F, 0.0513F, 0.5271F);
    gltf_put(&gltf, "vertex.gltf", format(ONE_NODE ",%s", mesh_with(",'COLOR_0':3", "")));
    assert_color_near(color_of(load_clean("factor.gltf")), ((Color){128, 64, 192, 255}), 1);
    assert_color_near(color_of(load_clean("vertex.gltf")), ((Color){128, 64, 192, 255}), 1);
    assert_color_near(color_of(load_clean("factor.gltf?colors=linear")), ((Color){55, 13, 134, 255}), 1);
}

TEST(only_a_double_sided_material_is_seen_from_behind) {
    put_material("one.gltf", "{}", "");
    put_material("two.gltf", "{'doubleSided':true}", "");
    assert_color(color_from_behind(load_clean("one.gltf"), 0.2F, 0.2F), BLACK);
    assert_color(color_from_behind(load_clean("two.gltf"), 0.2F, 0.2F), WHITE);
    assert_color(color_of(load_clean("two.gltf")), WHITE);
    assert_int_equal(load_clean("two.gltf?back_faces=0").meshes[0].triangleCount, 1);
}

TEST(an_image_that_cannot_be_used_is_left_out_of_a_model_that_loads) {
    put_halves("t.png");
    put("rough.webp", (LtBytes){(const unsigned char *)"RIFF\x14\0\0\0WEBPVP8L\0\0\0\0\0\0\0\0", 24});
    put_material("side.gltf",
                 "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':1}}}",
                 "'textures':[{'source':0},{'source':1}],'images':[{'uri':'t.png'},{'uri':'rough.webp'}]");
    put_material("inside.gltf", TEXTURED(""), "'textures':[{'source':0}],'images':[{'bufferView':0}]");
    put_material("none.gltf", TEXTURED(""), "'textures':[{}]");
    assert_color(color_of(load_flawed("side.gltf", "'rough.webp' was left out")), PURE_RED);
    assert_color(color_of(load_flawed("inside.gltf", "image 0 inside the model was left out")), WHITE);
    assert_color(color_of(load_flawed("none.gltf", "has no PNG, JPEG or WebP image")), WHITE);
}

/* ---- Meshes ---- */

TEST(indices_may_be_sparse) {
    Gltf gltf = triangle();
    const int places = GLTF_SHORTS(&gltf, 1, 1, 2);
    const int indices = gltf_view(&gltf, bytes_of("unused"),
                                  format("'componentType':5123,'count':3,'type':'SCALAR','sparse':{'count':2,'indices':"
                                         "{'bufferView':%d,'componentType':5123},'values':{'bufferView':%d}}",
                                         places, places));
    gltf_put(&gltf, "a.gltf", format(ONE_NODE ",%s", mesh_with("", format(",'indices':%d", indices))));
    assert_color(color_of(load_clean("a.gltf")), WHITE);
}

TEST(each_instance_is_drawn) {
    Gltf gltf = triangle();
    GLTF_FLOATS(&gltf, 3, 0, 0, 0, 2, 0, 0, 4, 0, 0);
    gltf_put(&gltf, "a.gltf",
             format("'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':3}}}}],%s",
                    mesh_with("", "")));
    const Model model = load_clean("a.gltf");
    assert_int_equal(model.meshes[0].triangleCount, 3);
    assert_color(drawn_color(model, 4.2F, 0.2F), WHITE);
    assert_color(drawn_color(model, 3.2F, 0.2F), BLACK);
}

static const char *animation(const char *name, int times, const char *path, const char *interpolation) {
    return format("{'name':'%s','samplers':[{'input':%d,'output':%d,'interpolation':'%s'}],"
                  "'channels':[{'sampler':0,'target':{'node':0,'path':'%s'}}]}",
                  name, times, times + 1, interpolation, path);
}

TEST(morph_targets_have_their_default_weights_and_animated_ones_are_named) {
    for (int is_animated = 0; is_animated < 2; is_animated++) {
        Gltf gltf = triangle();
        GLTF_FLOATS(&gltf, 3, 2, 0, 0, 0, 0, 0, 0, 0, 0);
        const int times = GLTF_FLOATS(&gltf, 1, 0, 1);
        GLTF_FLOATS(&gltf, 1, 0, 1);
        gltf_put(&gltf, is_animated ? "moving.gltf" : "still.gltf",
                 format("'nodes':[{'mesh':0,'weights':[0.25]}],%s,'animations':[%s]",
                        mesh_with("", ",'targets':[{'POSITION':3}]"),
                        is_animated ? animation("smile", times, "weights", "LINEAR") : ""));
    }
    assert_floats_near(load_clean("still.gltf").meshes[0].vertices, (float[]){1.5F, 0, 0}, 3);
    assert_floats_near(load_flawed("moving.gltf", "morph").meshes[0].vertices, (float[]){1.5F, 0, 0}, 3);
}

TEST(a_mesh_too_large_for_one_upload_draws_whole) {
    enum { TRIANGLES = 30000 };
    float(*positions)[9] = calloc(TRIANGLES, sizeof *positions);
    require(positions);
    memcpy(positions[0], (float[]){1, 0, 0, 0, 1, 0, 0, 0, 0}, sizeof *positions);
    memcpy(positions[TRIANGLES - 1], (float[]){3, 0, 0, 2, 1, 0, 2, 0, 0}, sizeof *positions);
    Gltf gltf = {0};
    gltf_floats(&gltf, 3, (const float *)positions, (size_t)TRIANGLES * 9);
    free(positions);
    gltf_put(&gltf, "a.gltf", ONE_NODE ",'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]");
    const Model model = load_clean("a.gltf");
    assert_color(drawn_color(model, 0.2F, 0.2F), WHITE);
    assert_color(drawn_color(model, 1.2F, 0.2F), BLACK);
    assert_color(drawn_color(model, 2.2F, 0.2F), WHITE);
}

/* ---- Animations ---- */

TEST(an_animation_is_found_by_its_whole_name_and_reaches_its_last_key) {
    const char *idle = "CharacterArmature|CharacterArmature|Idle", *run = "CharacterArmature|CharacterArmature|Run";
    Gltf gltf = triangle();
    const int still = GLTF_FLOATS(&gltf, 1, 0, 1);
    GLTF_FLOATS(&gltf, 3, 0, 0, 0, 0, 0, 0);
    const int moving = GLTF_FLOATS(&gltf, 1, 0, 7.0F / 24);
    GLTF_FLOATS(&gltf, 3, 0, 0, 0, 9, 0, 0);
    gltf_put(&gltf, "a.gltf",
             format(ONE_NODE ",%s,'animations':[%s,%s,%s]", mesh_with("", ""),
                    animation(idle, still, "translation", "LINEAR"), animation(run, moving, "translation", "LINEAR"),
                    animation("step", moving, "translation", "STEP")));
    load_clean("a.gltf");
    assert_vector(vertex_after("a.gltf", run, 0), 10, 0, 0);
    assert_vector(vertex_after("a.gltf", idle, 0), 1, 0, 0);
    assert_vector(vertex_after("a.gltf", "step", 0), 10, 0, 0);
}

TEST(a_node_may_grow_from_nothing) {
    Gltf gltf = triangle();
    const int times = GLTF_FLOATS(&gltf, 1, 0, 1);
    GLTF_FLOATS(&gltf, 3, 0, 0, 0, 1, 1, 1);
    gltf_put(&gltf, "a.gltf",
             format("'nodes':[{'mesh':0,'scale':[0,0,0]}],%s,'animations':[%s]", mesh_with("", ""),
                    animation("pop", times, "scale", "LINEAR")));
    assert_color(color_of(load_clean("a.gltf")), BLACK);
    assert_vector(vertex_after("a.gltf", "pop", 0), 1, 0, 0);
}

/* Joint number n is bound at the origin, and rests at x = n. Vertex v has the joints and weights from position 8v. */
static void put_skin(const char *path, int joint_count, const uint16_t *joints, const float *weights, size_t count) {
    LtBuffer nodes = {0}, numbers = {0}, binds = {0};
    for (int i = 0; i < joint_count; i++) {
        lt_buffer_printf(&nodes, ",{'name':'j%d','translation':[%d,0,0]}", i, i);
        lt_buffer_printf(&numbers, "%s%d", i ? "," : "", i + 1);
        lt_buffer_append(&binds, (float[16]){[0] = 1, [5] = 1, [10] = 1, [15] = 1}, sizeof(float[16]));
    }
    Gltf gltf = {0};
    static const float zeros[300 * 4];
    gltf_floats(&gltf, 3, zeros, count * 3);
    for (size_t set = 0; set < 2; set++) {
        uint16_t set_joints[LT_COUNT(zeros)];
        float set_weights[LT_COUNT(zeros)];
        for (size_t i = 0; i < count * 4; i++) {
            set_joints[i] = joints[i / 4 * 8 + set * 4 + i % 4];
            set_weights[i] = weights[i / 4 * 8 + set * 4 + i % 4];
        }
        gltf_shorts(&gltf, 4, set_joints, count * 4);
        gltf_floats(&gltf, 4, set_weights, count * 4);
    }
    gltf_floats(&gltf, 16, (const float *)binds.data, binds.size / sizeof(float));
    lt_buffer_free(&binds);
    gltf_put(
        &gltf, path,
        format("'nodes':[{'mesh':0,'skin':0}%s],'skins':[{'joints':[%s],'inverseBindMatrices':5}],'meshes':[{"
               "'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4}}]}]",
               keep_bytes(&nodes).data, keep_bytes(&numbers).data));
}

TEST(a_vertex_keeps_its_four_heaviest_weights) {
    put_skin("a.gltf", 5, (uint16_t[24]){0, 1, 2, 3, 4}, (float[24]){0.1F, 0.2F, 0.2F, 0.2F, 0.3F}, 3);
    const float x = (0.2F * (1 + 2 + 3) + 0.3F * 4) / 0.9F;
    assert_floats_near(load_flawed("a.gltf", "heaviest four").meshes[0].animVertices, &x, 1);
}

TEST(bones_past_the_limit_are_named_and_those_that_move_vertices_go_first) {
    uint16_t joints[258 * 8] = {0};
    float weights[258 * 8] = {0};
    for (size_t i = 0; i < 258; i++) {
        joints[i * 8] = (uint16_t)(256 - i % 257);
        weights[i * 8] = 1;
    }
    put_skin("few.gltf", 257, joints, weights, 3);
    put_skin("all.gltf", 257, joints, weights, 258);
    const Model few = load_flawed("few.gltf", "it has 257 bones, and raylib can skin with 256");
    assert_floats_near(few.meshes[0].animVertices, (float[]){256}, 1);
    assert_int_equal(load_flawed("all.gltf", "257 bones move its vertices").skeleton.boneCount, 256);
}

/* ---- Files from other programs ---- */

TEST(the_public_samples_draw_as_their_editors_show_them) {
    const char *folder = test_data("faults");
    if (!folder) skip();
    open_live(folder, (LtStoreDesc){0});
    assert_int_equal(load_clean("gltf-bad-side-map/lamp.gltf").meshes[0].triangleCount, 1);
    assert_color(color_of(load_clean("gltf-identity-transform/crate.gltf")), PURE_RED);
    assert_color(color_of(load_clean("gltf-uv-offset/crate.gltf")), PURE_GREEN);
    assert_color(color_of(load_clean("gltf-uv1/sign.gltf")), PURE_GREEN);
    assert_int_equal(color_of(load_clean("gltf-opaque-alpha/a.gltf")).a, 255);
    assert_color(color_from_behind(load_clean("gltf-double-sided/two-sided.gltf"), 0.2F, 0.2F), PURE_RED);
    assert_int_equal(load_clean("gltf-instancing/instances.gltf").meshes[0].triangleCount, 6);
    assert_int_equal(load_clean("gltf-sparse-indices/triangle.gltf").meshes[0].triangleCount, 1);
    assert_color_near(color_of(load_clean("gltf-linear-colour/linear.gltf")), ((Color){128, 64, 192, 255}), 1);
    assert_color_near(color_of(load_clean("gltf-linear-colour/linear-vertex.gltf")), ((Color){128, 64, 192, 255}), 1);
    const Texture2D photo = load_clean("gltf-exif/exif.gltf").materials[1].maps[0].texture;
    assert_color_near(texture_pixel(photo, 0, 0), PURE_RED, 8);
}

static Vector3 vertex_after_first(const char *name, int mesh) {
    lt_load_model(live.scope, name);
    const LtModelAnimations all = lt_model_animations(live.scope, lt_model_id(live.store, name));
    require(all.count > 0);
    return vertex_after(name, all.items[0].name, mesh);
}

TEST(the_public_samples_end_in_the_poses_that_the_specification_gives) {
    const char *folder = test_data("faults");
    if (!folder) skip();
    open_live(folder, (LtStoreDesc){0});
    assert_vector(vertex_after("gltf-long-names/hero.gltf", "CharacterArmature|CharacterArmature|Run", 0), 6, 0, 0);
    assert_vector(vertex_after_first("gltf-prop-and-skin/room.gltf", 0), 3, 0, 0);
    assert_vector(vertex_after_first("gltf-rest-pose/arm.gltf", 0), 1, 0, 0);
    assert_vector(vertex_after_first("gltf-zero-scale/pop.gltf", 0), 1, 0, 0);
    assert_vector(vertex_after_first("gltf-parent-scale/mirrored.gltf", 0), 0, 1, 0);
    assert_float_equal(vertex_after("gltf-last-key/end.gltf", "go", 0).x, 10, 0.001);
    assert_float_equal(vertex_after("gltf-last-key/end-step.gltf", "go", 0).x, 10, 0.001);
    assert_string_equal(live.reports.all, "");
    load_flawed("gltf-parent-scale/stretched.gltf", "shears");
    assert_vector(vertex_after_first("gltf-parent-scale/stretched.gltf", 0), 0, 1, 0);
    load_flawed("gltf-five-weights/cloth.gltf", "heaviest four");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alpha_counts_only_as_the_alpha_mode_says),
        cmocka_unit_test(a_texture_follows_its_transform_and_its_set_of_uvs),
        cmocka_unit_test(a_sampler_sets_the_wrap_and_the_mipmaps),
        cmocka_unit_test(colours_are_shown_as_the_editor_showed_them),
        cmocka_unit_test(only_a_double_sided_material_is_seen_from_behind),
        cmocka_unit_test(an_image_that_cannot_be_used_is_left_out_of_a_model_that_loads),
        cmocka_unit_test(indices_may_be_sparse),
        cmocka_unit_test(each_instance_is_drawn),
        cmocka_unit_test(morph_targets_have_their_default_weights_and_animated_ones_are_named),
        cmocka_unit_test(a_mesh_too_large_for_one_upload_draws_whole),
        cmocka_unit_test(an_animation_is_found_by_its_whole_name_and_reaches_its_last_key),
        cmocka_unit_test(a_node_may_grow_from_nothing),
        cmocka_unit_test(a_vertex_keeps_its_four_heaviest_weights),
        cmocka_unit_test(bones_past_the_limit_are_named_and_those_that_move_vertices_go_first),
        cmocka_unit_test(the_public_samples_draw_as_their_editors_show_them),
        cmocka_unit_test(the_public_samples_end_in_the_poses_that_the_specification_gives),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
