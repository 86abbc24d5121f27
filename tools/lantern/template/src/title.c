#include "assets.h"
#include "scenes.h"

static void draw_centred(const char *text, int y, int size, Color color) {
    DrawText(text, (WIDTH - MeasureText(text, size)) / 2, y, size, color);
}

static void update(LtScene *scene) {
    if (IsKeyPressed(KEY_ENTER) || IsKeyPressed(KEY_SPACE) || IsMouseButtonPressed(MOUSE_BUTTON_LEFT)) {
        lt_scene_switch(scene, &play_scene, &(LtSwitch){.fade = 0.4f});
    }
}

static void draw(LtScene *scene) {
    const Texture2D hero = lt_texture(scene->assets, TEX_HERO);
    draw_centred("@NAME@", 110, 60, RAYWHITE);
    DrawTexture(hero, (WIDTH - hero.width) / 2, 210, WHITE);
    draw_centred("Press Enter or click", 400, 20, GOLD);
}

const LtSceneDef title_scene = {.name = "title", .update = update, .draw = draw};
