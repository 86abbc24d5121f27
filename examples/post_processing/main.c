/* Post-processing: `present` puts each finished frame in the window through a shader. The scene knows nothing of it. */
#include "assets.h"

#include <lantern/lantern.h>

#include <math.h>

enum { WIDTH = 640, HEIGHT = 360 };

static bool has_effect = true;

static void update(LtScene *scene) {
    if (IsKeyPressed(KEY_SPACE)) has_effect = !has_effect;
    if (IsKeyPressed(KEY_ESCAPE)) lt_scene_quit(scene);
}

static void draw(LtScene *scene) {
    (void)scene;
    const float angle = (float)GetTime() / 3;
    BeginMode3D((Camera3D){.position = {7 * cosf(angle), 3, 7 * sinf(angle)}, .up = {0, 1, 0}, .fovy = 45});
    DrawGrid(10, 1);
    DrawCube((Vector3){0, 1, 0}, 1.4F, 2, 1.4F, ORANGE);
    DrawCubeWires((Vector3){0, 1, 0}, 1.4F, 2, 1.4F, MAROON);
    EndMode3D();
}

static void draw_over(LtGame *game) {
    (void)game;
    DrawText(TextFormat("Space turns the effect %s", has_effect ? "off" : "on"), 40, 30, 20, RAYWHITE);
}

/* `main` names this function, so the shader is loaded before it first runs. */
static void present(LtGame *game, const LtPresentation *frame) {
    LtScope *assets = lt_game_assets(game);
    lt_shader_set_float(assets, SHADER_OLD_SCREEN, "lines", HEIGHT / 3.0F);
    if (has_effect) BeginShaderMode(lt_shader(assets, SHADER_OLD_SCREEN));
    DrawTexturePro(frame->texture, frame->source, frame->destination, (Vector2){0}, 0, WHITE);
    if (has_effect) EndShaderMode();
}

static const LtSceneDef cube_scene = {.name = "cube", .update = update, .draw = draw};

int main(void) {
    return lt_run(&(LtGameDesc){
        .title = "Post-processing",
        .width = WIDTH,
        .height = HEIGHT,
        .scaling = LT_SCALING_SHARP,
        .background = {40, 56, 130, 255},
        .catalog = &assets_catalog,
        .first_scene = &cube_scene,
        .store = {.hot_reload = !lt_is_release(assets_catalog.root)},
        .draw_over = draw_over,
        .present = present,
    });
}
