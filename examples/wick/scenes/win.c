/* The win screen. The pond stays as the level left it, because it belongs to their parent. */
#include "art.h"
#include "ui.h"
#include "world.h"

typedef struct Win {
    const Button *buttons;
    int button_count, focus;
    float age, next_firework; /* seconds */
} Win;

enum { LEVELS, ONWARD };

static const Button buttons[] = {
    [LEVELS] = {WORDS("Levels"), {300, 462, 170, 62}, {30, 860, 232, 72}},
    [ONWARD] = {WORDS("Onward"), {490, 462, 170, 62}, {278, 860, 232, 72}},
};
static const Button last_buttons[] = {[LEVELS] = {WORDS("Levels"), {395, 462, 170, 62}, {154, 860, 232, 72}}};

static bool is_last(const World *world) {
    return world->level == LEVEL_COUNT - 1;
}

static void enter(LtScene *scene) {
    Win *win = scene->state;
    const World *world = scene->parent->state;
    win->buttons = is_last(world) ? last_buttons : buttons;
    win->button_count = is_last(world) ? COUNT(last_buttons) : COUNT(buttons);
    win->focus = win->button_count - 1;
    player_of(scene)->solved[world->level] = true;
    player_save(scene->game);
}

static void update(LtScene *scene) {
    Win *win = scene->state;
    World *world = scene->parent->state;
    win->age += GetFrameTime();
    if (win->age > win->next_firework) {
        /* Sparks rise, so they start well below the score. */
        const Rectangle screen = whole_screen();
        const Vector2 at = {(float)GetRandomValue(60, (int)screen.width - 60),
                            screen.height * (float)GetRandomValue(45, 75) / 100};
        sparks_add(&world->sparks, at, 24, 240, GetRandomValue(0, 1) ? AMBER : player_of(scene)->skin->glow);
        win->next_firework = win->age + 0.3f;
    }

    const int pressed = update_buttons(scene, win->buttons, win->button_count, &win->focus);
    if (pressed == ONWARD) {
        go_to_level(scene, world->level + 1);
    } else if (pressed != NO_BUTTON || IsKeyPressed(KEY_ESCAPE)) {
        go_to(scene, &menu_scene);
    }
}

static void draw(LtScene *scene) {
    const Win *win = scene->state;
    const World *world = scene->parent->state;
    const float shown = ease_out(win->age / 0.5f);
    const char *cheer = is_last(world) ? WORDS("Good night, little flame") : WORDS("All alight!");
    const char *all_lit = lt_translate_count(lt_scope_store(scene->assets), "Every candle in %d hop",
                                             "Every candle in %d hops", (unsigned long)world->hops);
    const char *score = TextFormat(all_lit, world->hops);
    draw_heading(scene->assets, translate(scene->assets, cheer), centred_at(20 + 30 * shown, 50 + 30 * shown), 60,
                 Fade(CREAM, shown));
    draw_text(scene->assets, score, centred_at(98, 138), Fade(AMBER, shown));
    draw_buttons(scene->assets, win->buttons, win->button_count, win->focus);
}

const LtSceneDef win_scene = {
    .name = "win",
    .parent = &world_scene,
    .state_size = sizeof(Win),
    .enter = enter,
    .update = update,
    .draw = draw,
};
