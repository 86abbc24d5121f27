/* Playing a level: the player's moves, and the words and buttons around the pond. Its argument is the level's number.
 */
#include "art.h"
#include "ui.h"
#include "world.h"

#include <raymath.h>

enum { UNDO, RESTART, PAUSE };

/* Undo is pressed again and again, so Restart is far from it. */
static const Button buttons[] = {
    [UNDO] = {WORDS("Undo"), {16, 12, 124, 62}, {160, 880, 220, 68}},
    [RESTART] = {WORDS("Restart"), {676, 12, 124, 62}, {16, 12, 160, 68}},
    [PAUSE] = {WORDS("Pause"), {820, 12, 124, 62}, {364, 12, 160, 68}},
};

static const float shortest_swipe = 30;

static Vector2 nearest_direction(Vector2 way) {
    return fabsf(way.x) > fabsf(way.y) ? (Vector2){copysignf(1, way.x), 0} : (Vector2){0, copysignf(1, way.y)};
}

/* A swipe gives its own direction, and a click or a tap the one toward it. */
static Vector2 stroked_direction(const Puzzle *puzzle, Cell flame) {
    const Rectangle pond = {0, 90, whole_screen().width, either(450, 780)};
    Vector2 from, to;
    if (!is_stroked(pond, &from, &to)) return Vector2Zero();
    if (Vector2Distance(from, to) >= shortest_swipe) return nearest_direction(Vector2Subtract(to, from));
    if (CheckCollisionPointRec(from, board_box(puzzle, flame))) return Vector2Zero();
    return nearest_direction(Vector2Subtract(from, board_position(puzzle, flame)));
}

static void hop(World *world, Vector2 direction) {
    world_hop(world, board_step(world_path_end(world), direction));
}

static void enter(LtScene *scene) {
    const int *level = scene->args;
    world_start(scene->parent, *level);
}

static void update(LtScene *scene) {
    World *world = scene->parent->state;
    if (lt_scene_is_changing(scene)) return;
    if (puzzle_is_won(&world->puzzle)) {
        if (world->rest > 0.3f) lt_scene_switch(scene, &win_scene, NULL);
        return;
    }

    if (update_button(scene, buttons[UNDO], KEY_Z)) world_undo(world);
    if (update_button(scene, buttons[RESTART], KEY_R)) world_start(scene->parent, world->level);
    if (update_button(scene, buttons[PAUSE], KEY_ESCAPE)) {
        lt_scene_push(scene, &pause_scene, &(LtSwitch){.draw_below = true});
    }

    for (int key = GetKeyPressed(); key != KEY_NULL; key = GetKeyPressed()) hop(world, direction_of(key));
    hop(world, stroked_direction(&world->puzzle, world_path_end(world)));
}

static const char *hint_for(const World *world) {
    const Puzzle *puzzle = &world->puzzle;
    if (puzzle_is_lost(puzzle) && puzzle->wick == 0) return WORDS("Out of wick. Undo a hop, or restart.");
    if (puzzle_is_lost(puzzle)) return WORDS("No way to go. Undo a hop, or restart.");
    if (world->level > 0 || world->hops > 0) return puzzle->hint;
    return is_touch_screen() ? WORDS("To hop, tap a stone or swipe.")
                             : WORDS("To hop, click a stone or use the arrow keys.");
}

static void draw(LtScene *scene) {
    const World *world = scene->parent->state;
    const Puzzle *puzzle = &world->puzzle;
    LtScope *assets = scene->assets;

    const Vector2 way = Vector2Subtract(GetMousePosition(), board_position(puzzle, puzzle->flame));
    const Cell pointed = board_step(puzzle->flame, nearest_direction(way));
    if (IsCursorOnScreen() && puzzle_can_hop(puzzle, pointed) && is_pointed_at(board_box(puzzle, pointed))) {
        draw_glow(assets, board_position(puzzle, pointed), 56, CREAM, 0.4f);
    }
    draw_heading(assets, translate(assets, puzzle->name), centred_at(42, 120), 40, CREAM);
    for (int i = 0; i < COUNT(buttons); i++) draw_button(assets, buttons[i], is_pointed_at(box_of(buttons[i])));
    draw_text(assets, translate(assets, hint_for(world)), centred_at(500, 836), puzzle_is_lost(puzzle) ? AMBER : MIST);
}

const LtSceneDef level_scene = {
    .name = "level",
    .parent = &world_scene,
    .enter = enter,
    .update = update,
    .draw = draw,
};
