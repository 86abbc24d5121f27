/* Draws the pond, what stands in it, and the wick above it. */
#include "art.h"
#include "assets.h"
#include "ui.h"
#include "world.h"

#include <raymath.h>

static const Vector2 cell_size = {76, 64};
static const float candle_scale = 0.48f;
static const Color moonlight = {92, 104, 168, 255};
static const Color firelight = {232, 186, 146, 255};

/* On an upright screen, the pond's rows are shown as columns. */
static Vector2 turned(Vector2 way) {
    return is_upright() ? (Vector2){way.y, way.x} : way;
}

Vector2 board_position(const Puzzle *puzzle, Cell cell) {
    const Vector2 from_middle = {(float)(2 * cell.x + 1 - puzzle->columns) / 2,
                                 (float)(2 * cell.y + 1 - puzzle->rows) / 2};
    return Vector2Add(centred_at(292, 500), Vector2Multiply(turned(from_middle), cell_size));
}

Cell board_step(Cell from, Vector2 direction) {
    const Vector2 way = turned(direction);
    return (Cell){from.x + (int)way.x, from.y + (int)way.y};
}

Rectangle board_box(const Puzzle *puzzle, Cell cell) {
    const Vector2 at = board_position(puzzle, cell);
    return (Rectangle){at.x - cell_size.x / 2, at.y - cell_size.y / 2, cell_size.x, cell_size.y};
}

static Vector2 perch(const Puzzle *puzzle, Cell cell) {
    const Tile tile = puzzle_tile(puzzle, cell);
    const Vector2 at = board_position(puzzle, cell);
    return (Vector2){at.x, at.y + (tile == CANDLE || tile == LIT_CANDLE ? -25.0f : 7.0f)};
}

Vector2 board_flame_position(const World *world) {
    const Puzzle *puzzle = &world->puzzle;
    const Vector2 at = Vector2Lerp(perch(puzzle, puzzle->flame), perch(puzzle, world_target(world)), world->flight);
    return (Vector2){at.x, at.y - 24 * sinf(world->flight * PI)};
}

/* Things take their colour from the flame and the lit candles near them. */
static Color light_at(const World *world, Vector2 at) {
    float light = expf(-Vector2DistanceSqr(at, board_flame_position(world)) / 19000);
    for (int y = 0; y < world->puzzle.rows; y++) {
        for (int x = 0; x < world->puzzle.columns; x++) {
            if (world->puzzle.tiles[y][x] != LIT_CANDLE) continue;
            const Vector2 candle = board_position(&world->puzzle, (Cell){x, y});
            light += 0.8f * world->change[y][x] * expf(-Vector2DistanceSqr(at, candle) / 12000);
        }
    }
    return ColorLerp(moonlight, firelight, light);
}

static void draw_ripple(LtScope *assets, Vector2 at, float progress, float strength) {
    const Color color = Fade(MIST, strength * sinf(Clamp(progress, 0, 1) * PI));
    draw_sprite(lt_texture(assets, TEX_EFFECTS_RIPPLE), (Vector2){at.x, at.y + 6}, 0.5f + 0.6f * progress, color);
}

static void draw_water(LtScope *assets, const World *world, Cell cell) {
    const Tile tile = puzzle_tile(&world->puzzle, cell);
    const Vector2 at = board_position(&world->puzzle, cell);
    const float change = world->change[cell.y][cell.x];
    if (tile == LIT_CANDLE) draw_glow(assets, at, 130, (Color){255, 128, 48, 255}, 0.6f * change);
    if (tile == SUNKEN_LILY && change < 1) draw_ripple(assets, at, change, 0.7f);
}

static void draw_tile(LtScope *assets, const World *world, Cell cell) {
    const Tile tile = puzzle_tile(&world->puzzle, cell);
    if (tile == WATER) return;

    const Vector2 at = board_position(&world->puzzle, cell);
    const Color light = light_at(world, at);
    const Color bright = ColorLerp(light, WHITE, 0.5f);
    const float change = ease_out(world->change[cell.y][cell.x]);
    const float bob = 1.5f * wave(1.8f, at.x + at.y);
    const bool under_flame = cell.x == world->puzzle.flame.x && cell.y == world->puzzle.flame.y && world->flight == 0;

    if (tile == LILY || tile == SUNKEN_LILY) {
        const Vector2 afloat = {at.x, at.y + 2 + bob + 10 * change};
        draw_sprite(lt_texture(assets, TEX_POND_LILY), afloat, 1 - 0.3f * change, Fade(light, 1 - 0.9f * change));
        return;
    }
    draw_stone(assets, at, cell.x * 7 + cell.y * 5 + cell.x * cell.y, 1, light);
    if (tile == OIL) {
        draw_glow(assets, (Vector2){at.x, at.y - 8}, 44, GOLD, 0.45f);
        draw_sprite(lt_texture(assets, TEX_POND_OIL), (Vector2){at.x, at.y - 16 + bob}, 0.9f, WHITE);
    }
    if (tile == CANDLE || tile == LIT_CANDLE) draw_candle(assets, at, candle_scale, under_flame ? 0 : change, bright);
}

/* The flame shrinks with its wick, leans into a hop, and wobbles when it lands. */
static void draw_player(LtScope *assets, const World *world, const Skin *skin) {
    const Puzzle *puzzle = &world->puzzle;
    const float size = puzzle_is_won(puzzle) ? 0.66f : Lerp(0.48f, 0.64f, fminf((float)puzzle->wick / 6, 1));
    const float wobble = 0.16f * expf(-9 * world->rest) * sinf(26 * world->rest);
    const float across = board_position(puzzle, world_target(world)).x - board_position(puzzle, puzzle->flame).x;
    const float lean = -16 * sinf(world->flight * PI) * across / cell_size.x;
    draw_flame(assets, skin, world->animator, board_flame_position(world), size * (1 - wobble), lean);
}

/* A twist of cord for each hop that is left, burning at its end. */
static void draw_wick(LtScope *assets, float length, int hops) {
    const Texture2D twist = lt_texture(assets, TEX_UI_WICK);
    const Vector2 centre = centred_at(92, 176);
    const float pitch = 9, left = centre.x - length * pitch / 2, y = centre.y;
    for (int i = 0; (float)i < length; i++) {
        draw_sprite(twist, (Vector2){left + (float)i * pitch, y}, fminf(length - (float)i, 1), WHITE);
    }
    if (hops > 0) draw_fire(assets, (Vector2){left + length * pitch, y + 6}, 0.42f);
    draw_text(assets, TextFormat("%d", hops), (Vector2){left - 28, y}, hops > 3 ? CREAM : (Color){255, 120, 96, 255});
}

void board_draw(LtScope *assets, const World *world, const Skin *skin) {
    const Puzzle *puzzle = &world->puzzle;
    draw_backdrop(lt_texture(assets, TEX_BACKDROPS_POND));
    draw_glow(assets, board_flame_position(world), 170, skin->glow, 0.35f);
    draw_ripple(assets, board_position(puzzle, puzzle->flame), world->rest / 0.9f, 0.45f);
    for (int y = 0; y < puzzle->rows; y++) {
        for (int x = 0; x < puzzle->columns; x++) draw_water(assets, world, (Cell){x, y});
    }
    for (int y = 0; y < puzzle->rows; y++) {
        for (int x = 0; x < puzzle->columns; x++) draw_tile(assets, world, (Cell){x, y});
    }
    sparks_draw(&world->sparks, assets);
    draw_player(assets, world, skin);
    draw_fireflies(assets);
    if (!puzzle_is_won(puzzle)) draw_wick(assets, world->wick_shown, puzzle->wick);
}
