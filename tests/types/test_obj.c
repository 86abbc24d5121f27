#include "types/model_files.h"
#include "types/model_views.h"

#include "base/file.h"

#include <raymath.h>

TEST(an_obj_its_mtl_and_its_image_draw_from_a_zip) {
    char before[LT_SYSTEM_PATH_SIZE];
    char after[LT_SYSTEM_PATH_SIZE];
    put_png("models/my tex.png", ORANGE);
    put_text("models/tri.obj", obj_text);
    put_utf16("models/tri.mtl", mtl_text);
    const char *zip = format("%s/models.zip", scratch_folder());
    assert_int_equal(run("cd '%s' && zip -q0r '%s' models", live.folder, zip).status, 0);
    open_live(zip, (LtStoreDesc){0});
    require(lt_working_folder(before));
    assert_color(drawn_color(lt_load_model(live.scope, "models/tri.obj"), 0.2f, 0.2f), ORANGE);
    require(lt_working_folder(after));
    assert_string_equal(before, after);
    assert_int_equal(live.reports.count, 0);
}

/* A star has a corner that points inwards between each two that point out. */
TEST(polygons_of_any_size_cover_just_their_area) {
    static const int counts[] = {4, 6, 8, 12, 32, 1000};
    for (size_t i = 0; i < 2 * LT_COUNT(counts); i++) {
        const int count = counts[i / 2];
        const float inner = i % 2 ? 0.3f : 1;
        LtBuffer text = {0};
        for (int k = 0; k < count; k++) {
            const Vector2 corner = Vector2Rotate((Vector2){k % 2 ? inner : 1, 0}, 2 * PI * (float)k / (float)count);
            lt_buffer_printf(&text, "v %de-6 %de-6 0\n", (int)(corner.x * 1e6f), (int)(corner.y * 1e6f));
        }
        lt_buffer_append_string(&text, "f");
        for (int k = count; k > 0; k--) lt_buffer_printf(&text, k % 5 ? " -%d" : " \\\r\n-%d", k);
        put(format("%zu.obj", i), keep_bytes(&text));

        const Mesh mesh = lt_load_model(live.scope, format("%zu.obj", i)).meshes[0];
        assert_int_equal(mesh.triangleCount, count - 2);
        float area = 0;
        for (const Vector3 *v = (const Vector3 *)mesh.vertices; v < (const Vector3 *)mesh.vertices + mesh.vertexCount;
             v += 3) {
            area += fabsf(Vector3CrossProduct(Vector3Subtract(v[1], v[0]), Vector3Subtract(v[2], v[0])).z) / 2;
        }
        assert_float_equal(area, (float)count * inner * sinf(2 * PI / (float)count) / 2, 0.001f);
    }
    assert_int_equal(live.reports.count, 0);
}

TEST(an_obj_may_lack_all_but_positions_or_have_colours) {
    put_text("bare.obj", "# a comment \\\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvn -nan(ind) 0 0\nf 1//1 2//1 3//1 # the end");
    put_text("red.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n");
    const Model bare = lt_load_model(live.scope, "bare.obj");
    assert_color(drawn_color(bare, 0.2f, 0.2f), WHITE);
    assert_floats_near(bare.meshes[0].normals, &(Vector3){0, 0, 1}, 3);
    assert_color(drawn_color(lt_load_model(live.scope, "red.obj"), 0.2f, 0.2f), ((Color){255, 0, 0, 255}));
    assert_int_equal(live.reports.count, 0);
}

TEST(a_missing_mtl_or_image_is_reported_and_shows_once_it_is_there) {
    open_live(live.folder, (LtStoreDesc){.hot_reload = true});
    put_text("tri.obj", obj_text);
    const LtModelId id = lt_model_id(live.store, "tri.obj");
    assert_color(drawn_color(lt_load_model(live.scope, "tri.obj"), 0.2f, 0.2f), WHITE);
    assert_contains(live.reports.last, "'tri.mtl', were not found");

    put_text("tri.mtl", replaced(mtl_text, "my tex", "D:\\art\\my tex"));
    update_until(live.store, lt_model(live.scope, id).materials[0].maps[0].texture.width > 2);
    assert_contains(live.reports.last, "texture 'my tex.png'");
    put_png("my tex.png", ORANGE);
    update_until(live.store, lt_model(live.scope, id).materials[0].maps[0].texture.width == 2);
    assert_color(drawn_color(lt_model(live.scope, id), 0.2f, 0.2f), ORANGE);
}

