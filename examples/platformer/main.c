/* A level from Tiled and a hero from Aseprite. Run and jump to the beacon with the arrow keys and Space.
 * Save level.tmx, tiles.tsx or hero.aseprite while it runs, and the game changes around the hero. */
#include "assets.h"

#include <lantern/lantern.h>

#include <math.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 192, RUN_SPEED = 90, JUMP_SPEED = 260, FALL_SPEED = 300 };

/* It holds no pointer into an asset, so a reload cannot harm it. */
typedef struct Hero {
    Vector2 feet, speed;
    LtAnimator animator;
    bool faces_left, is_on_ground, has_won;
} Hero;

/* The slice "body" is the box that collides, and its pivot is between the feet. */
static LtSlice body_of(LtSheet sheet) {
    const LtSlice *body = lt_sheet_find_slice(sheet, "body", 0);
    return body ? *body : (LtSlice){.bounds = {0, 0, 8, 8}, .pivot = {4, 8}};
}

static Rectangle box_of(const Hero *hero, LtSlice body) {
    return (Rectangle){hero->feet.x - body.pivot.x, hero->feet.y - body.pivot.y, body.bounds.width, body.bounds.height};
}

/* Looks for a collision shape that overlaps the box, among the tiles of one class. */
static bool find_shape(LtTilemap map, const char *class_name, Rectangle box, Rectangle *shape) {
    const int ground = lt_tilemap_layer(map, "ground");
    const LtCell first = lt_tilemap_cell_at(map, ground, (Vector2){box.x, box.y});
    const LtCell last = lt_tilemap_cell_at(map, ground, (Vector2){box.x + box.width, box.y + box.height});
    for (int row = first.row; row <= last.row; row++) {
        for (int column = first.column; column <= last.column; column++) {
            const LtTile tile = lt_tilemap_tile(map, ground, (LtCell){column, row});
            if (strcmp(tile.class_name, class_name) != 0) continue;
            for (int i = 0; i < tile.shape_count; i++) {
                *shape = lt_tile_shape_bounds(tile, i);
                if (CheckCollisionRecs(box, *shape)) return true;
            }
        }
    }
    return false;
}

/* Goes across and then down, and each time stops at what is in the way. */
static void move(Hero *hero, LtTilemap map, LtSlice body, float seconds) {
    Rectangle wall;
    const float before = hero->feet.x;
    hero->feet.x = fminf(fmaxf(before + hero->speed.x * seconds, 0), (float)map.width_pixels);
    if (find_shape(map, "", box_of(hero, body), &wall)) hero->feet.x = before;

    hero->feet.y += hero->speed.y * seconds;
    hero->is_on_ground = false;
    if (!find_shape(map, "", box_of(hero, body), &wall)) return;
    hero->is_on_ground = hero->speed.y >= 0;
    const float top = hero->is_on_ground ? wall.y - body.bounds.height : wall.y + wall.height;
    hero->feet.y = top + body.pivot.y;
    hero->speed.y = 0;
}

static void start_again(LtScene *scene) {
    Hero *hero = scene->state;
    *hero = (Hero){.feet = lt_tilemap_object(lt_tilemap(scene->assets, TILEMAP_LEVEL), "start").position};
}

static const char *clip_of(const Hero *hero) {
    if (!hero->is_on_ground) return "jump";
    return hero->speed.x == 0 ? "idle" : "run";
}

static void update(LtScene *scene) {
    Hero *hero = scene->state;
    const LtTilemap map = lt_tilemap(scene->assets, TILEMAP_LEVEL);
    const LtSheet sheet = lt_sheet(scene->assets, SHEET_HERO);
    const float seconds = fminf(GetFrameTime(), 1.0F / 30);
    const float gravity = (float)lt_property_number(map.properties, "gravity", 700);

    hero->speed.x = (float)(RUN_SPEED * (IsKeyDown(KEY_RIGHT) - IsKeyDown(KEY_LEFT)));
    hero->speed.y = fminf(hero->speed.y + gravity * seconds, FALL_SPEED);
    if (hero->is_on_ground && IsKeyPressed(KEY_SPACE)) hero->speed.y = -JUMP_SPEED;
    if (hero->speed.x != 0) hero->faces_left = hero->speed.x < 0;
    move(hero, map, body_of(sheet), seconds);
    lt_animator_play(&hero->animator, sheet, clip_of(hero));
    lt_animator_update(&hero->animator, sheet, seconds);

    const Rectangle box = box_of(hero, body_of(sheet));
    Rectangle spikes;
    if (CheckCollisionRecs(box, lt_tilemap_object(map, "beacon").bounds)) hero->has_won = true;
    if (find_shape(map, "hazard", box, &spikes) || box.y > (float)map.height_pixels) start_again(scene);
    if (IsKeyPressed(KEY_ESCAPE)) lt_scene_quit(scene);
}

static void draw(LtScene *scene) {
    const Hero *hero = scene->state;
    const LtTilemap map = lt_tilemap(scene->assets, TILEMAP_LEVEL);
    const LtSheet sheet = lt_sheet(scene->assets, SHEET_HERO);
    const LtSlice body = body_of(sheet);
    const Vector2 feet = {roundf(hero->feet.x), roundf(hero->feet.y)};
    const float left = fmaxf(fminf(feet.x - WIDTH / 2.0F, (float)(map.width_pixels - WIDTH)), 0);
    const LtFrameStyle style = {
        .origin = {body.bounds.x + body.pivot.x, body.bounds.y + body.pivot.y},
        .flip_x = hero->faces_left,
    };

    ClearBackground(map.background);
    BeginMode2D((Camera2D){.target = {left, 0}, .zoom = 1});
    lt_tilemap_draw(map, (Vector2){0}, &(LtTilemapView){.seconds = GetTime()}, WHITE);
    lt_sheet_draw(sheet, hero->animator.frame, feet, &style, WHITE);
    EndMode2D();
    DrawText(hero->has_won ? "You have reached the beacon!" : "Arrows run, and Space jumps", 8, 8, 10, RAYWHITE);
}

static const LtSceneDef level_scene = {
    .name = "level",
    .state_size = sizeof(Hero),
    .enter = start_again,
    .update = update,
    .draw = draw,
};

int main(void) {
    return lt_run(&(LtGameDesc){
        .title = "Platformer",
        .width = WIDTH,
        .height = HEIGHT,
        .window_width = 3 * WIDTH,
        .window_height = 3 * HEIGHT,
        .scaling = LT_SCALING_INTEGER,
        .catalog = &assets_catalog,
        .first_scene = &level_scene,
        .store = {.hot_reload = !lt_is_release(assets_catalog.root)},
    });
}
