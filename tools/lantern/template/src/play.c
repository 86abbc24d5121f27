#include "assets.h"
#include "scenes.h"

#include <raymath.h>

/* Lantern gives the scene one of these, zeroed, as `scene->state`. */
typedef struct Play {
    Vector2 hero, star;
    int score;
} Play;

static Vector2 heading(Vector2 from) {
    if (IsMouseButtonDown(MOUSE_BUTTON_LEFT)) return Vector2Subtract(GetMousePosition(), from);
    return (Vector2){100 * (float)(IsKeyDown(KEY_RIGHT) - IsKeyDown(KEY_LEFT)),
                     100 * (float)(IsKeyDown(KEY_DOWN) - IsKeyDown(KEY_UP))};
}

static void draw_at(Texture2D texture, Vector2 centre) {
    DrawTexture(texture, (int)centre.x - texture.width / 2, (int)centre.y - texture.height / 2, WHITE);
}

static void enter(LtScene *scene) {
    Play *play = scene->state;
    play->hero = (Vector2){320, 270};
    play->star = (Vector2){640, 270};
}

static void update(LtScene *scene) {
    Play *play = scene->state;
    if (lt_scene_seconds_since_change(scene) < 0.3f) return; /* or a double click on the title would move the hero */
    const Vector2 step = Vector2ClampValue(heading(play->hero), 0, 420 * GetFrameTime());
    play->hero = Vector2Clamp(Vector2Add(play->hero, step), Vector2Zero(), (Vector2){WIDTH, HEIGHT});

    if (Vector2Distance(play->hero, play->star) < 60) {
        lt_sound_play(scene->assets, SND_CHIME, NULL);
        play->star = (Vector2){(float)GetRandomValue(60, WIDTH - 60), (float)GetRandomValue(100, HEIGHT - 60)};
        play->score++;
    }
    if (IsKeyPressed(KEY_ESCAPE)) lt_scene_switch(scene, &title_scene, &(LtSwitch){.fade = 0.4f});
}

static void draw(LtScene *scene) {
    const Play *play = scene->state;
    draw_at(lt_texture(scene->assets, TEX_STAR), play->star);
    draw_at(lt_texture(scene->assets, TEX_HERO), play->hero);
    DrawText(TextFormat("Stars: %d", play->score), 24, 20, 30, RAYWHITE);
}

/* There is no list of what to load: the build sees which ids these functions reach. */
const LtSceneDef play_scene = {
    .name = "play", .state_size = sizeof(Play), .enter = enter, .update = update, .draw = draw};
