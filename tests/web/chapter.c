/* A plain raylib game that fetches a second pack and loads a large image from it, saying on the console how it goes.
 * It is built twice: with OWN_LOOP under Asyncify, and with a callback. Escape cancels the fetch, Enter starts
 * it again, U unmounts, F asks for fullscreen, and C fetches two packs whose names are not ASCII. */
#include <emscripten.h>
#include <lantern/lantern.h>
#include <stdio.h>

typedef struct Game {
    LtStore *store;
    LtScope *scope;
    Texture2D logo;
    LtFetch *fetch;
    float progress;
    LtTextureId map;
    int loading_frames;
    double longest_update_ms;
} Game;

static void follow_fetch(Game *game) {
    float progress = 0;
    const LtStatus status = lt_fetch_status(game->fetch, &progress);
    if (progress != game->progress) printf("progress %.3f\n", progress);
    game->progress = progress;
    if (status == LT_PENDING && !IsKeyPressed(KEY_ESCAPE)) return;

    printf("fetch: %s\n", lt_status_name(status));
    lt_fetch_destroy(game->fetch);
    game->fetch = NULL;
    if (status != LT_OK) return;
    game->map = lt_texture_id(game->store, "chapter/map.png");
    lt_acquire(game->scope, game->map);
}

static void update_store(Game *game) {
    const bool was_loading = lt_scope_status(game->scope, NULL) == LT_PENDING;
    const double start_ms = emscripten_get_now();
    lt_store_update(game->store);
    const double spent_ms = emscripten_get_now() - start_ms;
    if (spent_ms > game->longest_update_ms) game->longest_update_ms = spent_ms;
    if (!was_loading) return;

    game->loading_frames++;
    const LtStatus status = lt_scope_status(game->scope, NULL);
    if (status == LT_PENDING) return;
    printf("map: %s in %d frames, longest update %.1f ms\n", lt_status_name(status), game->loading_frames,
           game->longest_update_ms);
}

static void run_frame(void *argument) {
    Game *game = argument;
    update_store(game);
    if (IsKeyPressed(KEY_ENTER)) game->fetch = lt_fetch_start(game->store, "chapter.pack", "chapter");
    if (game->fetch) follow_fetch(game);
    if (IsKeyPressed(KEY_U)) printf("unmount: %s\n", lt_status_name(lt_unmount(game->store, "chapter.pack")));
    if (IsKeyPressed(KEY_F)) ToggleFullscreen();
    if (IsKeyPressed(KEY_C)) {
        lt_fetch_start(game->store, "第一章.pack", NULL);
        lt_fetch_start(game->store, "第二章.pack", NULL);
    }
    if (lt_mount_of(game->store, "one.txt") && lt_mount_of(game->store, "two.txt")) puts("both chapters");

    BeginDrawing();
    ClearBackground(BLACK);
    if (game->map) DrawTextureEx(lt_texture(game->scope, game->map), (Vector2){0, 0}, 0, 1.0F / 16, WHITE);
    DrawTexture(game->logo, 256, 0, WHITE);
    EndDrawing();
}

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(320, 256, "Chapter");
    Game game = {.store = lt_store_open("assets", NULL)};
    game.scope = lt_scope_create(game.store, NULL, "game");
    game.logo = lt_load_texture(game.scope, "logo.png");
    game.fetch = lt_fetch_start(game.store, "chapter.pack", "chapter");
#ifdef OWN_LOOP
    while (!WindowShouldClose()) run_frame(&game);
#else
    emscripten_set_main_loop_arg(run_frame, &game, 0, true);
#endif
    return 0;
}
