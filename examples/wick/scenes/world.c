/* The parent of the level and the win screen. It stays alive while the game moves between them, and so does all that
 * it draws and plays. */
#include "world.h"

#include "art.h"
#include "assets.h"
#include "ui.h"

#include <raymath.h>

static const float hop_seconds = 0.15f;

void world_start(LtScene *scene, int level) {
    World *world = scene->state;
    *world = (World){.level = level, .revision = lt_asset_revision(scene->assets, level_files[level])};
    world->puzzle = puzzle_read(lt_data(scene->assets, level_files[level]).text);
}

Cell world_target(const World *world) {
    return world->path_length > 0 ? world->path[0] : world->puzzle.flame;
}

Cell world_path_end(const World *world) {
    return world->path_length > 0 ? world->path[world->path_length - 1] : world->puzzle.flame;
}

void world_hop(World *world, Cell to) {
    Puzzle by_then = world->puzzle;
    for (int i = 0; i < world->path_length; i++) puzzle_hop(&by_then, world->path[i]);
    const bool has_room =
        world->path_length < COUNT(world->path) && world->hops + world->path_length < COUNT(world->history);
    if (has_room && puzzle_can_hop(&by_then, to)) world->path[world->path_length++] = to;
}

void world_undo(World *world) {
    if (world->path_length == 0 && world->hops > 0) world->puzzle = world->history[--world->hops];
    world->path_length = 0;
    world->flight = world->rest = 0;
}

static void land(LtScene *scene) {
    static const float rising_notes[] = {1, 1.125f, 1.25f, 1.5f, 1.667f, 2};
    World *world = scene->state;
    Puzzle *puzzle = &world->puzzle;
    const Tile behind = puzzle_tile(puzzle, puzzle->flame), ahead = puzzle_tile(puzzle, world->path[0]);
    const float note = rising_notes[puzzle->candles_lit % COUNT(rising_notes)];
    world->history[world->hops++] = *puzzle;
    puzzle_hop(puzzle, world->path[0]);
    world->path_length--;
    for (int i = 0; i < world->path_length; i++) world->path[i] = world->path[i + 1];
    world->flight = world->rest = 0;

    lt_sound_play(scene->assets, SND_HOP, &(LtPlayOptions){.pitch = world->hops % 2 ? 1 : 1.125f});
    if (behind == LILY) lt_sound_play(scene->assets, SND_SINK, NULL);
    if (ahead == OIL) lt_sound_play(scene->assets, SND_OIL, NULL);
    if (ahead == CANDLE) lt_sound_play(scene->assets, SND_LIGHT, &(LtPlayOptions){.pitch = note});
    if (puzzle_is_won(puzzle)) lt_sound_play(scene->assets, SND_WIN, NULL);
    if (puzzle_is_lost(puzzle)) lt_sound_play(scene->assets, SND_OUT, NULL);

    const Vector2 at = board_flame_position(world);
    sparks_add(&world->sparks, at, 3, 90, player_of(scene)->skin->glow);
    if (ahead == OIL || ahead == CANDLE) sparks_add(&world->sparks, at, 20, 260, AMBER);
}

static void ease_tiles(World *world, float seconds) {
    for (int y = 0; y < world->puzzle.rows; y++) {
        for (int x = 0; x < world->puzzle.columns; x++) {
            const Tile tile = world->puzzle.tiles[y][x];
            const float speed = tile == LIT_CANDLE || tile == SUNKEN_LILY ? 1.6f : -6;
            world->change[y][x] = Clamp(world->change[y][x] + speed * seconds, 0, 1);
        }
    }
}

static void enter(LtScene *scene) {
    lt_music_play(scene->assets, MUS_RIPPLES, &(LtPlayOptions){.fade = 2});
}

static void update(LtScene *scene) {
    World *world = scene->state;
    const float seconds = GetFrameTime();

    /* Save the level's file while you play, and it starts again with your change. */
    if (lt_asset_revision(scene->assets, level_files[world->level]) != world->revision)
        world_start(scene, world->level);

    world->rest += seconds;
    if (world->path_length > 0) world->flight += seconds / hop_seconds;
    if (world->flight >= 1) land(scene);
    world->wick_shown = Lerp((float)world->puzzle.wick, world->wick_shown, expf(-12 * seconds));
    ease_tiles(world, seconds);
    sparks_update(&world->sparks, seconds);

    const char *mood = "idle";
    if (puzzle_is_won(&world->puzzle)) mood = "cheer";
    if (puzzle_is_lost(&world->puzzle)) mood = "faint";
    animate_flame(scene->assets, player_of(scene)->skin, &world->animator, mood);
}

static void draw(LtScene *scene) {
    board_draw(scene->assets, scene->state, player_of(scene)->skin);
}

const LtSceneDef world_scene = {
    .name = "world",
    .state_size = sizeof(World),
    .load = load_skin,
    .enter = enter,
    .update = update,
    .draw = draw,
    .runs_under_children = true,
};
