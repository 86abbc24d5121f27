/* A game that sets a locale with a decimal comma reads and writes the same numbers. */
#include "types/live_store.h"
#include "types/model_files.h"
#include "types/sheet_files.h"

#include "base/json.h"
#include "base/text.h"

#include <locale.h>

TEST(models_have_their_fractions) {
    write_png(live.folder, "my tex.png", 2, 2, RED);
    put("tri.bin", gltf_buffer());
    put_text("a.gltf", replaced(gltf_text, "\"skin\": 0", "\"translation\": [0, 0, 2.5e-1]"));
    put_text("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0.25\nv 1 0 0.25\nv 0 1 0.25\nf 1 2 3\n");
    put_text("a.mtl", "newmtl m\nKd 0.2 0 0\n");
    const Model gltf = lt_load_model(live.scope, "a.gltf"), obj = lt_load_model(live.scope, "a.obj");
    assert_string_equal(live.reports.all, "");
    assert_true(gltf.meshes[0].vertices[2] == 0.25f && obj.meshes[0].vertices[2] == 0.25f);
    assert_int_equal(obj.materials[obj.meshMaterial[0]].maps[MATERIAL_MAP_DIFFUSE].color.r, 51);
}

TEST(sheets_have_their_fractions) {
    write_png(live.folder, "hero.png", 12, 4, RED);
    write_png(live.folder, "art/hero.png", 70, 53, RED);
    put_text("hero.json", replaced(aseprite_json, "100", "62.5"));
    put_text("run.toml", frame_table);
    assert_true(lt_load_sheet(live.scope, "hero.json").frames[0].duration == 0.0625f);
    assert_true(lt_load_sheet(live.scope, "run.toml").frames[0].duration == 0.25f);
}

TEST(written_numbers_have_a_point) {
    LtBuffer out = {0};
    LtJson json = {0};
    lt_json_number(&json, NULL, 1234.5);
    lt_json_finish(&json, LT_JSON_ONE_LINE, &out);
    assert_string_equal(lt_buffer_string(&out), "1234.5");
    lt_buffer_free(&out);
    char size[LT_SIZE_TEXT];
    assert_string_equal(lt_format_size(size, 3800000), "3.8 MB");

    const char *log = format("%s/game.log", scratch_folder());
    open_live(live.folder, (LtStoreDesc){.log_file = log});
    assert_int_equal(read_text(log)[5], '.');
}

/* A system that has no German is given it, in a folder of its own. */
static bool use_german(void) {
    if (setlocale(LC_ALL, "de_DE.UTF-8")) return true;
    const char *folder = scratch_folder();
    if (run("localedef -i de_DE -f ISO-8859-1 '%s/comma'", folder).status != 0) return false;
    set_variable("LOCPATH", folder);
    return setlocale(LC_ALL, "comma") != NULL;
}

int main(void) {
    if (!use_german()) return SKIPPED;
    if (!lt_text_equal(format("%.1f", 0.5), "0,5")) return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(models_have_their_fractions),
        cmocka_unit_test(sheets_have_their_fractions),
        cmocka_unit_test(written_numbers_have_a_point),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
