#include "types/model_views.h"

#include <math.h>

LtBytes put_png(const char *path, Color color) {
    return read_file(write_png(live.folder, path, 2, 2, color));
}

void put_halves(const char *path) {
    Image image = GenImageColor(16, 16, PURE_RED);
    ImageDrawRectangle(&image, 8, 0, 8, 16, PURE_GREEN);
    assert_true(ExportImage(image, format("%s/%s", live.folder, path)));
    UnloadImage(image);
}

static Color color_from(Model model, Vector3 eye) {
    BeginDrawing();
    ClearBackground(BLACK);
    BeginMode3D((Camera3D){eye, {eye.x, eye.y, 0}, {0, 1, 0}, 4, CAMERA_ORTHOGRAPHIC});
    DrawModel(model, (Vector3){0}, 1, WHITE);
    EndMode3D();
    const Color color = screen_pixel(WINDOW_WIDTH / 2, WINDOW_HEIGHT / 2);
    EndDrawing();
    return color;
}

Color drawn_color(Model model, float x, float y) {
    return color_from(model, (Vector3){x, y, 5});
}

Color color_from_behind(Model model, float x, float y) {
    return color_from(model, (Vector3){x, y, -5});
}

void assert_floats_near(const void *actual, const void *expected, size_t count) {
    require(actual && expected);
    for (size_t i = 0; i < count; i++) {
        const float got = ((const float *)actual)[i], wanted = ((const float *)expected)[i];
        if (!(fabsf(got - wanted) <= 0.005F)) fail_msg("number %zu is %g, and should be %g", i, got, wanted);
    }
}

Model load_clean(const char *name) {
    live.reports = (Reports){0};
    const Model model = lt_load_model(live.scope, name);
    assert_string_equal(live.reports.all, "");
    return model;
}

Model load_flawed(const char *name, const char *part) {
    live.reports = (Reports){0};
    const Model model = lt_load_model(live.scope, name);
    assert_contains(live.reports.all, part);
    if (live.reports.count != 1) fail_msg("more than one report: %s", live.reports.all);
    assert_int_equal(lt_asset_status(live.scope, lt_model_id(live.store, name)), LT_OK);
    return model;
}

Vector3 vertex_after(const char *name, const char *animation, int mesh) {
    const Model model = lt_load_model(live.scope, name);
    const ModelAnimation played = lt_model_animation(live.scope, lt_model_id(live.store, name), animation);
    require(played.keyframeCount > 0 && mesh < model.meshCount && model.meshes[mesh].animVertices);
    UpdateModelAnimation(model, played, (float)(played.keyframeCount - 1));
    const float *vertex = model.meshes[mesh].animVertices;
    return (Vector3){vertex[0], vertex[1], vertex[2]};
}