static const char *put_with_material(const char *statements) {
    static int count;
    put_text(format("%d.mtl", ++count), format("newmtl skin\n%s\n", statements));
    put_text(format("%d.obj", count), replaced(obj_text, "tri.mtl", format("%d.mtl", count)));
    return format("%d.obj", count);
}

static Color color_with(const char *statements) {
    return drawn_color(load_clean(put_with_material(statements)), 0.3f, 0.1f);
}

TEST(the_options_of_a_map_are_applied_or_named) {
    put_halves("t.png");
    assert_color(color_with("map_Kd -bm 1 -blendu on t.png"), PURE_RED);
    assert_color(color_with("map_Kd -s 2 1 1 t.png"), PURE_GREEN);
    assert_color(color_with("map_Kd -o 0.5 t.png"), PURE_GREEN);
    assert_color(color_with("map_Kd -o 1 0 0 t.png"), PURE_RED);
    assert_color(color_with("map_Kd -o 1 0 0 -clamp on t.png"), PURE_GREEN);
    load_flawed(put_with_material("map_Kd -mm 0.2 1 t.png"), "line 2: raylib has nothing like the option '-mm 0.2'");
    load_flawed(put_with_material("map_Kd t.png\nmap_d alpha.png"), "no map_d, so 'alpha.png' was left out");
}

TEST(transparency_is_read_in_both_of_its_forms) {
    assert_int_equal(load_clean(put_with_material("d 0.2")).materials[0].maps[0].color.a, 51);
    assert_int_equal(load_clean(put_with_material("Tr 0.8")).materials[0].maps[0].color.a, 51);
    assert_int_equal(load_clean(put_with_material("d 0.2\nTr 0.2")).materials[0].maps[0].color.a, 51);
    assert_int_equal(load_clean(put_with_material("Tr 1")).materials[0].maps[0].color.a, 255);
}

TEST(a_sloppy_line_is_named_and_the_rest_loads) {
    static const char *const flaws[][3] = {
        {"f 1/1/1", "f 1 2\nf 1/1/1", "line 10: the face has fewer than three corners"},
        {"f 1/1/1", "f 1 2 4\nf 1/1/1", "line 10: the corner '4' names a 'v'"},
        {"1/1/1 2/2/1 3/3/1", "1/0/1 2/0/1 3/0/1", "names a 'vt'"},
        {"v 1 0 0", "v 1 0", "line 3 has too few numbers"},
        {"tri.mtl", "lfs.mtl", "Git LFS"},
    };
    put_text("tri.mtl", "newmtl skin\n");
    put_text("lfs.mtl", LFS_POINTER);
    for (size_t i = 0; i < LT_COUNT(flaws); i++) {
        const char *name = format("%zu.obj", i);
        put_text(name, replaced(obj_text, flaws[i][0], flaws[i][1]));
        assert_color(drawn_color(load_flawed(name, flaws[i][2]), 0.2f, 0.2f), WHITE);
    }
}

TEST(each_of_20000_triangles_may_have_a_material_of_its_own) {
    enum { COUNT = 20000 };
    LtBuffer obj = {0}, mtl = {0};
    lt_buffer_append_string(&obj, "mtllib many.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n");
    for (int i = 0; i < COUNT; i++) {
        lt_buffer_printf(&obj, "usemtl m%d\nf 1 2 3\n", i);
        lt_buffer_printf(&mtl, "newmtl m%d\nKd %d 0 0\n", i, i % 2);
    }
    put("many.obj", keep_bytes(&obj));
    put("many.mtl", keep_bytes(&mtl));
    const Model model = load_clean("many.obj");
    assert_int_equal(model.meshCount, COUNT);
    assert_color(model.materials[model.meshMaterial[COUNT - 1]].maps[0].color, PURE_RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_its_mtl_and_its_image_draw_from_a_zip),
        cmocka_unit_test(polygons_of_any_size_cover_just_their_area),
        cmocka_unit_test(an_obj_may_lack_all_but_positions_or_have_colours),
        cmocka_unit_test(a_missing_mtl_or_image_is_reported_and_shows_once_it_is_there),
        cmocka_unit_test(the_options_of_a_map_are_applied_or_named),
        cmocka_unit_test(transparency_is_read_in_both_of_its_forms),
        cmocka_unit_test(a_sloppy_line_is_named_and_the_rest_loads),
        cmocka_unit_test(each_of_20000_triangles_may_have_a_material_of_its_own),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
