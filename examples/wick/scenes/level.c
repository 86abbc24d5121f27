/* Playing a level: the player's moves, and the words and buttons around the pond. Its argument is the level's number.
 */
#include "art.h"
#include "ui.h"
#include "world.h"

#include <raymath.h>

typedef struct Level {
    Vector2 next_move; /* kept until the flame has landed, so that a quick key is not lost */
} Level;

enum { UNDO, RESTART, PAUSE };

static const Button buttons[] = {
    [UNDO] = {WORDS("Undo"), {20, 18, 96, 44}},
    [RESTART] = {WORDS("Restart"), {122, 18, 112, 44}},
    [PAUSE] = {WORDS("Pause"), {836, 18, 104, 44}},
};

static Cell step_from(Cell cell, Vector2 direction) {
    return (Cell){cell.x + (int)direction.x, cell.y + (int)direction.y};
}

/* The way from a cell toward the pointer, or zero if that is on the cell itself or among the buttons. */
static Vector2 pointed_direction(const Puzzle *puzzle, Cell from) {
    if (is_pointed_at(board_box(puzzle, from)) || !is_pointed_at((Rectangle){0, 90, WIDTH, HEIGHT}))
        return Vector2Zero();
    const Vector2 way = Vector2Subtract(GetMousePosition(), board_position(puzzle, from));
    return fabsf(way.x) > fabsf(way.y) ? (Vector2){copysignf(1, way.x), 0} : (Vector2){0, copysignf(1, way.y)};
}

static void enter(LtScene *scene) {
    const int *level = scene->args;
    world_start(scene->parent, *level);
}

static void update(LtScene *scene) {
    Level *level = scene->state;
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

    const bool clicked = takes_clicks(scene) && IsMouseButtonPressed(MOUSE_BUTTON_LEFT);
    const Vector2 move = clicked ? pointed_direction(&world->puzzle, world->target) : pressed_direction();
    if (Vector2Length(move) > 0) level->next_move = move;
    if (!world_is_hopping(world)) {
        world_hop(world, step_from(world->puzzle.flame, level->next_move));
        level->next_move = Vector2Zero();
    }
}

static void draw(LtScene *scene) {
    const World *world = scene->parent->state;
    const Puzzle *puzzle = &world->puzzle;

    const Cell pointed = step_from(puzzle->flame, pointed_direction(puzzle, puzzle->flame));
    if (IsCursorOnScreen() && puzzle_can_hop(puzzle, pointed) && is_pointed_at(board_box(puzzle, pointed))) {
        draw_glow(scene->assets, board_position(puzzle, pointed), 56, CREAM, 0.4f);
    }
    draw_heading(scene->assets, translate(scene->assets, puzzle->name), (Vector2){WIDTH / 2.0f, 42}, 40, CREAM);
    for (int i = 0; i < COUNT(buttons); i++) draw_button(scene->assets, buttons[i], is_pointed_at(buttons[i].box));

    const bool lost = puzzle_is_lost(puzzle);
    const char *hint = lost ? WORDS("Out of wick. Z takes back a hop, and R starts again.") : puzzle->hint;
    draw_text(scene->assets, translate(scene->assets, hint), (Vector2){WIDTH / 2.0f, 500}, lost ? AMBER : MIST);
}

const LtSceneDef level_scene = {
    .name = "level",
    .parent = &world_scene,
    .state_size = sizeof(Level),
    .enter = enter,
    .update = update,
    .draw = draw,
};
