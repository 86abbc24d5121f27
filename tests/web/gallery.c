/* Draws, in a row of squares, one of each kind of asset. It runs its own loop over lt_game_frame. */
#include <lantern/lantern.h>
#include <stdio.h>

enum { SIDE = 64 };

static void draw_square(Texture2D texture, int place) {
    const Rectangle whole = {0, 0, (float)texture.width, (float)texture.height};
    DrawTexturePro(texture, whole, (Rectangle){(float)(place * SIDE), 0, SIDE, SIDE}, (Vector2){0}, 0, WHITE);
}

static void enter(LtScene *scene) {
    LtStore *store = lt_game_store(scene->game);
    lt_texture_set_filtering(store, LT_FILTER_TRILINEAR, 16);
    lt_bind_cubemap(store, 1, lt_load_cubemap(scene->assets, "sky.png?mipmaps=1"));
    puts("entered");
}

static void draw(LtScene *scene) {
    /* Neither has sides that are powers of two. Mipmaps make the first grey, and the second is red where it repeats. */
    DrawTexturePro(lt_load_texture(scene->assets, "odd.png?mipmaps=1"), (Rectangle){0, 0, 100, 60},
                   (Rectangle){28, 29, 9, 7}, (Vector2){0}, 0, WHITE);
    DrawTexturePro(lt_load_texture(scene->assets, "halves.png?wrap=repeat"), (Rectangle){7, 0, 1, 3},
                   (Rectangle){SIDE, 0, SIDE, SIDE}, (Vector2){0}, 0, WHITE);

    BeginShaderMode(lt_load_shader(scene->assets, "swap.fs"));
    draw_square(lt_load_texture(scene->assets, "amber.png"), 2);
    EndShaderMode();

    BeginMode3D((Camera3D){.position = {0, 0, 5}, .up = {0, 1, 0}, .fovy = 1, .projection = CAMERA_ORTHOGRAPHIC});
    DrawModel(lt_load_model(scene->assets, "card.obj"), (Vector3){0, -0.5F, 0}, 1, WHITE);
    EndMode3D();

    draw_square(lt_load_texture(scene->assets, "painted.png"), 4);
    draw_square(lt_load_texture(scene->assets, "photo.jpg"), 5);
}

int main(void) {
    static const LtSceneDef gallery = {.name = "gallery", .enter = enter, .draw = draw};
    LtGame *game =
        lt_game_create(&(LtGameDesc){.width = 6 * SIDE, .height = SIDE, .fixed_window = true, .first_scene = &gallery});
    while (lt_game_frame(game) && !WindowShouldClose() && !IsKeyDown(KEY_ESCAPE)) {}
    lt_game_destroy(game);
    puts("ended");
    return 0;
}
