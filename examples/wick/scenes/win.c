/* The win screen. The pond stays as the level left it, because it belongs to their parent. */
#include "art.h"
#include "ui.h"
#include "world.h"

typedef struct Win {
    int focus;
    float age, next_firework; /* seconds */
} Win;

enum { ONWARD, LEVELS };

static const Button buttons[] = {
    [ONWARD] = {WORDS("Onward"), {490, 470, 170, 48}},
    [LEVELS] = {WORDS("Levels"), {300, 470, 170, 48}},
};

static void enter(LtScene *scene) {
    const World *world = scene->parent->state;
    player_of(scene)->solved[world->level] = true;
    player_save(scene->game);
}

static void update(LtScene *scene) {
    Win *win = scene->state;
    World *world = scene->parent->state;
    win->age += GetFrameTime();
    if (win->age > win->next_firework) {
        const Vector2 at = {(float)GetRandomValue(160, WIDTH - 160), (float)GetRandomValue(90, 200)};
        sparks_add(&world->sparks, at, 24, 240, GetRandomValue(0, 1) ? AMBER : player_of(scene)->skin->glow);
        win->next_firework = win->age + 0.3f;
    }

    const int pressed = update_buttons(scene, buttons, COUNT(buttons), &win->focus);
    if (pressed == ONWARD && world->level + 1 < LEVEL_COUNT) {
        go_to_level(scene, world->level + 1);
    } else if (pressed != NO_BUTTON || IsKeyPressed(KEY_ESCAPE)) {
        go_to(scene, &menu_scene);
    }
}

static void draw(LtScene *scene) {
    const Win *win = scene->state;
    const World *world = scene->parent->state;
    const float shown = ease_out(win->age / 0.5f);
    const char *cheer = world->level + 1 < LEVEL_COUNT ? WORDS("All alight!") : WORDS("Good night, little flame");
    const char *all_lit = lt_translate_count(lt_scope_store(scene->assets), "Every candle in %d hop",
                                             "Every candle in %d hops", (unsigned long)world->hops);
    const char *score = TextFormat(all_lit, world->hops);
    draw_heading(scene->assets, translate(scene->assets, cheer), (Vector2){WIDTH / 2.0f, 20 + 30 * shown}, 60,
                 Fade(CREAM, shown));
    draw_text(scene->assets, score, (Vector2){WIDTH / 2.0f, 98}, Fade(AMBER, shown));
    draw_buttons(scene->assets, buttons, COUNT(buttons), win->focus);
}

const LtSceneDef win_scene = {
    .name = "win",
    .parent = &world_scene,
    .state_size = sizeof(Win),
    .enter = enter,
    .update = update,
    .draw = draw,
};
